"""The subcommands of ordinary play."""

from typing import Any

import click

from turnwright.commands.desk import actions, readiness, rolls, rulings
from turnwright.commands.desk.unplayed import unplayed
from turnwright.commands.games import setup
from turnwright.commands.play import orders, turns
from turnwright.commands.results import AnyResult, Result, untitled
from turnwright.commands.rules.editions import Settings, edition
from turnwright.commands.views import reports, state
from turnwright.reports.formats import FORMATS, SUFFIXES, render
from turnwright.reports.model import Bullets, Item, picture_files
from turnwright.terminal import files
from turnwright.terminal.options import (
    as_option,
    at_option,
    format_option,
    pairs_option,
    seed_option,
    set_option,
    turn_option,
)
from turnwright.terminal.shell import Commands, owner, progress, store

COMMANDS = Commands()

add_option = click.option(
    "--add", is_flag=True, help="Add to the power's earlier orders, in place of replacing them."
)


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
    from turnwright.commands.founding import moving_in  # its many patterns would slow every other command

    data = files.read_bytes(file)
    told = moving_in.ReadingOptions(**options, encoding=files.named_encoding())
    try:
        return (moving_in.move_in if adopt else moving_in.preview)(
            owner(), game, files.shown(file), data, told
        )
    except moving_in.NobodyJoined as refusal:
        return refusal.preview


@COMMANDS.add("template")
@click.argument("game")
@click.argument("power")
def template(game: str, power: str) -> AnyResult:
    """Print an orders file for a power to start from."""
    return orders.template(owner(), game, power)


@COMMANDS.add("check")
@click.argument("game")
@click.argument("power")
@click.argument("file")
@add_option
def check(game: str, power: str, file: str, add: bool) -> AnyResult:
    """Try a power's orders, and record nothing."""
    return orders.check(owner(), game, power, files.read(file), add)


@COMMANDS.add("submit")
@click.argument("game")
@click.argument("power")
@click.argument("file")
@add_option
def submit(game: str, power: str, file: str, add: bool) -> AnyResult:
    """Check a power's orders and record them. Sound lines stand even if others are refused."""
    return orders.submit(owner(), game, power, files.read(file), add)


@COMMANDS.add("thread")
@click.argument("game")
@click.argument("file")
@pairs_option(
    "--author",
    "authors",
    "NAME=POWER",
    "Say whose orders an author writes, or `-` for none. May be repeated.",
)
@pairs_option("--keep", "keep", "POWER=all|last", "Which of a power's posts count, if it has several.")
@add_option
@click.option("--adopt", is_flag=True, help="Record the orders, and not only show how the thread is read.")
def thread(game: str, file: str, adopt: bool, **choices: Any) -> AnyResult:
    """Split a copied thread by author into each power's orders, after a preview."""
    from turnwright.commands.desk import threads  # it brings in the tables of people and seats

    command = threads.adopt if adopt else threads.preview
    return command(owner(), game, files.read(file), threads.Choices(**choices))


@COMMANDS.add("status")
@click.argument("game")
def status(game: str) -> AnyResult:
    """Show who has sent orders."""
    return readiness.status(owner(), game)


@COMMANDS.add("inbox")
@click.argument("game")
def inbox(game: str) -> AnyResult:
    """List the actions that wait for the GM's answer."""
    return actions.inbox(owner(), game)


@COMMANDS.add("unplayed")
@click.argument("game")
def unplayed_powers(game: str) -> AnyResult:
    """List the powers with no player, and the orders that each would give."""
    return unplayed(owner(), game)


@COMMANDS.add("gm")
@click.argument("game")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Show what they would do, and record nothing.")
def rule(game: str, file: str, dry_run: bool) -> AnyResult:
    """Carry out the GM's orders at once, all or none."""
    return (rulings.check_rulings if dry_run else rulings.rule)(owner(), game, files.read(file))


@COMMANDS.add("roll")
@click.argument("game")
@click.argument("dice")
@click.option("--for", "label", required=True, metavar="TEXT", help="What the roll decides.")
@click.option("--secret", is_flag=True, help="Tell the players only that a roll was made.")
@click.option("--power", metavar="POWER", help="Roll in secret, and show this power.")
def roll(game: str, dice: str, label: str, secret: bool, power: str | None) -> AnyResult:
    """Roll committed dice, such as 2d6+1, for a story event."""
    return rolls.roll(owner(), game, dice, label, secret, power)


@COMMANDS.add("run")
@click.argument("game")
@click.option("--turns", "count", type=click.IntRange(min=1), default=1, metavar="N", help="How many turns.")
@click.option("--dry-run", is_flag=True, help="Preview, and record nothing.")
@click.option("--power", metavar="POWER", help="With --dry-run, show this power's report.")
@click.option("--hold/--no-hold", default=None, help="Keep the results from the players until you publish.")
def run(game: str, count: int, dry_run: bool, power: str | None, hold: bool | None) -> AnyResult:
    """Run the open turn."""
    if dry_run:
        return turns.preview(owner(), game, count, power, progress)
    if power:
        raise click.UsageError("--power goes with --dry-run; after a run, use `report`.")
    return turns.run(owner(), game, count, progress, hold=hold)


@COMMANDS.add("show")
@click.argument("game")
@click.argument("power", required=False)
@at_option
@as_option
@format_option
def show(game: str, power: str | None, at: str | None, viewer: str | None, style: str) -> AnyResult:
    """Show a game or a power, now or then."""
    if power is None:
        return state.show_game(owner(viewer), game, at)
    return state.show_power(owner(viewer), game, power, at)


@COMMANDS.add("report")
@click.argument("game")
@click.argument("power")
@turn_option
@click.option("--at", metavar="POINT", help="As the game stood then, which may be an undone event.")
@format_option
def report(game: str, power: str, turn: str | None, at: str | None, style: str) -> AnyResult:
    """Print a power's report on a turn."""
    return reports.report(owner(), game, power, turn, at, with_map=style == "html")


@COMMANDS.add("bulletin")
@click.argument("game")
@turn_option
@format_option
def bulletin(game: str, turn: str | None, style: str) -> AnyResult:
    """Print what everyone may know of a turn."""
    return reports.bulletin(owner(), game, turn, with_map=style == "html")


@COMMANDS.add("summary")
@click.argument("game")
@turn_option
@format_option
def summary(game: str, turn: str | None, style: str) -> AnyResult:
    """Print the GM's summary of a turn."""
    return reports.summary(owner(), game, turn, with_map=style == "html")


@COMMANDS.add("reports")
@click.argument("game")
@click.argument("folder")
@turn_option
@click.option(
    "--format", "kind", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True
)
@click.option("--no-maps", is_flag=True, help="Leave out each report's map, as PNG and SVG.")
def all_reports(game: str, folder: str, turn: str | None, kind: str, no_maps: bool) -> AnyResult:
    """Write every report on a turn to a folder, each with its map."""
    written, maps, names = [], [], files.FileNames()
    for each in reports.all_reports(owner(), game, turn, with_maps=not no_maps):
        stem = files.folder(folder) / names.new(f"{each.turn} {each.name}")
        written.append(f"{stem}{SUFFIXES[kind]}")
        files.write(written[-1], [render(each.document, kind).encode()])
        for suffix, picture in each.maps.items():
            maps.append(f"{stem}{suffix}")
            files.write(maps[-1], [picture])
        for name, picture in picture_files(each.document.blocks).items():
            written.append(str(stem.with_name(name)))
            files.write(written[-1], [picture])
    return Result({"files": written, "maps": maps}, untitled(Bullets(list(map(Item, [*written, *maps])))))
