"""From a file's coordinates, in degrees or in any plain unit, to a sheet."""

import math
from typing import NamedTuple

import numpy as np
import shapely
import shapely.affinity
from shapely import Geometry

from turnwright.importers.maps.geometry import Array, array_of, polygons_of, typical_size

_LEAP = 270  # degrees: a longer step in longitude is a short one across the antimeridian
_WORLD = 330  # degrees: a map that spans more is of the whole world
_WIDE = 180  # degrees: a map that spans more is projected as the world is
_SLACK = 0.01  # degrees by which files overshoot the poles and the antimeridian
_MARGIN = 0.03  # of the sheet's longer side
_PLACE_SIZE = 120  # on the sheet, if its sides allow
_SHORTEST_SIDE, _LONGEST_SIDE = 4_000, 32_000


class Sheet(NamedTuple):
    shapes: Array
    width: int
    height: int
    wraps: bool


def are_degrees(points: Array) -> bool:
    """Longitudes may run from 0 to 360, but only a southern latitude tells those from plain coordinates."""
    (west, south), (east, north) = points.min(axis=0), points.max(axis=0)
    furthest = 360 if south < 0 else 180
    return bool(max(-south, north) <= 90 + _SLACK and west >= -180 - _SLACK and east <= furthest + _SLACK)


def unbroken(ring: Array) -> Array:
    """A ring whose longitudes run on past 180 where they leapt back. One round a pole is closed over it."""
    steps = np.diff(ring[:, 0])
    leaps = (np.abs(steps) > _LEAP) & (np.abs(steps) < 360 - _SLACK)
    if not leaps.any():
        return ring
    along_pole = (np.abs(ring[:-1, 1]) > 90 - _SLACK) & (np.abs(ring[1:, 1]) > 90 - _SLACK)
    turns = np.cumsum(np.where((np.abs(steps) > _LEAP) & ~along_pole, -np.sign(steps), 0))
    ring = np.column_stack([ring[:, 0] + 360 * np.append(0, turns), ring[:, 1]])
    if turns[-1]:
        pole = math.copysign(90, ring[:, 1].mean())
        return np.vstack([ring, (ring[-1, 0], pole), (ring[0, 0], pole)])
    return ring


def from_degrees(shapes: Array, wraps: bool | None) -> Sheet:
    """A world is cut at the antimeridian, and any other map where it has the widest gap."""
    shapes = array_of([_from_meridian(shape, -180) for shape in shapes])
    west, span = _longitudes(shapes)
    is_world = span > _WORLD
    if not is_world:
        shapes = array_of([_from_meridian(shape, west - (360 - span) / 2) for shape in shapes])
    wraps = is_world if wraps is None else wraps
    _, south, _, north = shapely.total_bounds(shapes)
    if span > _WIDE:
        flat = shapely.transform(shapes, _patterson)
    else:
        narrowing = max(round(math.cos(math.radians((south + north) / 2)), 3), 0.2)
        flat = shapely.transform(shapes, lambda points: points * (narrowing, 1))
    return fitted(flat, wraps, (-180, 180) if is_world else None, south < _SLACK - 90, north > 90 - _SLACK)


def fitted(
    shapes: Array,
    wraps: bool,
    sides: tuple[float, float] | None = None,
    has_south_pole: bool = False,
    has_north_pole: bool = False,
) -> Sheet:
    """The shapes scaled to a sheet, with `y` turned downwards, and a margin where there can be sea."""
    left, bottom, right, top = shapely.total_bounds(shapes)
    left, right = sides or (left, right)
    extent = max(right - left, top - bottom)
    side = np.clip(_PLACE_SIZE * extent / (typical_size(shapes) or extent), _SHORTEST_SIDE, _LONGEST_SIDE)
    across = max(round((right - left) * side / extent), 1)
    scale = across / (right - left) if wraps else side / extent
    margin = round(side * _MARGIN)
    inset, above, below = (0 if is_edge else margin for is_edge in (wraps, has_north_pole, has_south_pole))
    placed = shapely.transform(
        shapes, lambda points: (points - (left, top)) * (scale, -scale) + (inset, above)
    )
    for index in np.flatnonzero(~shapely.is_valid(placed)):  # rounding can make two close edges cross
        placed[index] = polygons_of(shapely.make_valid(placed[index], method="structure"))
    return Sheet(placed, across + 2 * inset, max(round((top - bottom) * scale) + above + below, 1), wraps)


def _from_meridian(shape: Geometry, west: float) -> Geometry:
    """The shape, moved by whole turns to lie in the 360 degrees from `west`, and cut if it must be."""
    left, _, right, _ = shape.bounds
    if left >= west - _SLACK and right <= west + 360 + _SLACK:
        return shape
    window = shapely.box(west, -91, west + 360, 91)
    moved = (shapely.affinity.translate(shape, 360 * turns) for turns in (-1, 0, 1, 2))
    return polygons_of(shapely.union_all([window.intersection(shapely.make_valid(each)) for each in moved]))


def _longitudes(shapes: Array) -> tuple[float, float]:
    """Where the shapes begin, east of the widest gap between them, and how many degrees they span."""
    wests, _, easts, _ = shapely.bounds(shapely.get_parts(shapes)).T
    order = np.argsort(wests)
    wests, reached = wests[order], np.maximum.accumulate(easts[order])
    gaps = wests - np.append(reached[-1] - 360, reached[:-1])
    return float(wests[np.argmax(gaps)]), float(360 - gaps.max())


def _patterson(points: Array) -> Array:
    """Patterson's cylindrical projection: its sides meet, and it stretches the poles less than Mercator's."""
    latitude = points[:, 1] * (math.pi / 180)
    square = latitude * latitude
    stretch = 1.0148 + square * square * (0.23185 + square * (-0.14499 + square * 0.02406))
    return np.column_stack([points[:, 0], points[:, 1] * stretch])
