"""The battlefield of an SVG map: terrain, grid, moves and tokens, with its origin at the top left."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product, starmap
from math import atan2, cos, dist, sin, sqrt
from typing import NamedTuple

from turnwright.reports.formats.maps.elements import Point, element, line, polygon, text
from turnwright.reports.formats.maps.frame import Frame, round_numbers
from turnwright.reports.formats.maps.roster import Unit
from turnwright.reports.formats.maps.spread import spread
from turnwright.reports.formats.maps.symbols import RADIUS, colour, token
from turnwright.reports.model import Area

DIGIT = 7  # the width of a figure on an axis

_LEAST_SIZE = 420  # so that a map with few units can be read on a phone
_LEAST_RULED_SQUARE = 12
_ROOMY_HEX = 36  # wide enough for tokens in neighbouring hexes
_MOST_ROOMY_SIZE = 760
_BARB = 7
_HEX_ROW = sqrt(3) / 2  # the height of a row of hexes, for their width
# A hex's corners in axial coordinates, against the clock from its lower left.
_HEX = [(q / 3, r / 3) for q, r in ((-1, -1), (1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1))]


class FieldDrawing(NamedTuple):
    """A frame at `scale` pixels to the step."""

    frame: Frame
    scale: float
    grid: str

    @property
    def width(self) -> float:
        return self.centre(self.frame.x1, self.frame.y1)[0] + self.scale / 2

    @property
    def height(self) -> float:
        return self.centre(0, self.frame.y0)[1] + self.centre(0, self.frame.y1)[1]

    @property
    def has_cells(self) -> bool:
        """Whether each square or hex is drawn."""
        return self.grid != "tape" and self.scale >= _LEAST_RULED_SQUARE

    def centre(self, x: float, y: float) -> Point:
        """Where a point is drawn."""
        across, down = x - self.frame.x0 + 0.5, self.frame.y1 - y + 0.5
        if self.grid == "hexes":
            across, down = across + (y - self.frame.y0) / 2, (down + 1 / 6) * _HEX_ROW
        return across * self.scale, down * self.scale

    def outline(self, corners: tuple[int, int, int, int]) -> list[Point]:
        """The edge of a block of cells."""
        x0, y0, x1, y1 = corners
        if self.grid == "hexes" and self.has_cells:
            xs, ys = range(x0, x1 + 1), range(y0, y1 + 1)
            edge = [(x, y0, corner) for x in xs for corner in (0, 1)]
            edge += [(x1, y, corner) for y in ys for corner in (2, 3)]
            edge += [(x, y1, corner) for x in reversed(xs) for corner in (3, 4)]
            edge += [(x0, y, corner) for y in reversed(ys) for corner in (5, 0)]
            return [self.centre(x + _HEX[corner][0], y + _HEX[corner][1]) for x, y, corner in edge]
        pad = max(0.5, 0.5 / self.scale)  # a narrow river is not scaled away
        left, bottom, right, top = x0 - pad, y0 - pad, x1 + pad, y1 + pad
        return [self.centre(*each) for each in ((left, bottom), (right, bottom), (right, top), (left, top))]


def lay_out(frame: Frame, units: Sequence[Unit], grid: str) -> tuple[FieldDrawing, list[Point]]:
    """A field just large enough for all the tokens, and the place of each."""
    unscaled = FieldDrawing(frame, 1, grid)
    steps = max(unscaled.width, unscaled.height)
    roomy = grid == "hexes" and steps * _ROOMY_HEX <= _MOST_ROOMY_SIZE
    field = FieldDrawing(frame, max(_LEAST_SIZE / steps, roomy * _ROOMY_HEX), grid)
    while (places := spread([field.centre(*u.marker.at) for u in units], field.width, field.height)) is None:
        field = FieldDrawing(frame, field.scale * 1.2, grid)
    return field, places


def terrain(field: FieldDrawing, areas: Sequence[Area], fills: Mapping[str, str]) -> Iterator[str]:
    """The areas, from the bottom one up."""
    return (polygon(*field.outline(area.corners), fill=fills[area.kind]) for area in areas)


def grid(field: FieldDrawing) -> Iterator[str]:
    """Numbers along two edges. Lines bound the cells or, where none is drawn, run from the numbers."""
    frame = field.frame
    room = DIGIT * (2 + max(len(str(edge)) for edge in frame))
    step = next(n for n in round_numbers(1, 2, 5) if n * field.scale >= room)
    xs = range(frame.x0 + -frame.x0 % step, frame.x1 + 1, step)
    ys = range(frame.y0 + -frame.y0 % step, frame.y1 + 1, step)
    below = {x: field.centre(x, frame.y0)[0] for x in xs}
    beside = {y: field.centre(frame.x0 - 0.5, y) for y in ys}
    numbers = [text(str(n), (x, field.height + 16), text_anchor="middle") for n, x in below.items()]
    numbers += [text(str(n), (x - 6, y + 4), text_anchor="end") for n, (x, y) in beside.items()]
    yield element("g", *numbers, font_size=11, opacity=0.7)

    rules = (line(*starmap(field.centre, points)) for points in _rules(field, xs, ys))
    yield element("g", *rules, fill="none", stroke="currentColor", opacity=0.12)
    yield polygon(*field.outline(frame), fill="none", stroke="currentColor", opacity=0.4)


def _rules(field: FieldDrawing, xs: Sequence[float], ys: Sequence[float]) -> Iterator[list[Point]]:
    x0, y0, x1, y1 = field.frame
    if field.has_cells and field.grid == "hexes":
        for x, y in product(range(x0, x1 + 1), range(y0, y1 + 1)):
            yield [(x + q, y + r) for q, r in _HEX[2:]]
        return
    if field.has_cells:
        xs, ys = [x + 0.5 for x in range(x0, x1)], [y + 0.5 for y in range(y0, y1)]
    yield from ([(x, y0 - 0.5), (x, y1 + 0.5)] for x in xs)
    yield from ([(x0 - 0.5, y), (x1 + 0.5, y)] for y in ys)


def forces(field: FieldDrawing, units: Sequence[Unit], places: Sequence[Point]) -> Iterator[str]:
    """Moves, then a thread from each displaced token to its spot, and the tokens on top."""
    spots = [field.centre(*unit.marker.at) for unit in units]
    for unit, spot, place in zip(units, spots, places, strict=True):
        if unit.moved_from:
            start = field.centre(*unit.moved_from)
            yield _arrow(start, spot, short_by=RADIUS + 2 if place == spot else 3)
    for unit, spot, place in zip(units, spots, places, strict=True):
        if place != spot:
            yield line(spot, place, stroke="currentColor", stroke_width=0.75, opacity=0.45)
            yield element("circle", cx=spot[0], cy=spot[1], r=2.5, fill=colour(unit), stroke="currentColor")
    yield from map(token, units, places)


def _arrow(start: Point, end: Point, short_by: float) -> str:
    """However short the move, the head shows its direction."""
    angle = atan2(end[1] - start[1], end[0] - start[0])

    def behind(point: Point, length: float, turn: float = 0) -> Point:
        return point[0] - length * cos(angle + turn), point[1] - length * sin(angle + turn)

    tip = behind(end, short_by)
    shaft = line(start if dist(start, end) > short_by else tip, tip)
    head = line(behind(tip, _BARB, 0.5), tip, behind(tip, _BARB, -0.5))
    return element(
        "g", shaft, head, class_="move", fill="none", stroke="currentColor", stroke_width=1.5, opacity=0.7
    )
