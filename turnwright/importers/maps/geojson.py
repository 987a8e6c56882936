"""GeoJSON (RFC 7946). Each feature that has an area is a place."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
import numpy as np
import shapely
from shapely import Geometry

from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import first_few
from turnwright.importers.maps import geometry, projection, properties
from turnwright.importers.maps.chart import Area, Chart, check_place_count, check_point_count
from turnwright.importers.maps.documents import Document, part
from turnwright.importers.maps.geometry import Array
from turnwright.importers.maps.naming import terrain_named, valid_name
from turnwright.importers.maps.options import MapOptions

_MISMATCH = 0.005  # of a typical place's width: how far apart two drawings of one edge may be
_WIDEST_GAP = 0.04  # and how far in a file whose overlaps show that it was drawn by hand
_FURTHEST = 1e12
_WITHOUT_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")


class _Geometry(msgspec.Struct):
    type: str
    coordinates: msgspec.Raw = msgspec.Raw(b"[]")
    geometries: list["_Geometry"] = []


class _Feature(msgspec.Struct):
    geometry: _Geometry | None
    properties: dict[str, Any] | tuple[()] | None = None  # PHP writes an empty object as a list


class _Outlined(NamedTuple):
    title: str  # what a message calls the feature
    properties: properties.Properties
    polygons: list[list[Array]]  # each is its outer ring, and then its holes


def read_geojson(document: Document, options: MapOptions) -> Chart:
    features = [_outlined(raw, number) for number, raw in enumerate(_raw_features(document), 1)]
    rings = [ring for feature in features for polygon in feature.polygons for ring in polygon]
    in_degrees = bool(rings) and not options.plain_coordinates and projection.are_degrees(np.vstack(rings))
    shapes = geometry.array_of([_shape(feature, in_degrees) for feature in features])
    has_area = shapely.area(shapes) > 0
    if not has_area.any():
        raise Refusal("no feature has an area: a place is a Polygon or a MultiPolygon")
    left_out = [features[index].title for index in np.flatnonzero(~has_area)]
    features, shapes = [features[index] for index in np.flatnonzero(has_area)], shapes[has_area]
    choice = properties.choose([feature.properties for feature in features], options)

    if in_degrees:
        sheet = projection.from_degrees(shapes, options.wraps)
    else:
        sheet = projection.fitted(shapes, bool(options.wraps))
    size = geometry.typical_size(sheet.shapes)
    tolerance = size * _MISMATCH
    borders = geometry.borders_of(sheet.shapes, tolerance)
    gap = min(geometry.carelessness(sheet.shapes, borders), size * _WIDEST_GAP)
    if gap > tolerance:
        borders |= geometry.borders_across_gaps(sheet.shapes, borders, gap)
    if sheet.wraps:
        borders |= geometry.borders_across_seam(sheet.shapes, sheet.width, tolerance)
    tidy = geometry.tidied(sheet.shapes, tolerance, gap)
    areas = [_area(feature, shape, choice) for feature, shape in zip(features, tidy, strict=True)]
    nameless = [feature.title for feature, area in zip(features, areas, strict=True) if not area.name]
    notes = {"left out for having no area": left_out, "given a number for want of a name": nameless}
    return Chart(
        width=sheet.width,
        height=sheet.height,
        areas=areas,
        borders=borders,
        wraps=sheet.wraps,
        unused_figures=choice.unused_figures,
        warnings=[Problem(f"{note}: {first_few(titles)}") for note, titles in notes.items() if titles],
    )


def _raw_features(document: Document) -> list[msgspec.Raw]:
    if "arcs" in document:
        raise Refusal("this is TopoJSON: convert it to GeoJSON")
    if "features" in document:
        features = part(document["features"], list[msgspec.Raw], "the list of features")
    elif "geometry" in document:
        features = [msgspec.Raw(msgspec.json.encode(document))]
    else:
        raise Refusal(
            "this JSON is not a map: it is neither GeoJSON with 'features' nor Azgaar's \"Full\" JSON"
        )
    check_place_count(len(features))
    # Points are counted by the commas between them, which is far quicker than reading them.
    texts = (bytes(feature).translate(None, b" \t\r\n") for feature in features)
    check_point_count(sum(text.count(b"],[") + 1 for text in texts))
    return features


def _outlined(raw: msgspec.Raw, number: int) -> _Outlined:
    title = f"feature {number}"
    feature = part(raw, _Feature, title)
    own = feature.properties or {}
    if name := valid_name(properties.text_of(own, names.same("name", own))):
        title += f" ({name})"
    polygons = _polygons(feature.geometry, title) if feature.geometry else ()
    return _Outlined(title, own, [[_ring(ring, title) for ring in rings if ring] for rings in polygons])


def _polygons(outline: _Geometry, title: str) -> Iterator[list[list[list[float]]]]:
    where = f"the outline of {title}"
    if outline.type == "Polygon":
        yield part(outline.coordinates, list[list[list[float]]], where)
    elif outline.type == "MultiPolygon":
        yield from part(outline.coordinates, list[list[list[list[float]]]], where)
    elif outline.type == "GeometryCollection":
        for each in outline.geometries:
            yield from _polygons(each, title)
    elif outline.type not in _WITHOUT_AREA:
        raise Refusal(f"{title} has the unknown kind of geometry {names.quoted(valid_name(outline.type))}")


def _ring(positions: list[list[float]], title: str) -> Array:
    if len(positions) < 3:
        raise Refusal(f"{title} has an outline of fewer than three points")
    if min(map(len, positions)) < 2:
        raise Refusal(f"{title} has a point that lacks its x or its y")
    ring = np.array([position[:2] for position in (*positions, positions[0])])
    if np.abs(ring).max() > _FURTHEST:
        raise Refusal(f"{title} has a coordinate too large to be on any map")
    return ring[:-1] if positions[0] == positions[-1] and len(positions) > 3 else ring


def _shape(feature: _Outlined, in_degrees: bool) -> Geometry:
    """Outlines that cross themselves or each other are mended, since real files are full of them."""
    polygons = []
    for rings in filter(None, feature.polygons):
        outer, *holes = [projection.unbroken(ring) for ring in rings] if in_degrees else rings
        if in_degrees:  # a hole goes on the same side of the antimeridian as its polygon
            middle = (outer[:, 0].min() + outer[:, 0].max()) / 2
            holes = [np.add(hole, (360 * round((middle - hole[:, 0].mean()) / 360), 0)) for hole in holes]
        polygons.append(shapely.Polygon(outer, holes))
    shape = shapely.MultiPolygon(polygons)
    return shape if shape.is_valid else geometry.polygons_of(shapely.make_valid(shape, method="structure"))


def _area(feature: _Outlined, shape: Geometry, choice: properties.Choice) -> Area:
    own = feature.properties
    try:
        figures = {figure: properties.figure_of(own, key) for figure, key in choice.figures.items()}
    except Refusal as refusal:
        raise Refusal(f"{feature.title}: {refusal}") from None
    terrain, is_sea = terrain_named(properties.text_of(own, choice.terrain))
    name, owner = properties.text_of(own, choice.name), properties.text_of(own, choice.owner)
    return Area(name, shape, terrain, is_sea, figures, owner)
