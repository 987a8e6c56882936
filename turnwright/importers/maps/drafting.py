"""From a chart to a draft: outlines are simplified, seas added, and names settled."""

from dataclasses import replace

import numpy as np
import shapely
from shapely import Geometry

from turnwright.common.problems import Problem
from turnwright.common.wording import first_few
from turnwright.importers.maps.chart import Chart, check_place_count, check_point_count
from turnwright.importers.maps.geometry import array_of
from turnwright.importers.maps.naming import distinct_names, owners_named
from turnwright.importers.maps.options import MapOptions
from turnwright.importers.maps.seas import with_sea_zones
from turnwright.maps.artwork import Artwork, Region, Ring
from turnwright.maps.draft import MapDraft
from turnwright.maps.layout import Border, Layout, Place

_DETAIL = 1.5  # a bend is smoothed out if it encloses less than a square of this side


def drafted(chart: Chart, options: MapOptions) -> MapDraft:
    chart = _simplified(chart)
    if options.sea_zones:
        chart = with_sea_zones(chart)
    check_place_count(len(chart.areas))
    areas = chart.areas
    names, renamed = distinct_names(
        [area.name for area in areas], ["Sea" if area.is_sea else "Province" for area in areas]
    )
    power_named, renamed_powers = owners_named([area.owner for area in areas if area.owner])
    owned = [(name, area) for name, area in zip(names, areas, strict=True) if area.owner]
    places = {
        name: Place(area.terrain, area.is_sea, dict(area.figures), (index,))
        for index, (name, area) in enumerate(zip(names, areas, strict=True))
    }
    pairs = sorted(sorted((names[one], names[other])) for one, other in chart.borders)
    layout = Layout(places, tuple(Border(one, other) for one, other in pairs), chart.wraps)
    return MapDraft(
        layout,
        _artwork(chart),
        owners={name: power_named[area.owner] for name, area in owned},
        colours={
            power_named[owner]: colour for owner, colour in chart.colours.items() if owner in power_named
        },
        capitals={power_named[area.owner]: name for name, area in owned if area.is_capital},
        unused_figures=chart.unused_figures,
        warnings=[*chart.warnings, *renamed, *renamed_powers, *_cut_off(layout)],
    )


def _simplified(chart: Chart) -> Chart:
    """All shapes are simplified together, so that those that meet still have the same points."""
    shapes = array_of([*(area.shape for area in chart.areas), chart.wasteland])
    drawn = shapely.area(shapes) > 0
    if drawn.any():
        shapes[drawn] = shapely.coverage_simplify(shapes[drawn], _DETAIL)
    check_point_count(shapely.get_num_coordinates(shapes).sum())
    areas = [replace(area, shape=shape) for area, shape in zip(chart.areas, shapes, strict=False)]
    return replace(chart, areas=areas, wasteland=shapes[-1])


def _artwork(chart: Chart) -> Artwork:
    regions = tuple(_region(area.shape) for area in chart.areas)
    return Artwork(
        chart.width, chart.height, regions, wasteland=_rings(chart.wasteland), painting=chart.painting
    )


def _region(shape: Geometry) -> Region:
    if not shape.area:
        x, y = shapely.get_coordinates(shape)[0]
        return Region((round(x), round(y)))
    parts = shapely.get_parts(shape)
    largest = parts[np.argmax(shapely.area(parts))]
    radius = shapely.maximum_inscribed_circle(largest, np.sqrt(largest.area) / 30)
    x, y = radius.coords[0]
    return Region((round(x), round(y)), int(radius.length), _rings(shape))


def _rings(shape: Geometry) -> tuple[Ring, ...]:
    rings = []
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        points = np.rint(shapely.get_coordinates(ring)).astype(np.int64)
        points = points[:-1][(points[:-1] != points[1:]).any(axis=1)]
        if len(points) >= 3:
            rings.append(tuple(points.ravel().tolist()))
    return tuple(rings)


def _cut_off(layout: Layout) -> list[Problem]:
    alone = [name for name, neighbours in layout.neighbours.items() if not neighbours]
    if not alone or len(layout.places) == 1:
        return []
    return [
        Problem(f"nothing borders {first_few(alone)}: add sea zones, a strait or a border to reach there")
    ]
