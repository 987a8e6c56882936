"""Sea zones for the water that is in no place, so that ships can sail and islands be reached."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely import Geometry

from turnwright.common import names
from turnwright.importers.maps.chart import Area, Chart
from turnwright.importers.maps.geometry import (
    Array,
    array_of,
    borders_across_seam,
    shared_edges,
    typical_size,
)
from turnwright.importers.maps.naming import valid_name
from turnwright.maps.layout import SEA

_ZONE_WIDTH = 2.5  # in the widths of a typical place
_FEWEST_ZONES, _MOST_ZONES = 4, 1_000
_SAMPLES = 40  # of the water, for each zone
_EVENING_ROUNDS = 8
_SCRAP = 0.25  # of a zone's due area: a smaller piece joins its neighbour
_POND = 0.1  # of a zone's due area: a smaller lake is no place, unless it has a place to reach


def with_sea_zones(chart: Chart) -> Chart:
    shapes = array_of([*(area.shape for area in chart.areas), chart.wasteland])
    sheet = shapely.box(0, 0, chart.width, chart.height)
    water = sheet.difference(shapely.union_all(shapes[shapely.area(shapes) > 0]))
    if water.area < sheet.area / 1000:
        return chart
    wanted = water.area / max(_ZONE_WIDTH * typical_size(shapes[:-1]), 1) ** 2
    count = int(np.clip(wanted, _FEWEST_ZONES, min(_MOST_ZONES, max(24, len(chart.areas) // 2))))
    due = water.area / count
    bodies = _without_scraps(_pieces(water, _centres(water, count), sheet), due * _SCRAP)
    bordering = {index for pair in chart.borders for index in pair}
    islands = shapely.STRtree(shapes[[n for n in range(len(chart.areas)) if n not in bordering]])
    zones = array_of([z for z in bodies if z.area >= due * _POND or len(islands.query(z, "dwithin", 0.01))])

    shapes = _with_points_of(zones, shapes)
    every, first = np.concatenate([shapes[:-1], zones]), len(chart.areas)
    edges = {pair: length for pair, length in shared_edges(every).items() if pair[1] >= first and length > 1}
    borders = chart.borders | set(edges)
    specks = np.flatnonzero(shapely.area(shapes[:-1]) < 1)  # they have no edge to share
    afloat = shapely.STRtree(zones).query(shapes[specks], "dwithin", 1).T.tolist()
    borders |= {(int(specks[speck]), first + zone) for speck, zone in afloat}
    if chart.wraps:
        borders |= {pair for pair in borders_across_seam(every, chart.width, 0.5) if pair[1] >= first}
    areas = [replace(area, shape=shape) for area, shape in zip(chart.areas, shapes, strict=False)]
    areas += [
        Area(name, zone, SEA, True) for name, zone in zip(_names(chart, zones, edges), zones, strict=True)
    ]
    return replace(chart, areas=areas, borders=borders, wasteland=shapes[-1])


def _centres(water: Geometry, count: int) -> Array:
    """Points spread evenly over the water, by Lloyd's algorithm."""
    left, top, right, bottom = water.bounds
    step = np.sqrt(water.area / (count * _SAMPLES))
    step = max(step, np.sqrt((right - left) * (bottom - top)) / 1000)
    x, y = np.meshgrid(np.arange(left + step / 2, right, step), np.arange(top + step / 2, bottom, step))
    shapely.prepare(water)
    samples = np.rint(np.column_stack([x.ravel(), y.ravel()])[shapely.contains_xy(water, x, y).ravel()])
    if len(samples) < count:
        return shapely.get_coordinates(water.point_on_surface())  # type: ignore[no-any-return]
    scattered = np.argsort(np.arange(len(samples), dtype=np.int64) * 2654435761 % 2**32)  # Knuth's hash
    centres = samples[scattered[:count]]
    for _ in range(_EVENING_ROUNDS):
        nearest = KDTree(centres).query(samples)[1]
        sizes = np.bincount(nearest)
        sums = np.column_stack([np.bincount(nearest, samples[:, axis]) for axis in (0, 1)])
        centres = np.unique(sums[sizes > 0] // sizes[sizes > 0, None], axis=0)
    return centres  # type: ignore[no-any-return]


def _pieces(water: Geometry, centres: Array, sheet: Geometry) -> Array:
    """The water, cut halfway between the centres. Land may part one centre's water into several pieces."""
    cuts = shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=sheet.buffer(10), only_edges=True)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union(water.boundary, cuts))))
    wet = faces[shapely.contains(water, shapely.point_on_surface(faces))]
    left, top, _, _ = shapely.bounds(wet).T
    return wet[np.lexsort((left, top))]  # type: ignore[no-any-return]


def _without_scraps(pieces: Array, least: float) -> list[Geometry]:
    """Each small piece joins the one with which it shares most, so a zone is always one body of water."""
    shared: dict[int, dict[int, float]] = defaultdict(dict)
    for (one, other), length in shared_edges(pieces).items():
        shared[one][other] = shared[other][one] = length
    areas = shapely.area(pieces)
    members = {index: [index] for index in range(len(pieces))}
    for scrap in np.argsort(areas, kind="stable").tolist():
        if areas[scrap] >= least or not shared[scrap]:
            continue
        host = max(shared[scrap], key=shared[scrap].__getitem__)
        areas[host] += areas[scrap]
        members[host] += members.pop(scrap)
        for other, length in shared.pop(scrap).items():
            del shared[other][scrap]
            if other != host:
                shared[host][other] = shared[other][host] = shared[host].get(other, 0) + length
    return [shapely.union_all(pieces[indexes]) for indexes in members.values()]


def _with_points_of(zones: Array, shapes: Array) -> Array:
    """The shapes, with a point added wherever the line between two zones meets their coast."""
    wet, dry = (shapely.get_coordinates(each).view(np.complex128).ravel() for each in (zones, shapes))
    new = shapely.points(np.setdiff1d(wet, dry).view(np.float64).reshape(-1, 2))
    shapes = shapes.copy()
    for shape, point in shapely.STRtree(new).query(shapes, "dwithin", 1e-6).T:
        shapes[shape] = shapely.snap(shapes[shape], new[point], 1e-6)
    return shapes


def _names(chart: Chart, zones: Array, edges: dict[tuple[int, int], float]) -> list[str]:
    """A zone is named for the place with the longest coast on it, if no other zone is. The rest are blank."""
    first, chosen = len(chart.areas), [""] * len(zones)
    taken = {names.key(area.name) for area in chart.areas}
    for place, zone in sorted(edges, key=lambda pair: -round(edges[pair])):
        if (
            place < first
            and chart.areas[place].name
            and not (chart.areas[place].is_sea or chosen[zone - first])
        ):
            name = valid_name(f"Sea of {chart.areas[place].name}")
            if names.key(name) not in taken:
                taken.add(names.key(name))
                chosen[zone - first] = name
    return chosen
