"""The subcommands that start a game and add its powers."""

from typing import Any

import click

from turnwright.commands.games import setup
from turnwright.commands.results import AnyResult, Result, untitled
from turnwright.commands.rules.editions import Settings, edition
from turnwright.terminal import files
from turnwright.terminal.options import (
    pairs_option,
    seed_option,
    set_option,
)
from turnwright.terminal.shell import Commands, owner, progress, store

COMMANDS = Commands()


@COMMANDS.add("demo")
@click.option("--name", default="demo", show_default=True, help="The name of the game.")
@click.option(
    "--files", "folder", metavar="FOLDER", help="Only copy the demo's sheets and orders to this folder."
)
def demo(name: str, folder: str | None) -> AnyResult:
    """Play three years of four nations, and print a report."""
    from turnwright import demo as demo_game  # it brings in the commands of war

    if folder is None:
        return demo_game.play(store(create=True), name, progress)
    written = []
    for path, data in demo_game.files():
        written.append(files.folder(f"{folder}/{path.parent}") / path.name)
        files.write(written[-1], [data])
    return Result({"files": list(map(str, written))}, untitled(f"Copied {len(written)} files to {folder}."))


@COMMANDS.add("new")
@click.argument("game")
@click.option("--rules", required=True, metavar="NAME_OR_FILE", help="An installed rulebook, or a file.")
@click.option("--start", metavar="YEAR_OR_TURN", help="The first turn.")
@seed_option
@set_option
def new(game: str, rules: str, start: str | None, seed: str | None, settings: Settings) -> AnyResult:
    """Start a game."""
    chosen = files.rulebook(rules)
    edition(chosen).in_memory(settings, start)  # a refusal should leave no new store behind
    return setup.new(owner(create=True), game, chosen, start, seed, settings)


@COMMANDS.add("games")
def games() -> AnyResult:
    """List the games in the store."""
    return setup.games(owner())


@COMMANDS.add("join")
@click.argument("game")
@click.argument("file")
def join(game: str, file: str) -> AnyResult:
    """Add a power from its sheet."""
    return setup.join(owner(), game, files.read(file))


@COMMANDS.add("move-in")
@click.argument("game")
@click.argument("file")
@pairs_option(
    "--column", "columns", "HEADING=FIELD", "Say what a column is, or `-` to leave it out. May be repeated."
)
@click.option("--tab", metavar="NAME", help="The tab of a workbook that holds the nations.")
@click.option("--by", type=click.Choice(["row", "column"]), help="Whether a nation is a row or a column.")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal mark, where 1.500 leaves it open."
)
@click.option("--keep", multiple=True, metavar="NAME", help="A nation that joins though it was passed over.")
@click.option("--adopt", is_flag=True, help="Let the powers join, and not only show how the file is read.")
def move_in(game: str, file: str, adopt: bool, **options: Any) -> AnyResult:
    """Add every power in a spreadsheet, after a preview."""
    from turnwright.commands.founding import moving_in  # it brings in the readers of spreadsheets

    data = files.read_bytes(file)
    told = moving_in.ReadingOptions(**options, encoding=files.named_encoding())
    try:
        return (moving_in.move_in if adopt else moving_in.preview)(
            owner(), game, files.shown(file), data, told
        )
    except moving_in.NobodyJoined as refusal:
        return refusal.preview
