"""The subcommands of `map`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePath
from typing import Any, TypeVar

import click

from turnwright.commands.inputs import Source
from turnwright.commands.maps import adopting, editing, pictures, viewing
from turnwright.commands.results import AnyResult
from turnwright.common import limits
from turnwright.common.numbers import read_number
from turnwright.importers.maps.options import MapOptions
from turnwright.maps import editing as edits
from turnwright.terminal import files
from turnwright.terminal.options import as_option, at_option, format_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()
MAP = Commands()

adopt_option = click.option(
    "--adopt", is_flag=True, help="Make it the game's map. Otherwise this is a preview."
)
picture_option = click.option("--picture", metavar="FILE", help="Draw the preview, as a .png or .svg.")
version_option = click.option(
    "--version", metavar="VERSION", help="Refuse if the map has changed since this."
)


@MAP.add("import")
@click.argument("game")
@click.argument("file")
@click.option("--names", metavar="CSV", help="For a picture: a table of name, x, y and perhaps terrain.")
@click.option("--name-by", metavar="PROPERTY", help="For GeoJSON: what names a place. Otherwise `name`.")
@click.option("--owner-by", metavar="PROPERTY", help="For GeoJSON: what names its owner.")
@click.option("--terrain-by", metavar="PROPERTY", help="For GeoJSON: what names its terrain.")
@click.option(
    "--figure",
    "figures",
    metavar="[NAME=]PROPERTY",
    multiple=True,
    help="For GeoJSON: a number to keep. May be repeated.",
)
@click.option("--plain-coordinates", is_flag=True, help="For GeoJSON: its coordinates are not degrees.")
@click.option("--wrap/--no-wrap", "wraps", default=None, help="Whether the left edge meets the right.")
@click.option("--sea-zones", is_flag=True, help="Cut the open water into places.")
@click.option("--no-owners", is_flag=True, help="Leave out the owners that the file gives.")
@click.option("--powers", is_flag=True, help="With --adopt: the owners join the game as powers.")
@click.option("--sheet", metavar="FILE", help="With --powers: the sheet of each, without its name.")
@adopt_option
@picture_option
@version_option
def import_map(
    game: str,
    file: str,
    names: str | None,
    no_owners: bool,
    powers: bool,
    sheet: str | None,
    adopt: bool,
    picture: str | None,
    version: str | None,
    **reading: Any,
) -> AnyResult:
    """Read a painted picture, GeoJSON, or Azgaar's "Full" JSON."""
    if sheet and not powers:
        raise click.UsageError("--sheet goes with --powers.")
    if powers and no_owners:
        raise click.UsageError("Give --powers or --no-owners, and not both.")
    if names:
        reading |= {"names": files.read_bytes(names), "names_file": files.shown(names)}
    with files.opened(file) as opened:
        data = opened.read(limits.MAP_BYTES + 1)
    options = MapOptions(encoding=files.named_encoding(), **reading)
    source = adopting.MapFile(files.shown(file), data, options, keep_owners=not no_owners)
    return _bring_in(game, source, adopt, picture, version, powers, files.read(sheet) if sheet else None)


@MAP.add("generate")
@click.argument("game")
@click.option("--seed", metavar="TEXT", help="The same text gives the same map. Otherwise the game's name.")
@click.option("--places", type=int, default=60, show_default=True, help="How many, seas included.")
@click.option("--powers", type=int, help="How many fair starts. Otherwise one for each power.")
@click.option("--stars", is_flag=True, help="Stars and starways, in place of provinces.")
@click.option("--wrap", is_flag=True, help="The left edge meets the right.")
@adopt_option
@picture_option
@version_option
def generate(
    game: str,
    seed: str | None,
    places: int,
    powers: int | None,
    stars: bool,
    wrap: bool,
    adopt: bool,
    picture: str | None,
    version: str | None,
) -> AnyResult:
    """Make a map from a seed, with a fair start for each power."""
    recipe = adopting.MapRecipe(seed or game, places, powers, "stars" if stars else "provinces", wrap)
    return _bring_in(game, recipe, adopt, picture, version)


Decorated = TypeVar("Decorated", bound=Callable[..., Any])


def _change(flag: str, metavar: str, help: str) -> Callable[[Decorated], Decorated]:
    return click.option(flag, metavar=metavar, nargs=len(metavar.split()), multiple=True, help=help)


