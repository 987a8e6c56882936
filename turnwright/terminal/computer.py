"""The subcommands that put computer nations to work."""

import click

from turnwright.commands.actors import Actor
from turnwright.commands.founding import newcomers
from turnwright.commands.playtests import waiting
from turnwright.commands.playtests.plans import Terms
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import Settings
from turnwright.terminal import files
from turnwright.terminal.options import format_option, set_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()

_temperament_option = click.option(
    "--temperament",
    type=click.Choice(newcomers.TEMPERAMENT_CHOICES),
    default=newcomers.MIXED,
    show_default=True,
    help="What the nations care for.",
)


@COMMANDS.add("add-computer")
@click.argument("game")
@click.option("--count", type=int, default=3, show_default=True, help="How many nations.")
@_temperament_option
@click.option("--yours", metavar="NAME", help="Add one more nation, for a person to play.")
def add_computer(game: str, count: int, temperament: str, yours: str | None) -> AnyResult:
    """Add nations that the computer plays, with no sheets to write."""
    return newcomers.add_computer_nations(owner(), game, count, temperament, yours)


@COMMANDS.add("playtest")
@click.argument("rules")
@click.option("--game", is_flag=True, help="RULES is a game: try its rules, on its map.")
@click.option("--games", type=int, default=Terms.games, show_default=True, help="How many to play.")
@click.option("--nations", type=int, default=Terms.nations, show_default=True, help="How many in each.")
@click.option("--turns", type=int, help="Where to stop. Needed if the rules have no last turn.")
@click.option("--seed", default=Terms.seed, metavar="TEXT", help="Another word plays other games.")
@_temperament_option
@click.option("--sheet", "sheets", multiple=True, metavar="FILE", help="A nation of yours. May be repeated.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes, if not one for each core.")
@set_option
@format_option
def playtest(
    rules: str,
    game: bool,
    games: int,
    nations: int,
    turns: int | None,
    seed: str,
    temperament: str,
    sheets: tuple[str, ...],
    jobs: int | None,
    settings: Settings,
    style: str,
) -> AnyResult:
    """Try a rulebook on many whole games between computer nations."""
    if game and settings:
        raise click.UsageError("--game takes a game's rules as they stand, so it does not go with --set.")
    terms = Terms(games, nations, turns, seed, temperament, [files.read(each) for each in sheets])
    if game:
        return waiting.playtest_game(owner(), rules, terms, jobs, progress)
    return waiting.playtest(Actor.owner(), files.rulebook(rules), terms, settings, jobs, progress)
