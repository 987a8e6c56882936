"""The subcommands that tell what happened in a turn."""

import click

from turnwright.commands.results import AnyResult, Result, untitled
from turnwright.commands.views import reports
from turnwright.reports.formats import FORMATS, SUFFIXES, render
from turnwright.reports.model import Bullets, Item, picture_files
from turnwright.terminal import files
from turnwright.terminal.options import (
    format_option,
    turn_option,
)
from turnwright.terminal.shell import Commands, owner

COMMANDS = Commands()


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
