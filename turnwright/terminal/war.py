"""The subcommands of `battle` that tie a battle to a campaign."""

from collections.abc import Sequence

import click

from turnwright.commands.results import AnyResult
from turnwright.commands.war import accounts, aftermath
from turnwright.commands.war import engage as engaging
from turnwright.commands.war.campaign import Named
from turnwright.commands.war.quick_battle import engage_and_fight
from turnwright.terminal import files
from turnwright.terminal.options import as_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()


@COMMANDS.add("engage")
@click.argument("game")
@click.argument("place", required=False)
@click.option(
    "--force", "forces", nargs=2, multiple=True, metavar="POWER FORCE", help="Only these. May be repeated."
)
@click.option("--name", metavar="NAME", help="The battle's. Otherwise GAME-PLACE-TURN.")
@click.option("--fight", is_flag=True, help="Let doctrine play it out at once, and print the result.")
@click.option("--print", "only_print", is_flag=True, help="Print the battle file, and open nothing.")
@click.option("--file", metavar="FILE", help="Open it from that file, as you have edited it.")
@click.option("--seed", metavar="TEXT", help="Make the dice repeatable.")
def engage(
    game: str,
    place: str | None,
    forces: Sequence[Named],
    name: str | None,
    fight: bool,
    only_print: bool,
    file: str | None,
    seed: str | None,
) -> AnyResult:
    """Open a battle from a campaign's hostile forces, and hold them."""
    if only_print:
        if fight or file:
            raise click.UsageError("--print opens nothing, so it cannot go with --fight or --file.")
        return engaging.battle_file(owner(), game, place, forces)
    actor, edited = owner(), files.read(file) if file else None
    if fight:
        return engage_and_fight(actor, game, place, forces, name, edited, seed, progress)
    return engaging.engage(actor, game, place, forces, name, edited, seed)


@COMMANDS.add("result")
@click.argument("game")
@click.argument("battle")
def result(game: str, battle: str) -> AnyResult:
    """Print a battle's result as GM's orders for its campaign."""
    return aftermath.result(owner(), game, battle)


@COMMANDS.add("settle")
@click.argument("game")
@click.argument("battle")
@click.argument("file", required=False)
def settle(game: str, battle: str, file: str | None) -> AnyResult:
    """Make a battle's result stand, as printed or as edited in FILE."""
    return aftermath.settle(owner(), game, battle, files.read(file) if file else None)


@COMMANDS.add("call-off")
@click.argument("game")
@click.argument("battle")
def call_off(game: str, battle: str) -> AnyResult:
    """Let a battle's forces go, with no result."""
    return aftermath.call_off(owner(), game, battle)


@COMMANDS.add("accounts")
@click.argument("game")
@click.argument("turn", required=False)
@as_option
def battle_accounts(game: str, turn: str | None, viewer: str | None) -> AnyResult:
    """Tell the battles that were fought with a turn, round by round."""
    return accounts.accounts(owner(viewer), game, turn)
