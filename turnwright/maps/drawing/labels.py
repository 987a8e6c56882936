"""The names of places, each put where it collides with nothing."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

from turnwright.maps.colours import WATER, mixed
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.lettering import Type
from turnwright.maps.drawing.markup import Value, layer, pin
from turnwright.maps.drawing.sheet import LEAST_ROOM, cells
from turnwright.maps.drawing.theme import INK, SEA_INK, WHITE, ink_on

_OVERHANG = 16  # how far a name may reach past the room that it has
_LEADING = 0.95
_PADDING = 2
_SNUG = 0.88  # the share of a name that should lie within its place


class _Setting(NamedTuple):
    box: Box
    style: Type
    lines: list[str]
    fits_from: float  # the zoom from which it is not too large for its place


def by_importance(canvas: Canvas) -> tuple[list[str], list[str]]:
    """The places where something happens, and then the rest. In each, the roomiest land comes first."""
    scene = canvas.scene
    notable = canvas.marked | scene.capitals | scene.former_owners.keys()
    order = sorted(canvas.spots, key=lambda name: (canvas.is_sea(name), -canvas.spots[name].room))
    return [name for name in order if name in notable], [name for name in order if name not in notable]


def place_labels(canvas: Canvas, places: Sequence[str], *, are_notable: bool) -> str:
    """A zoomable map also holds the names that do not fit yet, hidden, each with the zoom that it needs."""
    sheet = canvas.sheet
    floor = LEAST_ROOM / sheet.typical_room if sheet.is_crowded and not are_notable else 1
    most = inf if sheet.zoomable else 1
    if floor > most:
        return ""
    drawn = (_label(canvas, name, floor, most) for name in places)
    return layer("labels", drawn, paint_order="stroke", stroke_width=2.6)


def usual_type(canvas: Canvas, name: str) -> Type:
    size = round(min(max(10.5 + canvas.spots[name].room / 6, 13), 19))
    if canvas.is_sea(name):
        return Type(min(size, 16), "MediumItalic", 0.04)
    return Type(size, "Bold" if name in canvas.scene.capitals else "Medium")


def broken(words: str) -> list[list[str]]:
    """The ways to set a name: on one line, and on two if it has a space."""
    spaces = [index for index, letter in enumerate(words) if letter == " "]
    if not spaces or len(words) < 9:
        return [[words]]
    middle = min(spaces, key=lambda index: abs(index - len(words) / 2))
    return [[words], [words[:middle], words[middle + 1 :]]]


def extent(style: Type, lines: Sequence[str]) -> tuple[float, float]:
    return max(map(style.width, lines)) + 2 * _PADDING, style.size * _LEADING * len(lines) + _PADDING


def set_in(box: Box, style: Type, lines: Sequence[str], /, **attributes: Value) -> str:
    middle, first = (box.left + box.right) / 2, box.top + _PADDING / 2
    written = (
        style.write(line, middle - style.width(line) / 2, first + style.size * _LEADING * (index + 0.5))
        for index, line in enumerate(lines)
    )
    return pin(box.x, box.y, *written, **attributes)


def paint_on(fill: str) -> dict[str, Value]:
    """Ink that can be read on a colour, with a halo that keeps lines from running through the letters."""
    ink = ink_on(fill, dark_from=0.63)
    halo = mixed(fill, WHITE, 0.45) if ink == INK else mixed(fill, INK, 0.45)
    return {"fill": ink, "stroke": halo, "stroke_opacity": 0.75}


def _label(canvas: Canvas, name: str, floor: float, most: float) -> str:
    best, least = None, inf
    for box, style, lines, fits_from in _snug_first(canvas, name):
        zoom = max(floor, fits_from)
        if zoom < least and zoom <= most:
            zoom = max(zoom, canvas.space.least_zoom(box, min(least, most)))
        if zoom < least and zoom <= most:
            best, least = (box, style, lines), zoom
            if zoom == floor:
                break
    if best is None:
        return ""
    least = ceil(least * 100) / 100
    canvas.space.take(best[0], least)
    return set_in(
        *best,
        class_="label",
        data_place=name,
        data_zoom=least if least > 1 else None,
        visibility="hidden" if least > 1 else None,
        **_paint(canvas, name),
    )


def _snug_first(canvas: Canvas, name: str) -> Iterator[_Setting]:
    """The settings that lie within the place, and then the rest by how much of them does."""
    if canvas.sheet.is_stars or canvas.sheet.is_crowded or name in canvas.marked:
        yield from _settings(canvas, name)
        return
    regions, loose = canvas.scene.layout.places[name].regions, []
    for setting in _settings(canvas, name):
        x, y, left, top, right, bottom = setting.box
        under = canvas.sheet.grid[cells(y + top + 3, y + bottom - 3), cells(x + left + 2, x + right - 2)]
        share = sum(int((under == region).sum()) for region in regions) / max(under.size, 1)
        if share >= _SNUG:
            yield setting._replace(fits_from=1)
        else:
            loose.append((round(share * 8), setting))
    yield from (setting for _, setting in sorted(loose, key=lambda pair: -pair[0]))


def _settings(canvas: Canvas, name: str) -> Iterator[_Setting]:
    """The ways to write a place's name, from the best to the worst."""
    x, y, room = canvas.spots[name]
    usual = usual_type(canvas, name)
    ways = broken(name)
    if usual.width(name) > 2.6 * room:
        ways.reverse()
    smaller = usual if canvas.sheet.is_crowded else usual._replace(size=max(usual.size - 3, 12))
    for style in dict.fromkeys([usual, smaller]):
        for lines in ways:
            width, height = extent(style, lines)
            fits_from = 1 if name in canvas.marked else (width / 2 - _OVERHANG) / max(room * 2.2, 1)
            for dx, dy in _offsets(canvas, name, width, height):
                # A name near the edge is slid inwards.
                slid = min(max(dx, width / 2 - x + 1), canvas.sheet.width - x - width / 2 - 1)
                yield _Setting(Box.around(x, y, width, height, slid, dy), style, lines, fits_from)


