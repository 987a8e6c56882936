"""The subcommands that look back, or change a game's course."""

from typing import Any

import click

from turnwright.commands.history import explain as explaining
from turnwright.commands.history import forks, queries, replays, rewinds
from turnwright.commands.history import mend as mending
from turnwright.commands.history.explain_place import explain_place
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import Settings
from turnwright.terminal import files
from turnwright.terminal.options import as_option, at_option, format_option, set_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()

_STEPS_SHOWN = 40

reason_option = click.option("--reason", required=True, metavar="TEXT", help="Why. Keep secrets out of it.")


@COMMANDS.add("log")
@click.argument("game")
@click.option("--power", metavar="POWER", help="Only events that concern this power.")
@click.option("--turn", metavar="TURN", help="Only events of this turn.")
@click.option(
    "--kind", "kinds", multiple=True, metavar="KIND", help="Only events of this kind. May be repeated."
)
@click.option("--text", metavar="TEXT", help="Only events that say this.")
@click.option("--undone", is_flag=True, help="Also what a rewind undid.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N that match.")
@as_option
def log(game: str, viewer: str | None, **wanted: Any) -> AnyResult:
    """List a game's events."""
    return queries.log(owner(viewer), game, queries.Filter(**wanted))


@COMMANDS.add("explain")
@click.argument("game")
@click.argument("power", metavar="POWER|PLACE")
@click.argument("field", required=False)
@at_option
@as_option
@click.option("--all", "everything", is_flag=True, help=f"Every step, and not only the last {_STEPS_SHOWN}.")
@format_option
def explain(
    game: str, power: str, field: str | None, at: str | None, viewer: str | None, everything: bool, style: str
) -> AnyResult:
    """Say why a field, such as stock.credits, has its value, or why a place has its owner."""
    if field is None:
        return explain_place(owner(viewer), game, power, at)
    return explaining.explain(
        owner(viewer), game, power, field, at, None if everything else _STEPS_SHOWN, progress
    )


@COMMANDS.add("diff")
@click.argument("game")
@click.argument("first", metavar="POINT")
@click.argument("second", metavar="[POINT]", default="now")
@click.option("--power", metavar="POWER", help="Only this power.")
@as_option
@format_option
def diff(game: str, first: str, second: str, power: str | None, viewer: str | None, style: str) -> AnyResult:
    """Show what changed between two points."""
    return queries.diff(owner(viewer), game, first, second, power)


@COMMANDS.add("replay")
@click.argument("game")
@click.option(
    "--from", "start", metavar="POINT", help="Otherwise from the beginning, before any power joined."
)
@set_option
@click.option("--rules", metavar="NAME_OR_FILE", help="Replay under another rulebook.")
@click.option("--into", metavar="NEW", help="Keep the replay, as a new game.")
@format_option
def replay(
    game: str, start: str | None, settings: Settings, rules: str | None, into: str | None, style: str
) -> AnyResult:
    """Run the recorded inputs again, and compare."""
    actor, rulebook = owner(), files.rulebook(rules) if rules else None
    if into is None:
        return replays.replay(actor, game, start, settings, rulebook, progress)
    return replays.replay_into(actor, game, into, start, settings, rulebook, progress)


@COMMANDS.add("fork")
@click.argument("game")
@click.argument("new")
@click.option("--at", metavar="POINT", default="now", show_default=True, help="Where the two games part.")
def fork(game: str, new: str, at: str) -> AnyResult:
    """Make a separate game from a point."""
    return forks.fork(owner(), game, new, at, progress)


@COMMANDS.add("rewind")
@click.argument("game")
@click.option("--to", required=True, metavar="POINT", help="The last thing that stands.")
@reason_option
@click.option("--new-dice", is_flag=True, help="Draw new seeds for the undone turns.")
@click.option("--keep-rulings", is_flag=True, help="Keep the reopened turn's rulings, rolls and joins too.")
def rewind(game: str, to: str, reason: str, new_dice: bool, keep_rulings: bool) -> AnyResult:
    """Go back to a point, and reopen the next turn with its orders."""
    return rewinds.rewind(owner(), game, to, reason, new_dice, keep_rulings)


@COMMANDS.add("mend")
@click.argument("game")
@click.argument("power")
@click.option("--sheet", metavar="FILE", help="The sheet as it should have been.")
@click.option("--turn", metavar="TURN", help="The turn of the orders.")
@click.option(
    "--orders", metavar="FILE", help="All the power's orders for that turn, as they should have been."
)
@reason_option
@click.option("--adopt", is_flag=True, help="Make the corrected history the game's.")
@click.option("--settle", is_flag=True, help="Keep the history, and make up the difference today.")
@format_option
def mend(
    game: str,
    power: str,
    sheet: str | None,
    turn: str | None,
    orders: str | None,
    reason: str,
    adopt: bool,
    settle: bool,
    style: str,
) -> AnyResult:
    """Correct an old sheet or old orders, and see what would change."""
    file = sheet or orders
    if not file or (sheet and orders) or bool(turn) != bool(orders):
        raise click.UsageError("Give either --sheet FILE, or --turn TURN and --orders FILE.")
    if adopt and settle:
        raise click.UsageError("Choose --adopt or --settle.")
    if not (adopt or settle):
        return mending.preview(owner(), game, power, files.read(file), turn, reason, progress)
    return mending.mend(
        owner(), game, power, files.read(file), turn, reason, "adopt" if adopt else "settle", progress
    )
