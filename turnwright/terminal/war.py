"""The subcommands of `battle` that tie a battle to a campaign."""

from collections.abc import Sequence
from dataclasses import replace

import click

from turnwright.commands import state
from turnwright.commands.answer import Answer
from turnwright.commands.war import aftermath, battles
from turnwright.commands.war import engage as engaging
from turnwright.commands.war.campaign import Named
from turnwright.terminal import files
from turnwright.terminal.shell import Commands, progress, store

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
) -> Answer:
    """Open a battle from a campaign's hostile forces, and hold them."""
    if only_print:
        if fight or file:
            raise click.UsageError("--print opens nothing, so it cannot go with --fight or --file.")
        return engaging.battle_file(store(), game, place, forces)
    games = store()
    opened = engaging.engage(games, game, place, forces, name, files.read(file) if file else None, seed)
    if not fight:
        return opened
    battle = opened.data["battle"]
    if not state.show(games, battle).data["ended"]:  # one taken up after a rewind may be
        battles.fight_out(games, battle, progress)
    fought = aftermath.result(games, game, battle)
    return replace(fought, data=opened.data | fought.data, warnings=[*opened.warnings, *fought.warnings])


@COMMANDS.add("result")
@click.argument("game")
@click.argument("battle")
def result(game: str, battle: str) -> Answer:
    """Print a battle's result as GM's orders for its campaign."""
    return aftermath.result(store(), game, battle)


@COMMANDS.add("settle")
@click.argument("game")
@click.argument("battle")
@click.argument("file", required=False)
def settle(game: str, battle: str, file: str | None) -> Answer:
    """Make a battle's result stand, as printed or as edited in FILE."""
    return aftermath.settle(store(), game, battle, files.read(file) if file else None)


@COMMANDS.add("call-off")
@click.argument("game")
@click.argument("battle")
def call_off(game: str, battle: str) -> Answer:
    """Let a battle's forces go, with no result."""
    return aftermath.call_off(store(), game, battle)
