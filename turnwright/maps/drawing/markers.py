"""What stands on a place: its capital, its battle or siege, and its forces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnwright.maps.drawing import symbols
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.markup import Value, layer, moved, pin, tag, tooltip
from turnwright.maps.drawing.symbols import SIDE
from turnwright.maps.scene import ForceMarker

_IN_A_ROW = 5


class _Marker(NamedTuple):
    markup: str
    width: float
    attributes: dict[str, Value]


def markers(canvas: Canvas) -> str:
    forces = defaultdict(list)
    for force in canvas.scene.forces:
        forces[force.place].append(force)
    drawn = []
    for place in canvas.spots:
        if standing := [*_signs(canvas, place), *_forces(canvas, forces.get(place, []))]:
            drawn.append(_arranged(canvas, place, standing))
            canvas.marked.add(place)
    return layer("markers", drawn, pointer_events="visiblePainted")


def _signs(canvas: Canvas, place: str) -> Iterator[_Marker]:
    scene = canvas.scene
    for name, places, draw, width in (
        ("capital", frozenset() if canvas.sheet.is_stars else scene.capitals, symbols.capital, 19),
        ("battle", scene.battles, symbols.battle, SIDE),
        ("siege", scene.sieges, symbols.siege, SIDE),
    ):
        if place in places:
            canvas.symbols.add(name)
            yield _Marker(draw(), width, {"class_": name})


def _forces(canvas: Canvas, forces: Sequence[ForceMarker]) -> Iterator[_Marker]:
    """In a still picture, a crowd is shown as one army and one fleet for each power."""
    is_crowd = len(forces) > _IN_A_ROW - 1 and not canvas.sheet.zoomable
    stacks = defaultdict(list)
    for index, force in enumerate(forces):
        stacks[force.power, force.is_fleet, 0 if is_crowd else index].append(force)
    for (power, is_fleet, _), stack in stacks.items():
        kind, name = "fleet" if is_fleet else "army", ", ".join(force.name for force in stack)
        strength = f"{sum(force.strength for force in stack):,}"
        canvas.symbols.add(kind)
        symbol = symbols.force(canvas.colouring.powers[power].colour, strength, is_fleet=is_fleet)
        attributes: dict[str, Value] = {"class_": f"force {kind}", "data_force": name, "data_power": power}
        yield _Marker(tooltip(f"{name} ({power})") + symbol, symbols.force_width(strength), attributes)


def _arranged(canvas: Canvas, place: str, standing: Sequence[_Marker]) -> str:
    """In rows just above the place's spot, or beside it if other markers are in the way."""
    spot, scale = canvas.spots[place], max(canvas.sheet.fineness, 0.75)
    rows = [standing[first : first + _IN_A_ROW] for first in range(0, len(standing), _IN_A_ROW)]
    widths = [scale * sum(marker.width for marker in row) for row in rows]
    width, side = max(widths), scale * SIDE
    height = side * len(rows) if len(standing) > 1 else min(side, width)
    if canvas.sheet.is_stars:
        above, beside = -height / 2 - 10, width / 2 + 10
        offsets = [(0.0, above), (beside, 0), (-beside, 0), (0, -above)]
    else:
        above = -min(height / 2, spot.room / 2)
        offsets = [(0, above), (0, 0), (0, -height / 2), (0, height / 2), (width / 2, 0), (-width / 2, 0)]
    boxes = [Box.around(spot.x, spot.y, width, height, dx, dy) for dx, dy in offsets]
    box = min(boxes, key=canvas.space.least_zoom)
    canvas.space.take(box)
    drawn = []
    for line, (row, row_width) in enumerate(zip(rows, widths, strict=True)):
        x, y = box.left + (width - row_width) / 2, box.top + height * (line + 0.5) / len(rows)
        for marker in row:
            transform = moved(x + scale * marker.width / 2, y, scale)
            drawn.append(tag("g", marker.markup, transform=transform, data_place=place, **marker.attributes))
            x += scale * marker.width
    return pin(spot.x, spot.y, *drawn)
