"""The cells of a table, each knowing where it stands."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.tables.figures import is_figure

Axis = Literal["row", "column"]
Content = tuple[str, Decimal | None]  # as it reads, and its value if the file holds it as a number

_ERRORS = {"#div/0!", "#n/a", "#name?", "#null!", "#num!", "#ref!", "#value!", "#error!", "#spill!", "#calc!"}


class Cell(NamedTuple):
    """Positions count from 1. Of merged cells the first has the content, and is the others' `origin`."""

    row: int
    column: int
    text: str = ""
    number: Decimal | None = None
    origin: "Cell | None" = None

    @property
    def is_figure(self) -> bool:
        return self.number is not None or is_figure(self.text)

    @property
    def is_error(self) -> bool:
        """Whether it holds what a failed formula gives. LibreOffice numbers some, as in `Err:502`."""
        return self.text.lower() in _ERRORS or (self.text.startswith("Err:") and self.text[4:].isdigit())

    @property
    def address(self) -> str:
        return f"cell {letters(self.column)}{self.row}"

    def position(self, axis: Axis) -> int:
        return self.row if axis == "row" else self.column

    def place(self, axis: Axis) -> str:
        return f"row {self.row}" if axis == "row" else f"column {letters(self.column)}"

    def problem(self, message: str) -> Problem:
        return Problem(f"{self.address}: {message}", self.row)


@dataclass(frozen=True)
class Grid:
    """Lines of equal length, none of them empty. They are the file's rows, or once turned its columns."""

    lines: Sequence[Sequence[Cell]]
    tab: str | None = None
    axis: Axis = "row"
    hidden: frozenset[tuple[Axis, int]] = frozenset()
    separator: str = ""  # of a text file
    widths: dict[int, int] | None = None  # of a text file: how many cells each row was written with
    fault: Problem | None = None  # why a text file could be read no further with this separator

    @property
    def across(self) -> Axis:
        return "column" if self.axis == "row" else "row"

    @property
    def decimal_mark(self) -> str | None:
        """Only commas between cells show that it is a point: tabs and semicolons are used with both marks."""
        return "." if self.separator == "," else None

    def hides(self, cell: Cell, axis: Axis) -> bool:
        """Whether the cell's row, or its column, is hidden."""
        return (axis, cell.position(axis)) in self.hidden

    def turned(self) -> "Grid":
        lines = [line for line in zip(*self.lines, strict=True) if any(cell.text for cell in line)]
        return replace(self, lines=lines, axis=self.across)


@dataclass
class GridBuilder:
    """Collects what a reader finds, within the limit on cells. Empty rows and columns are not kept."""

    hidden: dict[Axis, list[range]] = field(default_factory=lambda: {"row": [], "column": []})
    merges: list[tuple[range, range]] = field(default_factory=list)  # the rows and the columns of each
    _rows: dict[int, dict[int, Content]] = field(default_factory=dict)
    _columns: set[int] = field(default_factory=set)

    def add_row(self, row: int, contents: Iterable[tuple[int, Content]]) -> None:
        if cells := {column: content for column, content in contents if content[0]}:
            self._rows[row] = cells
            self._columns.update(cells)
            if len(self._rows) * len(self._columns) > limits.CELLS:
                raise too_many_cells()

    def build(self, tab: str | None = None) -> Grid:
        kept: dict[Axis, list[int]] = {"row": sorted(self._rows), "column": sorted(self._columns)}
        origins = self._origins(kept["row"], kept["column"])
        lines = [
            [
                Cell(row, column, *self._rows[row].get(column, ("", None)), origins.get((row, column)))
                for column in kept["column"]
            ]
            for row in kept["row"]
        ]
        hidden = frozenset(
            (axis, position)
            for axis, spans in self.hidden.items()
            for span in spans
            for position in _within(span, kept[axis])
        )
        return Grid(lines, tab, hidden=hidden)

    def _origins(self, rows: list[int], columns: list[int]) -> dict[tuple[int, int], Cell]:
        """Clears each cell that a merge covers, since a spreadsheet shows the first cell in its place."""
        origins: dict[tuple[int, int], Cell] = {}
        for down, across in self.merges:
            content = self._rows.get(down.start, {}).get(across.start, ("", None))
            origin = Cell(down.start, across.start, *content)
            for row, column in product(_within(down, rows), _within(across, columns)):
                if (row, column) in origins:
                    raise Refusal(origin.problem("it is merged with cells that another merge covers"))
                if (row, column) != (origin.row, origin.column):
                    origins[row, column] = origin
                    self._rows[row].pop(column, None)
        return origins


def too_many_cells() -> Refusal:
    return Refusal(f"the table is larger than the limit of {limits.CELLS:,} cells")


def check_tab_count(count: int) -> None:
    if count > limits.TABS:
        raise Refusal(f"the workbook has more than the limit of {limits.TABS} tabs", code="over_limit")


@lru_cache(maxsize=1024)
def tidied(text: str) -> str:
    """A cell's text with its spacing evened out. Line breaks are kept, since they may part a list."""
    lines = (" ".join(line.replace("\u200b", "").split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


def _within(span: range, ordered: list[int]) -> list[int]:
    return ordered[bisect_left(ordered, span.start) : bisect_left(ordered, span.stop)]