@MAP.add("edit")
@click.argument("game")
@_change("--add", "PLACE", "Add a place.")
@_change("--remove", "PLACE", "Remove a place.")
@_change("--merge", "PLACE INTO", "Make one place part of another.")
@_change("--rename", "PLACE NAME", "Rename a place.")
@_change("--terrain", "PLACE TERRAIN", "Set its terrain.")
@_change("--figure", "PLACE FIGURE NUMBER", "Set a figure, or with `none` take it away.")
@_change("--no-border", "PLACE PLACE", "Remove a border, strait or starway.")
@_change("--border", "PLACE PLACE", "Add a border.")
@_change("--strait", "PLACE PLACE", "Add a strait, which armies cross with no ship.")
@_change("--starway", "PLACE PLACE LENGTH", "Add a starway.")
@click.option("--wrap/--no-wrap", default=None, help="Whether the left edge meets the right.")
@_change("--vacate", "PLACE", "Leave a place with no owner.")
@_change("--owner", "PLACE POWER", "Give a place to a power.")
@click.option("--because", metavar="TEXT", default="", help="The reason, which everyone will see.")
@version_option
def edit(game: str, because: str, version: str | None, **changes: Any) -> AnyResult:
    """Change places, borders and owners.

    Each option may be repeated. The changes are made in the order of this list, all of them or none.
    """
    owners = dict.fromkeys(changes["vacate"]) | dict(changes["owner"])
    return editing.edit(owner(), game, list(_edits(changes)), owners, because, version)


@MAP.add("show")
@click.argument("game")
@as_option
@at_option
@format_option
def show(game: str, viewer: str | None, at: str | None, style: str) -> AnyResult:
    """List the places, and the forces that can be seen."""
    return viewing.show(owner(viewer), game, at)


@MAP.add("draw")
@click.argument("game")
@click.argument("file")
@as_option
@click.option("--public", is_flag=True, help="Only what everyone may know.")
@at_option
@click.option(
    "--colour-by",
    "--color-by",
    "colour_by",
    metavar="WHAT",
    default="owner",
    help="`owner`, `terrain` or a figure.",
)
@click.option("--size", type=int, metavar="PIXELS", help="The map's longer side.")
@click.option("--no-names", is_flag=True, help="For a painting that has its own.")
def draw(
    game: str,
    file: str,
    viewer: str | None,
    public: bool,
    at: str | None,
    colour_by: str,
    size: int | None,
    no_names: bool,
) -> AnyResult:
    """Draw the map as a .png or .svg, or every turn as a .gif."""
    if public and viewer is not None:
        raise click.UsageError("Give --as or --public, and not both.")
    picture = pictures.Picture(_kind_of(file), partial(files.write, file), colour_by, size, not no_names)
    return pictures.draw(owner(viewer), game, picture, at, public, progress)


@MAP.add("route")
@click.argument("game")
@click.argument("power")
@click.argument("force")
@click.argument("place")
def route(game: str, power: str, force: str, place: str) -> AnyResult:
    """Show the way that a force would take, and when it would arrive."""
    return viewing.preview_route(owner(), game, power, force, place)


def _bring_in(
    game: str,
    source: adopting.MapFile | adopting.MapRecipe,
    adopt: bool,
    file: str | None,
    version: str | None,
    found_powers: bool = False,
    sheet: Source | None = None,
) -> AnyResult:
    if not adopt:
        picture = pictures.Picture(_kind_of(file), partial(files.write, file)) if file else None
        return adopting.preview(owner(), game, source, picture)
    if file:
        raise click.UsageError("--picture is for a preview. Once the map is adopted, use `map draw`.")
    return adopting.adopt(owner(), game, source, version, found_powers, sheet)


def _kind_of(file: str) -> pictures.Kind:
    for kind in pictures.MEDIA_TYPES:
        if PurePath(file).suffix.lower() == f".{kind}":
            return kind
    raise click.UsageError("The picture's name must end in .png, .svg or .gif.")


def _edits(changes: dict[str, Any]) -> Iterator[edits.Edit]:
    yield from map(edits.AddPlace, changes["add"])
    yield from map(edits.RemovePlace, changes["remove"])
    yield from (edits.MergePlace(*each) for each in changes["merge"])
    yield from (edits.RenamePlace(*each) for each in changes["rename"])
    yield from (edits.SetTerrain(*each) for each in changes["terrain"])
    for place, figure, value in changes["figure"]:
        yield edits.SetFigure(place, figure, None if value.lower() == "none" else read_number(value))
    yield from (edits.RemoveBorder(*each) for each in changes["no_border"])
    yield from (edits.AddBorder(*each) for each in changes["border"])
    yield from (edits.AddBorder(one, other, "strait") for one, other in changes["strait"])
    for one, other, length in changes["starway"]:
        yield edits.AddBorder(one, other, "starway", read_number(length))
    if changes["wrap"] is not None:
        yield edits.SetWrapping(changes["wrap"])


COMMANDS.append(click.Group("map", MAP, help="Bring a map in, edit it, show it and draw it."))
