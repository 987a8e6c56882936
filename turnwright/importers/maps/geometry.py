"""What the readers ask of shapes: that they be sound, which of them meet, and what outlines enclose."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from turnwright.common.problems import Refusal
from turnwright.importers.maps.chart import Pair

Array = NDArray[Any]

_CORNER = 6  # in tolerances: shapes that only touch at a point are near each other for less than this
_SLIP = (
    10  # an overlap is a slip if it is under a tenth of both shapes, and slips are many at a tenth of borders
)
_SAMPLE = 200  # borders whose overlaps are measured
_THIRDS = 4  # a gap is no border if other shapes fill a quarter of it


@contextmanager
def refusing_tangles() -> Iterator[None]:
    """Outlines that defeat the geometry library, even once mended, are the file's fault."""
    try:
        yield
    except shapely.errors.GEOSException as error:
        raise Refusal(f"the map's outlines are too tangled to read ({error})") from None


def array_of(shapes: Sequence[Geometry]) -> Array:
    return np.array(shapes, dtype=object)


def polygons_of(shape: Geometry) -> Geometry:
    """The shape without the stray lines and points that cutting or mending it may leave."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.multipolygons(parts[shapely.area(parts) > 0]) if shape.area else shapely.Polygon()


def typical_size(shapes: Array) -> float:
    """The side of a square that has the median area of the shapes."""
    return float(np.sqrt(np.median(shapely.area(shapes))))


def tidied(shapes: Array, tolerance: float, gap: float = 0) -> Array:
    """The shapes with their slivers closed. An overlap goes to the smaller, so that an enclave is kept."""
    cleaned: Array = shapely.coverage_clean(
        shapes, gap_width=max(tolerance, gap), snapping_distance=tolerance, merge_strategy="min_area"
    )
    vanished = shapely.is_empty(cleaned)
    cleaned[vanished] = shapely.point_on_surface(shapes[vanished])
    return cleaned


def shared_edges(shapes: Array) -> dict[Pair, float]:
    """For each two shapes that have the very same segments, how long those are in all."""
    parts, shape_of_part = shapely.get_parts(shapes, return_index=True)
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    coordinates, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    points = coordinates[:, 0] + 1j * coordinates[:, 1]  # complex numbers sort by x and then by y
    first = np.flatnonzero((ring_of_point[:-1] == ring_of_point[1:]) & (points[:-1] != points[1:]))
    low, high = np.minimum(points[first], points[first + 1]), np.maximum(points[first], points[first + 1])
    order = np.lexsort((high.imag, high.real, low.imag, low.real))
    low, high, owners = low[order], high[order], shape_of_part[part_of_ring[ring_of_point[first[order]]]]
    twins = np.flatnonzero((low[:-1] == low[1:]) & (high[:-1] == high[1:]) & (owners[:-1] != owners[1:]))
    pairs, which = np.unique(owners[twins] * len(shapes) + owners[twins + 1], return_inverse=True)
    lengths = np.bincount(which, np.abs(high[twins] - low[twins]))
    return {divmod(pair, len(shapes)): length for pair, length in zip(pairs.tolist(), lengths, strict=True)}


def borders_of(shapes: Array, tolerance: float) -> set[Pair]:
    """The shapes that share an edge, even if their two drawings of it are up to `tolerance` apart."""
    exact = set(shared_edges(shapes))
    rough = shapely.simplify(shapes, tolerance / 4, preserve_topology=False)
    rough = np.where(shapely.is_empty(rough), shapes, rough)
    near = shapely.STRtree(rough).query(rough, "dwithin", tolerance).T.tolist()
    doubtful = [(one, other) for one, other in near if one < other and (one, other) not in exact]
    return exact | set(_alongside(rough, doubtful, tolerance))


def carelessness(shapes: Array, borders: Collection[Pair]) -> float:
    """How deep the overlaps of neighbours go, if many overlap. Their gaps are then as wide."""
    doubtful = np.array(sorted(set(borders) - shared_edges(shapes).keys()), int).reshape(-1, 2)
    ones, others = shapes[doubtful[:: len(doubtful) // _SAMPLE + 1].T]
    overlaps = shapely.intersection(ones, others)
    areas = shapely.area(overlaps)
    is_slip = (areas > 0) & (areas * _SLIP < np.minimum(shapely.area(ones), shapely.area(others)))
    if not is_slip.any() or is_slip.mean() * len(doubtful) * _SLIP < len(borders):
        return 0
    # A sliver's mean width is twice its area over its outline, and its greatest is about twice that.
    return float(np.quantile(4 * areas[is_slip] / shapely.length(overlaps[is_slip]), 0.75))


def borders_across_gaps(shapes: Array, known: Collection[Pair], gap: float) -> set[Pair]:
    """The other shapes that run alongside each other within `gap`, with no third between them."""
    rough = shapely.simplify(shapes, gap / 4)
    tree = shapely.STRtree(rough)
    near = map(tuple, tree.query(rough, "dwithin", gap).T.tolist())
    doubtful = [(one, other) for one, other in near if one < other and (one, other) not in known]
    found = set()
    for pair in _alongside(rough, doubtful, gap):
        one, other = rough[list(pair)]
        between = one.buffer(gap, quad_segs=2).intersection(other.buffer(gap, quad_segs=2))
        thirds = rough[[each for each in tree.query(between) if each not in pair]]
        if shapely.area(shapely.intersection(thirds, between)).sum() * _THIRDS < between.area:
            found.add(pair)
    return found


def borders_across_seam(shapes: Array, width: float, tolerance: float) -> set[Pair]:
    """The shapes that share an edge when the sheet's left side is laid against its right."""
    left, _, right, _ = shapely.bounds(shapes).T
    western, eastern = np.flatnonzero(left <= tolerance), np.flatnonzero(right >= width - tolerance)
    moved = shapely.transform(shapes[western], lambda points: np.add(points, (width, 0)))
    near = shapely.STRtree(shapes[eastern]).query(moved, "dwithin", tolerance).T.tolist()
    pairs = [(west, len(western) + east) for west, east in near]
    index = [*western.tolist(), *eastern.tolist()]
    found = _alongside(np.concatenate([moved, shapes[eastern]]), pairs, tolerance)
    return {ordered(index[one], index[other]) for one, other in found if index[one] != index[other]}


