"""From the bytes of a file to a map. Its name is not asked what kind it is."""

import gzip
import io
import re
import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.maps import documents
from turnwright.importers.maps.options import MapOptions
from turnwright.maps.draft import MapDraft

if TYPE_CHECKING:
    from turnwright.importers.maps.chart import Chart

_GZIP = b"\x1f\x8b"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)
_KINDS = 'a map is a picture (PNG, JPEG, GIF, BMP or WebP), GeoJSON, or Azgaar\'s "Full" JSON'
_OTHER_FORMATS = {
    rb"[\d.]+\|[^\n]*azgaar": f"this is Azgaar's own .map file: {documents.EXPORT_FULL}",
    rb"(?s).{0,500}<svg": "this is an SVG drawing: save it as PNG, or if it is from Azgaar's generator, "
    + documents.EXPORT_FULL,
    rb"(?s).{0,500}<kml|\0\0\x27\x0a": "this is KML or a shapefile: convert it to GeoJSON",
    rb"PK\x03\x04": f"this is a zip archive: unpack it, since {_KINDS}",
    rb"II\*\0|MM\0\*|8BPS|gimp xcf|%PDF": "this kind of picture cannot be read: save it as PNG",
}


def read_map(data: bytes, options: MapOptions | None = None) -> MapDraft:
    """The map in a file, or a refusal that names the file's fault."""
    options = options or MapOptions()
    data = _unpacked(data)
    # NumPy, SciPy and Shapely are slow to load, and most commands read no map.
    from turnwright.importers.maps import drafting, geometry

    with geometry.refusing_tangles():
        return drafting.drafted(_chart(data, options), options)


def _chart(data: bytes, options: MapOptions) -> "Chart":
    from turnwright.importers.maps import azgaar, geojson
    from turnwright.importers.maps.pictures.reading import read_picture

    if _PICTURE.match(data):
        _refuse_properties(options)
        return read_picture(data, options)
    _refuse_other_formats(data)
    document, doubts = documents.read_document(data, options.encoding)
    if options.names is not None:
        raise Refusal("a names table is for a picture, and this file has its own names")
    if azgaar.is_azgaar(document):
        _refuse_properties(options)
        chart = azgaar.read_azgaar(document, options)
    else:
        chart = geojson.read_geojson(document, options)
    return replace(chart, warnings=[*doubts, *chart.warnings])


def _unpacked(data: bytes) -> bytes:
    if data.startswith(_GZIP) and len(data) <= limits.MAP_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAP_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal("the gzip file is cut short or damaged") from None
    if len(data) > limits.MAP_BYTES:
        message = f"the map is larger than the limit of {limits.MAP_BYTES:,} bytes"
        raise Refusal(Problem(message, code="over_limit"))
    return data


def _refuse_other_formats(data: bytes) -> None:
    start = data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # in any form of Unicode
    if start.startswith(b"{"):
        return
    for pattern, advice in _OTHER_FORMATS.items():
        if re.match(pattern, data[:1000], re.IGNORECASE):
            raise Refusal(advice)
    raise Refusal(f"this is not a map: {_KINDS}" if start else "the file is empty")


def _refuse_properties(options: MapOptions) -> None:
    if options.name_by or options.owner_by or options.terrain_by or options.figures:
        raise Refusal("only GeoJSON has properties to take names, owners, terrain or figures from")
