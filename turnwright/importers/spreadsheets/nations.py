"""The lines under the headings: which are nations, and the sheet that each comes to."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from turnwright.common import limits, names
from turnwright.common.numbers import total
from turnwright.common.problems import Problem, Refusal
from turnwright.common.structs import Path
from turnwright.common.toml_writing import as_key, as_toml
from turnwright.importers.spreadsheets.columns import Column
from turnwright.importers.spreadsheets.fields import NAME, Field
from turnwright.importers.spreadsheets.layout import Layout
from turnwright.importers.spreadsheets.values import is_blank, read_value
from turnwright.importers.tables.figures import decimal_mark
from turnwright.importers.tables.grid import Cell

_TOTALS = re.compile(
    r"(?:(?:grand|sub|world)[ -]?)?(?:totals?|sum|summe|gesamt|average|avg|mean|median)\.?(?: ?[(:].*)?"
)

Secret = Callable[
    [Sequence[str]], str | None
]  # of a field of the sheet: its figure, if only the GM may know it


@dataclass
class Nation:
    name: Cell
    values: dict[Path, Any] = field(default_factory=dict)
    cells: dict[Path, Cell] = field(default_factory=dict)
    secret: Secret = lambda keys: None

    @property
    def sheet(self) -> str:
        """Its sheet as TOML, a line for each cell or list. Its player can read it, so it holds no secret."""
        return "".join(f"{as_key(keys)} = {as_toml(value)}\n" for keys, value, _ in self._open_entries())

    @property
    def secrets(self) -> list[tuple[str, Any, Cell]]:
        """Each figure that only the GM may know, with its path and its cell."""
        return [(path, value, cell) for keys, value, cell in self._entries() if (path := self.secret(keys))]

    def blamed(self, problem: Problem) -> Problem:
        """A fault of the sheet, laid at the cell that it came from."""
        cell = [cell for *_, cell in self._open_entries()][problem.line - 1] if problem.line else self.name
        return cell.problem(problem.message)

    def _open_entries(self) -> list[tuple[Sequence[str], Any, Cell]]:
        return [entry for entry in self._entries() if not self.secret(entry[0])]

    def _entries(self) -> Iterator[tuple[Sequence[str], Any, Cell]]:
        lists: dict[tuple[str, ...], tuple[dict[int, dict[str, Any]], Cell]] = {}
        for path, value in self.values.items():
            keys, cell = [str(part) for part in path], self.cells[path]
            if (at := next((at for at, part in enumerate(path) if isinstance(part, int)), None)) is not None:
                items, _ = lists.setdefault(tuple(keys[:at]), ({}, cell))
                for key in reversed(keys[at + 1 :]):
                    value = {key: value}
                items.setdefault(int(keys[at]), {}).update(value)
            elif isinstance(value, dict):  # other columns may add to the same table
                yield from (([*keys, key], item, cell) for key, item in value.items())
            else:
                yield keys, value, cell
        for table, (items, cell) in lists.items():
            yield table, [items[index] for index in sorted(items)], cell


class Roll:
    """Reads every line, and goes on past each fault."""

    def __init__(self, layout: Layout, columns: list[Column], mark: str | None, secret: Secret) -> None:
        self.nations: list[Nation] = []
        self.passed_over: list[tuple[str, str, str]] = []  # each place, how it begins, and why
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._layout, self._secret = layout, secret
        self._columns = [(column, column.field) for column in columns if column.field]
        self._names = next(column for column, each in self._columns if each.path == NAME)
        numbers = (cell for column, each in self._columns if each.is_number for cell in column.cells)
        texts = (cell.text for cell in numbers if cell.number is None)
        self._mark = mark or decimal_mark(texts, layout.grid.decimal_mark)
        if len(layout.body) > 2 * limits.POWERS:
            raise Refusal(f"a game may have at most {limits.POWERS:,} powers")
        for index, line in enumerate(layout.body):
            if why := self._why_no_nation(index):
                first = next(cell for cell in line if cell.text)
                self.passed_over.append((first.place(layout.grid.axis), names.quoted(first.text), why))
            else:
                self._add(index)
        self.warnings += self._gaps()

    def _cells(self, index: int) -> list[tuple[Field, Cell]]:
        return [
            (each, column.cells[index]) for column, each in self._columns if not is_blank(column.cells[index])
        ]

    def _why_no_nation(self, index: int) -> str:
        name, line = self._names.cells[index], self._layout.body[index]
        others = [(each, cell) for each, cell in self._cells(index) if each.path != NAME]
        figures = [
            (each, cell) for each, cell in others if each.is_number and re.search(r"\d|^[=#]", cell.text)
        ]
        if all(
            names.key(column.cells[index].text) == names.key(column.heading.text)
            for column, _ in self._columns
        ):
            return "it repeats the headings"
        label = name if name.text else next(cell for cell in line if cell.text)
        if _TOTALS.fullmatch(names.key(label.text)) or (
            figures and not name.text and self._are_sums(figures)
        ):
            return "it holds totals"
        if not figures and (is_blank(name) or not re.search(r"\w", name.text)):
            return "it has neither a name nor figures"
        if not others and len(self._columns) > 1:
            self.warnings.append(
                name.problem(f"{names.quoted(name.text)} has nothing beside it, and is left out")
            )
            return "it has nothing but a name"
        return ""

    def _are_sums(self, figures: list[tuple[Field, Cell]]) -> bool:
        try:
            return len(self.nations) > 1 and all(
                read_value(cell, each.shape, self._mark)
                == total(n.values.get(each.path, 0) for n in self.nations)
                for each, cell in figures
            )
        except Refusal:
            return False

    def _add(self, index: int) -> None:
        nation, faults = Nation(self._names.cells[index], secret=self._secret), list(self._uneven(index))
        if is_blank(nation.name):
            faults.append(nation.name.problem("these figures have no nation's name"))
        for each, cell in self._cells(index):
            try:
                value = read_value(cell, each.shape, self._mark)
            except Refusal as refusal:
                faults.append(cell.problem(f"{each}: {refusal}"))
                continue
            nation.values[each.path], nation.cells[each.path] = value, cell
            if isinstance(value, Decimal) and cell.number not in (None, value):
                self.warnings.append(cell.problem(f"{cell.text} is rounded to {value:f}"))
        self.problems += faults
        self.nations += [] if faults else [nation]

    def _gaps(self) -> Iterator[Problem]:
        """A figure that most nations have is likelier forgotten than meant to be left out."""
        for _, each in self._columns:
            lacking = [nation for nation in self.nations if each.path not in nation.values]
            for nation in lacking if each.is_number and 2 * len(lacking) < len(self.nations) else ():
                yield nation.name.problem(f"{nation.values[NAME]} has no {each}, so it takes the usual start")

    def _uneven(self, index: int) -> Iterator[Problem]:
        """In a text file, a separator that is not quoted moves every cell after it."""
        if widths := self._layout.grid.widths:
            width, line = widths[self._names.heading.row], self._layout.body[index]
            if stray := next((cell for cell in line if cell.text and cell.column > width), None):
                yield stray.problem(
                    "it is past the table's edge: put a cell that holds a separator in quotes"
                )
            elif self._layout.grid.axis == "row" and widths[line[0].row] < width:
                self.warnings.append(Problem("this row ends early, so its last cells are empty", line[0].row))
