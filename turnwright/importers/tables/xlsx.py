"""The tabs of an xlsx file. openpyxl reads its XML through defusedxml, which refuses entities."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.importers.tables.grid import Content, Grid, lines_of, tidied, too_many_cells

_EMPTY: Content = ("", None)
_MOST_BLANKS = 5_000_000  # a formatted sheet may hold a million empty rows, and gaps cost time to pass


def read_tabs(data: bytes) -> list[Grid]:
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl passes over
            return list(_Reader(data).tabs())
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise Refusal(
            "this is not an xlsx workbook, or it is damaged: save it again as .xlsx or CSV"
        ) from None


def _check_archive(data: bytes) -> None:
    """zipfile unpacks no more of a part than the size that it states, so the stated sizes bound the work."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise Refusal(f"the workbook unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if any(part.filename == "content.xml" for part in parts):
        raise Refusal("this is an OpenDocument file: save it as .xlsx or CSV")


class _Reader:
    """Reads a workbook for its values and for its formulas, to find a formula that was never worked out."""

    def __init__(self, data: bytes) -> None:
        self.data, self.blanks, self.cells = data, 0, 0

    def tabs(self) -> Iterator[Grid]:
        with closing(self._open(values=True)) as values, closing(self._open(values=False)) as formulas:
            if len(values.worksheets) > limits.TABS:
                raise Refusal(f"the workbook has more than the limit of {limits.TABS} tabs")
            for tab, twin in zip(values.worksheets, formulas.worksheets, strict=True):
                if tab.sheet_state == "visible":
                    yield Grid(lines_of(self._rows(tab, twin)), tab.title)

    def _open(self, values: bool) -> Any:
        return load_workbook(io.BytesIO(self.data), read_only=True, data_only=values, keep_links=False)

    def _rows(self, tab: Any, twin: Any) -> Iterator[tuple[int, list[Content]]]:
        for each in (tab, twin):
            each.reset_dimensions()  # programs state them wrongly, and openpyxl would stop there
        for number, (row, written) in enumerate(zip(tab.rows, twin.values, strict=True), 1):
            blanks = written.count(None)
            self.blanks += blanks + 1
            self.cells += len(written) - blanks
            if self.blanks > _MOST_BLANKS or self.cells > limits.CELLS:
                raise too_many_cells()
            if blanks < len(written):
                yield (
                    number,
                    [_EMPTY if w is None else _content(c, w) for c, w in zip(row, written, strict=True)],
                )


def _content(cell: Any, written: object) -> Content:
    match cell.value:
        case None:  # a formula whose result is the empty text has that type, and one never worked out has not
            return (
                _EMPTY if cell.data_type in ("s", "str") else (str(getattr(written, "text", written)), None)
            )
        case bool(flag):
            return ("yes" if flag else "no"), None
        case int(number) | float(number):
            value = Decimal(f"{number:.15g}")  # a spreadsheet shows 15 digits, and the rest is binary noise
            return (f"{value:f}", value) if value.is_finite() else (str(number), None)
        case other:
            return tidied(str(other)), None
