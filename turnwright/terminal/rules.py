"""The subcommands that need a rulebook and no game."""

import click

from turnwright.commands.actors import Actor
from turnwright.commands.founding.sheets import check_sheet
from turnwright.commands.results import AnyResult
from turnwright.commands.rules import rulebooks
from turnwright.commands.rules.editions import Settings
from turnwright.commands.workshop import amend, preview, rename
from turnwright.common import limits
from turnwright.common.names import UnknownName
from turnwright.common.problems import Problem, Refusal
from turnwright.terminal import files
from turnwright.terminal.options import format_option, pairs_option, set_option
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()


@COMMANDS.add("rules")
@click.argument("name")
@click.option("--game", is_flag=True, help="NAME is a game: show its rules, house rules included.")
@click.option("--toml", is_flag=True, help="Print the rulebook file, to copy and change.")
@format_option
def rules(name: str, game: bool, toml: bool, style: str) -> AnyResult:
    """Show a rulebook, with its settings and rulings."""
    if game and toml:
        raise click.UsageError("--toml prints an installed rulebook, so it does not go with --game.")
    if game:
        return rulebooks.rules_in_force(owner(), name)
    if toml:
        return rulebooks.rulebook_file(Actor.owner(), files.rulebook(name))
    try:
        return rulebooks.rules_of(Actor.owner(), files.rulebook(name))
    except UnknownName as unknown:
        if files.is_file(name):
            raise
        raise Refusal(*unknown.problems, Problem("for a game's rules, add --game")) from None


@COMMANDS.add("preview")
@click.argument("rules")
@click.option("--sheet", metavar="FILE", help="A nation to try, in place of the rulebook's sample.")
@click.option("--power", nargs=2, metavar="GAME POWER", help="A power of a game, as if it were amended.")
@click.option("--orders", metavar="FILE", help="Orders that the nation gives every turn.")
@click.option("--turns", type=int, default=10, show_default=True, help="How far to look.")
@click.option("--seed", default="preview", metavar="TEXT", help="Another word throws other dice.")
@set_option
@format_option
def preview_rules(
    rules: str,
    sheet: str | None,
    power: tuple[str, str] | None,
    orders: str | None,
    turns: int,
    seed: str,
    settings: Settings,
    style: str,
) -> AnyResult:
    """Try a rulebook on a sample nation's next ten turns."""
    if power and (sheet or settings):
        raise click.UsageError("--power takes a game as it stands, so it does not go with --sheet or --set.")
    own_sheet, own_orders = (files.read(file) if file else None for file in (sheet, orders))
    if power:
        return preview.preview_in_game(owner(), *power, files.read(rules), own_orders, turns, seed)
    return preview.preview(Actor.owner(), files.rulebook(rules), own_sheet, own_orders, turns, seed, settings)


@COMMANDS.add("amend")
@click.argument("game")
@click.argument("file")
@click.option("--reason", default="", metavar="TEXT", help="Why. The players will see it.")
@click.option("--dry-run", is_flag=True, help="List what would change, and record nothing.")
def amend_rules(game: str, file: str, reason: str, dry_run: bool) -> AnyResult:
    """Put a new version of your own rulebook in force."""
    if dry_run:
        return amend.check(owner(), game, files.read(file))
    return amend.amend(owner(), game, files.read(file), reason)


@COMMANDS.add("rename-figure")
@click.argument("file")
@click.argument("old")
@click.argument("new")
@click.option("--game", metavar="GAME", help="The game that will be amended with the file.")
def rename_figure(file: str, old: str, new: str, game: str | None) -> AnyResult:
    """Print your own rulebook with a figure renamed in all its uses."""
    if game is None:
        return rename.rename_figure(Actor.owner(), files.read(file), old, new)
    return rename.rename_for_game(owner(), game, files.read(file), old, new)


@COMMANDS.add("sheet")
@click.argument("file")
@click.option("--rules", required=True, metavar="NAME_OR_FILE", help="An installed rulebook, or a file.")
@click.option(
    "--years-late",
    type=click.IntRange(0, limits.TURNS),
    default=0,
    metavar="N",
    help="Price it as joining so many years after the game began.",
)
@set_option
@format_option
def sheet(file: str, rules: str, years_late: int, settings: Settings, style: str) -> AnyResult:
    """Check a sheet, and price what is on it."""
    return check_sheet(Actor.owner(), files.read(file), files.rulebook(rules), settings, years_late)


@COMMANDS.add("quote")
@click.argument("design")
@pairs_option("--aptitude", "aptitudes", "NAME=LEVEL", "An aptitude of the nation. May be repeated.")
@click.option(
    "--trait", "traits", multiple=True, metavar="NAME", help="A trait of the nation. May be repeated."
)
@click.option("--rules", metavar="NAME_OR_FILE", help="Another rulebook.")
@set_option
def quote(
    design: str, aptitudes: Settings, traits: tuple[str, ...], rules: str | None, settings: Settings
) -> AnyResult:
    """Price a design, such as "Small Warship, +Weaponry"."""
    return rulebooks.quote(
        Actor.owner(), design, dict(aptitudes), traits, settings, files.rulebook(rules) if rules else None
    )
