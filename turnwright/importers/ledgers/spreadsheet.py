"""A ledger in a CSV file, or in a tab of a workbook."""

from collections.abc import Iterator

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.columns import find_columns
from turnwright.importers.ledgers.entries import read_entries
from turnwright.importers.ledgers.reading import Reading, Record, Section
from turnwright.importers.ledgers.table import read_table
from turnwright.importers.tables.delimited import read_delimited
from turnwright.importers.tables.grid import Cell, Grid, letters, too_many_cells

_SEPARATORS = "\t;,"  # a table with bars is a post's, and has markup to take off


def read_csv(text: str) -> Reading | None:
    """The file's table, or None if it is not a CSV file."""
    for grid in read_delimited(text, _SEPARATORS):
        records = list(_records(grid))
        if columns := find_columns(records):
            if grid.fault:  # a stray quotation mark is no fault unless the file turns out to be CSV
                raise Refusal(grid.fault)
            # Semicolons are the choice of countries that write decimal commas, so `1,500` is in doubt.
            read_table(records, columns, None if grid.separator == ";" else ".", reading := Reading())
            return reading
    return None


def read_tab(grid: Grid) -> Reading:
    reading = Reading([Section(grid.tab or "", "marked")])
    records = list(_records(grid))
    if columns := find_columns(records):
        read_table(records, columns, ".", reading)
        reading.notes += _hidden(grid)
    elif all(sum(map(bool, cells)) <= 2 for _, cells in records):
        read_entries([(line, ": ".join(filter(None, cells))) for line, cells in records], reading)
    if not any(section.rows for section in reading.sections):
        reading.warnings = [Problem("there is no ledger, so nothing in it is checked")]
    return reading


def _records(grid: Grid) -> Iterator[Record]:
    """The rows, with each cell at its column's index. Merged cells count once, in the first of them."""
    if grid.lines and len(grid.lines) * grid.lines[0][-1].column > limits.CELLS:
        raise too_many_cells()
    for line in grid.lines:
        width = grid.widths[line[0].row] if grid.widths else line[-1].column
        cells = [""] * width
        for cell in line:
            if cell.text:
                cells[cell.column - 1] = _text(cell)
        yield line[0].row, cells


def _text(cell: Cell) -> str:
    """A workbook's 1.125 is a fraction, whichever decimal mark the figures typed as text have."""
    if cell.number is not None and not cell.text.endswith("%") and len(cell.text.partition(".")[2]) == 3:
        return f"{cell.text}0"
    return " ".join(cell.text.split())


def _hidden(grid: Grid) -> Iterator[Problem]:
    """What is hidden is counted, since the balances that show include it."""
    if rows := sorted(position for axis, position in grid.hidden if axis == "row"):
        yield Problem(f"this row is hidden, and all hidden rows ({len(rows):,}) are counted", rows[0])
    for column in sorted(position for axis, position in grid.hidden if axis == "column"):
        yield Problem(f"column {letters(column)} is hidden, and is read like the others")
