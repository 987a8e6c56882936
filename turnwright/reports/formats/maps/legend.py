"""The legend of an SVG map, as rows to stack. SVG cannot wrap text, so its width is estimated."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from turnwright.reports.formats import columns
from turnwright.reports.formats.maps.elements import element, line, placed, text
from turnwright.reports.formats.maps.roster import Side, Unit
from turnwright.reports.formats.maps.symbols import RADIUS, token
from turnwright.reports.formats.strings import one_line

_LINE = 16
_LETTER, _BOLD_LETTER = 7, 8.5
_INDENT = 2 * RADIUS + 8
_UNIT_COLUMN, _TERRAIN_COLUMN = 220, 110


class Row(NamedTuple):
    """Something drawn downward from its origin."""

    drawing: str
    height: float


def legend(sides: Sequence[Side], fills: Mapping[str, str], notes: str, width: float) -> Row:
    """The terrain, notes on how to read the map, and then each side's units."""
    size = width / max(1, width // _TERRAIN_COLUMN)
    rows = [*_abreast([_swatch(kind, fill, size) for kind, fill in fills.items()], size, width)]
    rows.append(_paragraph(notes, width))
    size = width / max(1, width // _UNIT_COLUMN)
    for side in sides:
        rule = Row(line((0, 12), (width, 12), stroke="currentColor", opacity=0.15), 20)
        rows += [rule, _paragraph(side.name, width, bold=True), Row("", 6)]
        rows += _abreast([_entry(unit, size) for unit in side.units], size, width)
    return _stacked(rows)


def _swatch(kind: str, fill: str, width: float) -> Row:
    swatch = element(
        "rect", width=22, height=_LINE, rx=2, fill=fill, stroke="currentColor", stroke_opacity=0.3
    )
    name = _paragraph(one_line(kind), width - 32)
    return Row(swatch + placed((28, 0), name.drawing), max(_LINE, name.height) + 6)


def _entry(unit: Unit, width: float) -> Row:
    room = width - _INDENT - 4
    words = _stacked([_paragraph(unit.name, room, bold=True), _paragraph(unit.details, room)])
    drawing = token(unit, (RADIUS, _LINE)) + placed((_INDENT, 0), words.drawing)
    return Row(drawing, max(2 * _LINE, words.height) + 6)


def _paragraph(words: str, width: float, *, bold: bool = False) -> Row:
    cells = width / (_BOLD_LETTER if bold else _LETTER)
    letters = int(cells * len(words) / max(1, columns.width(words)))  # some characters are twice as wide
    lines = textwrap.wrap(words, max(1, letters), break_on_hyphens=False)
    look: dict[str, float] = {"font_weight": 600} if bold else {"opacity": 0.75}
    drawn = (text(part, (0, index * _LINE + 12.5), **look) for index, part in enumerate(lines))
    return Row("\n".join(drawn), len(lines) * _LINE)


def _abreast(items: Sequence[Row], size: float, width: float) -> Iterator[Row]:
    across = round(width / size)
    for first in range(0, len(items), across):
        row = items[first : first + across]
        drawn = (placed((index * size, 0), item.drawing) for index, item in enumerate(row))
        yield Row("\n".join(drawn), max(item.height for item in row))


def _stacked(rows: Sequence[Row]) -> Row:
    drawn, top = [], 0.0
    for row in rows:
        if row.drawing:
            drawn.append(placed((0, top), row.drawing))
        top += row.height
    return Row("\n".join(drawn), top)
