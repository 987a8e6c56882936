"""The battlefield of an SVG map: terrain, grid, moves and tokens, with its origin at the top left."""

from collections.abc import Iterator, Mapping, Sequence
from math import atan2, cos, dist, sin
from typing import NamedTuple

from turnwright.reports.formats.maps.elements import Point, element, line, text
from turnwright.reports.formats.maps.frame import Frame, round_numbers
from turnwright.reports.formats.maps.roster import Unit
from turnwright.reports.formats.maps.spread import spread
from turnwright.reports.formats.maps.symbols import RADIUS, colour, token
from turnwright.reports.model import Area

DIGIT = 7  # the width of a figure on an axis

_LEAST_SIZE = 420  # so that a map with few units can be read on a phone
_LEAST_RULED_SQUARE = 12
_BARB = 7


class Field(NamedTuple):
    """A frame at `scale` pixels to the square."""

    frame: Frame
    scale: float

    @property
    def width(self) -> float:
        return self.frame.width * self.scale

    @property
    def height(self) -> float:
        return self.frame.height * self.scale

    def centre(self, x: int, y: int) -> Point:
        """Where the middle of a square is drawn."""
        return (x - self.frame.x0 + 0.5) * self.scale, (self.frame.y1 - y + 0.5) * self.scale


def lay_out(frame: Frame, units: Sequence[Unit]) -> tuple[Field, list[Point]]:
    """A field just large enough for all the tokens, and the place of each."""
    field = Field(frame, _LEAST_SIZE / max(frame.width, frame.height))
    while (places := spread([field.centre(*u.marker.at) for u in units], field.width, field.height)) is None:
        field = Field(frame, field.scale * 1.2)
    return field, places


def terrain(field: Field, areas: Sequence[Area], fills: Mapping[str, str]) -> Iterator[str]:
    """The areas, from the bottom one up."""
    for area in areas:
        part, half = Field(Frame(*area.corners), field.scale), field.scale / 2
        x, y = field.centre(part.frame.x0, part.frame.y1)
        width, height = max(1, part.width), max(1, part.height)  # a narrow river is not scaled away
        yield element("rect", x=x - half, y=y - half, width=width, height=height, fill=fills[area.kind])


def grid(field: Field) -> Iterator[str]:
    """Numbers along two edges. Lines bound the squares or, if those are tiny, run from the numbers."""
    frame = field.frame
    room = DIGIT * (2 + max(len(str(edge)) for edge in frame))
    step = next(n for n in round_numbers(1, 2, 5) if n * field.scale >= room)
    xs = {x: field.centre(x, 0)[0] for x in range(frame.x0 + -frame.x0 % step, frame.x1 + 1, step)}
    ys = {y: field.centre(0, y)[1] for y in range(frame.y0 + -frame.y0 % step, frame.y1 + 1, step)}
    numbers = [text(str(n), (x, field.height + 16), text_anchor="middle") for n, x in xs.items()]
    numbers += [text(str(n), (-6, y + 4), text_anchor="end") for n, y in ys.items()]
    yield element("g", *numbers, font_size=11, opacity=0.7)

    across, down = list(xs.values()), list(ys.values())
    if field.scale >= _LEAST_RULED_SQUARE:
        across, down = ([n * field.scale for n in range(1, size)] for size in (frame.width, frame.height))
    rules = [line((x, 0), (x, field.height)) for x in across] + [line((0, y), (field.width, y)) for y in down]
    yield element("g", *rules, stroke="currentColor", opacity=0.1)
    yield element(
        "rect", width=field.width, height=field.height, fill="none", stroke="currentColor", opacity=0.4
    )


def forces(field: Field, units: Sequence[Unit], places: Sequence[Point]) -> Iterator[str]:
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
