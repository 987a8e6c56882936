"""How far apart two points are, on each kind of field, and where a straight move ends."""

from collections.abc import Callable
from itertools import product
from math import ceil, dist, floor, isqrt

from turnwright.battles.events import Point

Distance = Callable[[Point, Point], int]

HEX_DIRECTIONS: tuple[Point, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def squares_apart(a: Point, b: Point) -> int:
    """A diagonal step counts 1."""
    across, along = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > along else along  # twice as fast as `max`, and called very often


def hexes_apart(a: Point, b: Point) -> int:
    """In axial coordinates, where a hex's neighbours lie in the `HEX_DIRECTIONS`."""
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def straight_line(a: Point, b: Point) -> int:
    """As a tape measures it, rounded up, so that it is within a whole limit only if the true length is."""
    square = (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
    return isqrt(square - 1) + 1 if square else 0


def toward(start: Point, goal: Point, most: int, distance: Distance) -> Point:
    """Where a straight move of at most this length ends."""
    whole, most = distance(start, goal), max(most, 0)
    if whole <= most:
        return goal
    x, y = (begin + (end - begin) * most / whole for begin, end in zip(start, goal, strict=True))
    around = (start, *product((floor(x), ceil(x)), (floor(y), ceil(y))))
    reached = (point for point in around if distance(start, point) <= most)
    return min(reached, key=lambda point: (distance(point, goal), dist(point, (x, y))))


def away_from(start: Point, threat: Point, most: int, distance: Distance) -> Point:
    """Where a move of at most this length ends, straight away from a point."""
    dx, dy = (start[0] - threat[0], start[1] - threat[1]) if start != threat else (1, 0)
    return toward(start, (start[0] + dx * most, start[1] + dy * most), most, distance)
