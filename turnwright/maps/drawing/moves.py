"""Arrows for the way that each force has come this turn, and the way that it has yet to go."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely.ops import substring

from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.collisions import Box
from turnwright.maps.drawing.markup import layer, tag
from turnwright.maps.drawing.symbols import SIDE, arrow

_SHORT = 25  # how far before its place an arrow ends
_BOW = 0.14  # of a leg's length: arrows curve, so that two between the same places do not hide each other


def moves(canvas: Canvas) -> str:
    drawn = []
    for force in canvas.scene.forces:
        colour = canvas.colouring.powers[force.power].colour
        for kind, way in (("route", (force.place, *force.route)), ("move", (*force.came_by, force.place))):
            if line := _curve(canvas, way):
                canvas.symbols.add(kind)
                canvas.space.take(Box.around(line[-1][0] % canvas.sheet.width, line[-1][1], 12, 12))
                canvas.trails += shapely.get_coordinates(shapely.LineString(line).segmentize(8)).tolist()
                arrows = (arrow(copy, colour, is_planned=kind == "route") for copy in canvas.copies(line))
                drawn.append(tag("g", *arrows, class_=kind, data_force=force.name, data_power=force.power))
    return layer("moves", drawn)


def _curve(canvas: Canvas, way: Sequence[str]) -> list[tuple[float, float]]:
    """A smooth line through the places, which stops short of the markers and names at its ends."""
    stops: list[tuple[float, float]] = []
    for place, _ in groupby(place for place in way if place in canvas.spots):
        x, y, _room = canvas.spots[place]
        stops.append((canvas.towards(stops[-1][0], x) if stops else x, y if canvas.sheet.is_stars else y - 8))
    if len(set(stops)) < 2:
        return []
    points = np.array(stops)
    across = np.diff(points, axis=0)[:, ::-1] * (1, -1)
    bow = _BOW if len(stops) == 2 else 0
    points = np.insert(points, range(1, len(points)), (points[:-1] + points[1:]) / 2 + across * bow, axis=0)
    for _ in range(3):  # Chaikin's corner cutting
        cut = np.stack([points[:-1] * 3 + points[1:], points[:-1] + points[1:] * 3], axis=1) / 4
        points = np.concatenate([points[:1], cut.reshape(-1, 2), points[-1:]])
    line = shapely.LineString(points)
    aside, down = np.subtract(stops[-1], line.interpolate(-_SHORT).coords[0])
    comes_from_above = canvas.sheet.is_stars and down > abs(aside) / 3  # where a star's markers stand
    short_by = min(_SHORT + comes_from_above * SIDE, line.length * 0.45)
    trimmed = substring(line, min(10, line.length * 0.15), line.length - short_by)
    return [(x, y) for x, y in shapely.get_coordinates(trimmed.simplify(0.1)).tolist()]
