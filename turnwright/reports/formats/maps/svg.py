"""A map as SVG: the field above its legend, fit to be a file of its own or to go in a page."""

from collections.abc import Sequence
from zlib import crc32

from turnwright.reports.formats.maps.elements import INK, PAPER, element, literal, placed
from turnwright.reports.formats.maps.field import DIGIT, forces, grid, lay_out, terrain
from turnwright.reports.formats.maps.frame import Frame
from turnwright.reports.formats.maps.legend import legend
from turnwright.reports.formats.maps.roster import Side, Unit, roster
from turnwright.reports.formats.maps.symbols import patterns
from turnwright.reports.formats.strings import one_line
from turnwright.reports.model import Area, Map

_MARGIN = 12
_AXIS_HEIGHT = 32
_LEAST_WIDTH = 470
_WIDEST_TO_SHRINK = 520  # a wider map would be too small to read on a phone, so a page lets it scroll


def map_svg(block: Map) -> str:
    """The map as one `svg` element, which refers to nothing outside itself."""
    sides = roster(block)
    units = [unit for side in sides for unit in side.units]
    frame = Frame.around([square for m in block.markers for square in (m.at, m.came_from) if square])
    field, places = lay_out(frame, units, block.scale.grid)
    areas = [Area(block.ground, frame), *frame.clip(block.areas)]
    kinds = [area.kind for area in areas]
    # The maps of a page share their ids, so only those with the same terrain may have the same.
    definitions, fills = patterns(kinds, prefix=f"terrain-{crc32(ascii(kinds).encode()):x}")

    axis_width = DIGIT * (1 + max(len(str(y)) for y in (frame.y0, frame.y1)))
    width = round(max(_LEAST_WIDTH, axis_width + field.width + 2 * _MARGIN))
    fanned = places != [field.centre(*unit.marker.at) for unit in units]
    keyed = {} if list(fills) == ["open"] else fills
    key = legend(sides, keyed, _notes(one_line(block.scale.note), units, fanned=fanned), width - 2 * _MARGIN)
    key_top = _MARGIN + field.height + _AXIS_HEIGHT
    height = round(key_top + key.height + _MARGIN)

    drawn = [*terrain(field, areas, fills), *grid(field), *forces(field, units, places)]
    return element(
        "svg",
        element("title", "Battle map"),
        element("desc", literal(_description(sides))),
        definitions,
        element("rect", width=width, height=height, class_="paper", fill=PAPER),
        placed(((width + axis_width - field.width) / 2, _MARGIN), *drawn, class_="field"),
        placed((_MARGIN, key_top), key.drawing, class_="legend"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        class_="map" if width <= _WIDEST_TO_SHRINK else "map wide",
        color=INK,
        fill="currentColor",
        font_family="system-ui, sans-serif",
        font_size=13,
    )


def _notes(scale: str, units: Sequence[Unit], *, fanned: bool) -> str:
    notes = {
        scale: bool(scale),
        "Arrows show moves.": any(unit.moved_from for unit in units),
        "Crossed units are out.": any(unit.marker.out for unit in units),
        "A unit tied to a dot stands at the dot.": fanned,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _description(sides: Sequence[Side]) -> str:
    """All that the legend says of the units, since a screen reader takes the map as one image."""
    return " ".join(
        f"{side.name}: " + " ".join(f"{unit.label} {unit.name} {unit.details}." for unit in side.units)
        for side in sides
    )
