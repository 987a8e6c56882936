"""The map as a picture, a time-lapse, or a scene for a page. Each is drawn on demand, with no lock held."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NotRequired, TypedDict, cast
from urllib.parse import quote

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.maps.artwork import Drawable, Illustrator, read_artwork
from turnwright.commands.maps.scenes import (
    BY_OWNER,
    BY_TERRAIN,
    Snapshot,
    check_is_campaign,
    coloured,
    figures_in,
    snapshot_at,
    snapshot_of,
)
from turnwright.commands.maps.viewing import MapView, map_view
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.media_types import picture_type
from turnwright.common.problems import Refusal, require
from turnwright.common.urls import game_path
from turnwright.game import reading
from turnwright.history import History
from turnwright.maps.artwork import Region

Kind = Literal["png", "svg", "gif"]
MEDIA_TYPES: dict[Kind, str] = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}
SMALLEST, LARGEST = 200, 8_000  # pixels along a picture's longer side

_NO_MAP = "there is no map to draw: bring one in with `map import` or `map generate`"


class Picture(Frozen):
    """What to draw, and where to put it."""

    kind: Kind
    write: Callable[[Iterable[bytes]], None]
    colour_by: str = BY_OWNER
    size: int | None = None
    names: bool = True


class Drawn(TypedDict):
    game: str
    kind: Kind


class LegendEntry(TypedDict):
    label: str
    colour: str
    places: int


class Geometry(TypedDict):
    width: int
    height: int
    regions: dict[str, list[Region]]  # by place


class _Drawing(MapView):
    svg: str
    figures: list[str]
    legend: list[LegendEntry]


class SceneView(_Drawing):
    geometry: NotRequired[Geometry]


@query(Permission.ONLOOKER, opens=True)
def draw(
    grant: Grant,
    game: str,
    picture: Picture,
    at: str | None = None,
    public: bool = False,
    progress: Progress = silently,
) -> Result[Drawn]:
    """A GIF has a frame for each turn up to `at`. With `public`, it holds only what everyone knows."""
    viewer = "" if public else grant.viewer
    with reading(grant.store, game) as history:
        if picture.kind == "gif":
            frames = _frames(history, at, viewer, picture.colour_by, progress)
        else:
            frames = iter([_drawable(history, snapshot_at(history, at, viewer), picture.colour_by)])
        write_picture(frames, picture)
    whose = {None: "every force, so it is for the GM alone", "": "only what everyone knows"}
    holds = whose.get(viewer, f"only what {viewer} may know")
    data: Drawn = {"game": history.name, "kind": picture.kind}
    advice = "Add --public for a picture to post." if viewer is None else ""
    return Result(data, untitled(f"Drew the map of {history.name}. It shows {holds}."), advice=advice)


@query(Permission.ONLOOKER, opens=True)
def scene(
    grant: Grant, game: str, at: str | None = None, colour_by: str = BY_OWNER, geometry: bool = False
) -> Result[SceneView]:
    from turnwright.maps.drawing import colouring, to_svg

    with reading(grant.store, game) as history:
        snapshot = snapshot_at(history, at, grant.viewer)
        require(snapshot.scene.layout.places or at in (None, "now"), "there was no map yet at that point")
        shown, artwork = _drawable(history, snapshot, colour_by)
    painting = f"/api{game_path(history.name)}/map/painting?at={quote(at or 'now', safe='')}"
    drawing: _Drawing = {
        **map_view(history.name, snapshot),
        "svg": to_svg(
            shown, artwork, frame=False, zoomable=True, painting_url=painting if artwork.painting else None
        ),
        "figures": figures_in(shown),
        "legend": [
            {"label": each.label, "colour": each.colour, "places": each.places}
            for each in colouring(shown).legend
        ],
    }
    data = cast(SceneView, drawing)
    if geometry:
        places = shown.layout.places.items()
        regions = {name: [artwork.regions[index] for index in place.regions] for name, place in places}
        data["geometry"] = {"width": artwork.width, "height": artwork.height, "regions": regions}
    return Result(data, untitled(shown.subtitle))


@query(Permission.ONLOOKER)
def painting(grant: Grant, game: str, at: str | None = None) -> tuple[str, bytes]:
    """The GM's own picture, with its media type."""
    with reading(grant.store, game) as history:
        digest = snapshot_at(history, at, grant.viewer).artwork
        data = read_artwork(history.log, digest).painting if digest else b""
    if not (kind := picture_type(data)):
        raise Refusal("this map is not a painted one")
    return kind, data


def time_lapse(history: History) -> bytes:
    """The whole game as a GIF, with only what everyone knows."""
    pieces: list[bytes] = []
    write_picture(_frames(history, None, "", BY_OWNER, silently), Picture("gif", pieces.extend))
    return b"".join(pieces)


def write_picture(frames: Iterator[Drawable], picture: Picture) -> None:
    """Only a GIF takes more than the first frame."""
    from turnwright.maps.drawing import to_png, to_svg, write_gif

    size = picture.size
    require(
        size is None or SMALLEST <= size <= LARGEST,
        f"a picture's size is from {SMALLEST} to {LARGEST:,} pixels",
    )
    if picture.kind == "gif":
        file = io.BytesIO()
        write_gif(frames, file, size=size or 1_200, names=picture.names)
        data = file.getvalue()
    elif picture.kind == "png":
        data = to_png(*next(frames), size=size, names=picture.names)
    else:
        data = to_svg(*next(frames), size=size, names=picture.names).encode()
    picture.write([data])


def _drawable(history: History, snapshot: Snapshot, colour_by: str) -> Drawable:
    require(snapshot.scene.layout.places, _NO_MAP)
    return Illustrator(history.log).drawable(coloured(snapshot.scene, colour_by), snapshot.artwork)


def _frames(
    history: History, at: str | None, viewer: str | None, colour_by: str, progress: Progress
) -> Iterator[Drawable]:
    """The first turn before it ran, each turn after it ran, and the end if it differs.

    A turn is left out if it had no map yet, or none with the figure to colour by.
    """
    check_is_campaign(history)
    viewer = viewer and power_named(viewer, history.view(""))
    end = history.point(at, viewer)
    last = snapshot_at(history, str(end), viewer)
    _drawable(history, last, colour_by)  # it refuses what cannot be drawn, before any time is spent
    calls = [
        entry.seq - 1 for entry in history.entries(upto=end, kinds=["turn_called"], turn=history.started.turn)
    ]
    openings = [entry.seq for entry in history.entries(upto=end, kinds=["turn_opened"])]
    points = [*calls[:1], *openings[1:], end]
    illustrator, previous = Illustrator(history.log), None
    for seq in progress(points, len(points), "Drawing"):
        each = snapshot_of(history, history.context(seq), viewer)
        can_colour = names.find(colour_by, [BY_OWNER, BY_TERRAIN, *figures_in(each.scene)])
        if each != previous and each.scene.layout.places and can_colour:
            yield illustrator.drawable(coloured(each.scene, colour_by), each.artwork)
        previous = each