def _offsets(canvas: Canvas, name: str, width: float, height: float) -> list[tuple[float, float]]:
    below, beside, room = height / 2, width / 2, canvas.spots[name].room
    if canvas.sheet.is_stars:
        gap = 10 if name in canvas.scene.capitals else 8
        return [(0, below + gap), (beside + gap, 0), (-beside - gap, 0), (0, -below - gap)]
    if name in canvas.marked:
        under = [(0.0, below + gap) for gap in (0.5, 5, 9, 14)]
        over = [(0.0, -below - gap) for gap in (19, 27)]
        return under + over + [(side * (beside + gap), -5) for gap in (14, 27, 40) for side in (1, -1)]
    if canvas.sheet.is_crowded:  # by the zoom at which it shows, there is room in the middle
        return [(0, 0)]
    up, along = min(max(room * 0.6, 6), height * 1.5), min(room * 0.6, beside)
    return [(0, 0), (0, up / 2), (0, -up / 2), (0, up), (0, -up), (along, 0), (-along, 0)]


def _paint(canvas: Canvas, name: str) -> dict[str, Value]:
    theme = canvas.theme
    if canvas.sheet.is_stars:
        ink = theme.ink if name in canvas.scene.owners else theme.unowned
        return {"fill": ink, "stroke": theme.backdrop, "stroke_opacity": 0.8}
    if canvas.sheet.artwork.painting:  # whose colours are not known
        return {"fill": INK, "stroke": WHITE, "stroke_opacity": 0.4 if canvas.is_sea(name) else 0.7}
    if canvas.is_sea(name):
        return {"fill": SEA_INK, "stroke": WATER, "stroke_opacity": 0.6}
    return paint_on(canvas.colouring.fills.get(name, theme.unowned))