def ordered(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def _alongside(shapes: Array, pairs: Sequence[Pair], tolerance: float) -> Iterator[Pair]:
    """The pairs in which the smaller's outline follows the larger for longer than it would at a corner."""
    areas, margins = shapely.area(shapes), {}
    for pair in pairs:
        small, large = sorted(pair, key=areas.__getitem__)
        if not areas[small]:
            continue
        if large not in margins:
            margins[large] = shapes[large].buffer(tolerance, quad_segs=2)
        outline = shapes[small].boundary
        if outline.intersection(margins[large]).length > min(_CORNER * tolerance, outline.length * 0.9):
            yield pair


def enclosed(owners: Array, starts: Array, ends: Array, points: Array) -> dict[int, Geometry]:
    """Each owner's shape, from the edges that lead round it. Edges start and end at indexes of `points`.

    As many of an owner's edges leave a point as reach it, so sorting them both ways pairs each with the next.
    """
    following = np.empty(len(owners), np.int64)
    following[np.lexsort((ends, owners))] = np.lexsort((starts, owners))
    after = following.tolist()
    rings: dict[int, list[Geometry]] = {}
    for first in range(len(after)):
        ring, edge = [], first
        while after[edge] >= 0:
            ring.append(edge)
            after[edge], edge = -1, after[edge]
        if len(ring) >= 3:
            rings.setdefault(int(owners[first]), []).append(shapely.polygons(points[starts[ring]]))
    # Mending takes a ring within another for a hole.
    return {
        owner: polygons_of(shapely.make_valid(shapely.multipolygons(own))) for owner, own in rings.items()
    }
