"""The cells of a spreadsheet, each knowing where it stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.tables.figures import is_figure

Axis = Literal["row", "column"]
Content = tuple[str, Decimal | None]  # as it reads, and its value if the file holds it as a number


class Cell(NamedTuple):
    row: int
    column: int
    text: str = ""
    number: Decimal | None = None

    @property
    def is_figure(self) -> bool:
        return self.number is not None or is_figure(self.text)

    def place(self, axis: Axis) -> str:
        return f"row {self.row}" if axis == "row" else f"column {_letters(self.column)}"

    @property
    def address(self) -> str:
        return f"cell {_letters(self.column)}{self.row}"

    def problem(self, message: str) -> Problem:
        return Problem(f"{self.address}: {message}", self.row)


@dataclass(frozen=True)
class Grid:
    """Lines of equal length, none of them empty. They are the file's rows, or once turned its columns."""

    lines: Sequence[Sequence[Cell]]
    tab: str | None = None
    axis: Axis = "row"
    decimal_mark: str | None = None  # the one that this kind of file usually has
    widths: dict[int, int] | None = None  # of a text file: how many cells each row was written with
    fault: Problem | None = None  # why a text file could be read no further with this separator

    @property
    def across(self) -> Axis:
        return "column" if self.axis == "row" else "row"

    def turned(self) -> "Grid":
        lines = [line for line in zip(*self.lines, strict=True) if any(cell.text for cell in line)]
        return replace(self, lines=lines, axis=self.across)


def lines_of(rows: Iterable[tuple[int, Sequence[Content]]]) -> list[list[Cell]]:
    """Numbered rows as lines of equal length, without the rows and columns that are empty."""
    kept: dict[int, dict[int, Content]] = {}
    columns: set[int] = set()
    for number, row in rows:
        if cells := {column: content for column, content in enumerate(row, 1) if content[0]}:
            kept[number] = cells
            columns.update(cells)
            if len(kept) * len(columns) > limits.CELLS:
                raise too_many_cells()
    order = sorted(columns)
    return [[Cell(row, column, *cells.get(column, ())) for column in order] for row, cells in kept.items()]


def too_many_cells() -> Refusal:
    return Refusal(f"the table is larger than the limit of {limits.CELLS:,} cells")


@lru_cache(maxsize=1024)
def tidied(text: str) -> str:
    """A cell's text with its spacing evened out. Line breaks are kept, since they may part a list."""
    lines = (" ".join(line.replace("\u200b", "").split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
