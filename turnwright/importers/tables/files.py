"""From the bytes of a file to the grids that it may hold."""

import re
from collections.abc import Iterator

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.importers.ledgers.spreadsheet import declared_separator, rows_of
from turnwright.importers.tables.grid import Content, Grid, lines_of, tidied

_SEPARATORS = "\t;,|"
_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@].*)""")  # two ways to keep a spreadsheet from computing a cell


def read_grids(data: bytes) -> list[Grid]:
    """A workbook's tabs, or a text file as each separator would cut it."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes")
    if data.startswith(b"PK\x03\x04"):
        from turnwright.importers.tables.xlsx import read_tabs  # openpyxl is slow to import

        return read_tabs(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("this is an old Excel file, or one with a password: save it as a plain .xlsx or as CSV")
    declared, text = declared_separator(decode(data))
    return [_cut(text, each) for each in declared or [s for s in _SEPARATORS if s in text] or ","]


def _cut(text: str, separator: str) -> Grid:
    widths: dict[int, int] = {}
    faults = []

    def rows() -> Iterator[tuple[int, list[Content]]]:
        try:
            for line, row in rows_of(text, separator):
                widths[line] = len(row)
                yield line, [(_unguarded(tidied(cell)), None) for cell in row]
        except Refusal as refusal:
            faults.extend(refusal.problems)

    # Only commas between cells show that the decimal mark is a point: tabs and semicolons are used with both.
    mark = "." if separator == "," else None
    return Grid(lines_of(rows()), decimal_mark=mark, widths=widths, fault=next(iter(faults), None))


def _unguarded(text: str) -> str:
    found = _AS_TEXT.fullmatch(text)
    return found[1] or found[2] or "" if found else text
