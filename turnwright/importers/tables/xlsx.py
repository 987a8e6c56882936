"""The tabs of an xlsx file. openpyxl reads its XML through defusedxml, which refuses entities."""

import io
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from turnwright.common import limits
from turnwright.importers.tables.formats import date_content, flag_content, is_percentage, number_content
from turnwright.importers.tables.grid import (
    Content,
    Grid,
    GridBuilder,
    check_tab_count,
    tidied,
    too_many_cells,
)

_MOST_BLANKS = 5_000_000  # a formatted sheet may hold a million empty rows, and gaps cost time to pass


def read_tabs(data: bytes) -> list[Grid]:
    return list(_Reader(data).tabs())


class _Reader:
    """Reads a workbook for its values and for its formulas, to find a formula that was never worked out."""

    def __init__(self, data: bytes) -> None:
        self.data, self.arguments, self.cells = data, 0, 0

    def tabs(self) -> Iterator[Grid]:
        with closing(self._open(values=True)) as values, closing(self._open(values=False)) as formulas:
            check_tab_count(len(values.worksheets))
            for tab, twin in zip(values.worksheets, formulas.worksheets, strict=True):
                if tab.sheet_state == "visible":
                    builder = GridBuilder()
                    self._read_cells(tab, twin, builder)
                    _read_layout(tab, builder)
                    yield builder.build(tab.title)

    def _open(self, values: bool) -> Any:
        return load_workbook(io.BytesIO(self.data), read_only=True, data_only=values, keep_links=False)

    def _read_cells(self, tab: Any, twin: Any, builder: GridBuilder) -> None:
        for each in (tab, twin):
            each.reset_dimensions()  # programs state them wrongly, and openpyxl would stop there
        for number, (row, written) in enumerate(zip(tab.rows, twin.values, strict=True), 1):
            arguments = written.count(None)
            self.arguments += arguments + 1
            self.cells += len(written) - arguments
            if self.arguments > _MOST_BLANKS or self.cells > limits.CELLS:
                raise too_many_cells()
            if arguments < len(written):
                pairs = zip(row, written, strict=True)
                builder.add_row(number, ((c.column, _content(c, w)) for c, w in pairs if w is not None))


def _read_layout(tab: Any, builder: GridBuilder) -> None:
    """What is hidden or merged, from the tab's own XML.

    openpyxl gives neither in read-only mode, and its other mode makes an object for every cell of a merge,
    which may be billions.
    """
    row = 0
    with tab._get_source() as xml:
        for _, element in iterparse(xml):
            is_hidden = element.get("hidden") in ("1", "true")
            match element.tag.rpartition("}")[2]:
                case "row":
                    row = int(element.get("r", row + 1))
                    if is_hidden:
                        builder.hidden["row"].append(range(row, row + 1))
                    element.clear()
                case "col" if is_hidden:
                    builder.hidden["column"].append(
                        range(int(element.get("min")), int(element.get("max")) + 1)
                    )
                case "mergeCell":
                    left, top, right, bottom = CellRange(element.get("ref")).bounds
                    builder.merges.append((range(top, bottom + 1), range(left, right + 1)))


def _content(cell: Any, written: object) -> Content:
    match cell.value:
        case None if cell.data_type in ("s", "str"):  # a formula whose result is the empty text
            return "", None
        case None:  # a formula that was never worked out
            return str(getattr(written, "text", written)), None
        case bool(flag):
            return flag_content(flag)
        case int(number) | float(number):
            return number_content(number, is_percentage(cell.number_format))
        case datetime() as moment:
            return date_content(moment)
        case other:
            return tidied(str(other)), None
