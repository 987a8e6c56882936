"""The lines under the headings: which of them are nations, and why each of the others is not."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.spreadsheets import totals
from turnwright.importers.spreadsheets.columns import Column
from turnwright.importers.spreadsheets.fields import NAME, SheetField
from turnwright.importers.spreadsheets.layout import Layout
from turnwright.importers.spreadsheets.nations import Nation, Secret
from turnwright.importers.spreadsheets.values import is_blank, read_unrounded, read_value
from turnwright.importers.tables.figures import decimal_mark
from turnwright.importers.tables.grid import Cell

_FILLED_DOWN = "it has no name, and seems to hold only leftover formulas"


class PassedOver(NamedTuple):
    place: str
    text: str  # how the line begins
    why: str
    name: str | None  # by which it can be kept, if it has one


class Roster:
    """Reads every line, and goes on past each fault. Those named in `keep` are nations whatever they seem."""

    def __init__(
        self,
        layout: Layout,
        columns: list[Column],
        mark: str | None,
        secret: Secret,
        keep: Sequence[str] = (),
    ) -> None:
        self.nations: list[Nation] = []
        self.passed_over: list[PassedOver] = []
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._layout, self._secret = layout, secret
        self._columns = [(column, column.field) for column in columns if column.field]
        self._names = next(column for column, each in self._columns if each.path == NAME)
        numbers = (cell for column, each in self._columns if each.is_number for cell in column.cells)
        texts = (cell.text for cell in numbers if cell.number is None)
        self._mark = mark or decimal_mark(texts, layout.grid.decimal_mark)
        lines = range(len(layout.body))
        if sum(map(self._has_name, lines)) > 2 * limits.POWERS:
            raise Refusal(f"a game may have at most {limits.POWERS:,} powers", code="over_limit")
        known = [cell.text for cell in self._names.filled]
        self._kept = {names.choose(name, known, "nation") for name in keep}
        self._nameless = Counter(self._texts(index) for index in lines if not self._has_name(index))
        reasons = {index: why for index in lines if (why := self._why_no_nation(index))}
        reasons |= self._totals([index for index in lines if index not in reasons])
        for index in lines:
            if why := reasons.get(index) or self._why_hidden(index):
                self._pass_over(index, why, follows_its_like=reasons.get(index - 1) == why == _FILLED_DOWN)
            else:
                self._add(index)
        self.warnings += self._gaps()

    def _cells(self, index: int) -> list[tuple[SheetField, Cell]]:
        return [
            (each, column.cells[index]) for column, each in self._columns if not is_blank(column.cells[index])
        ]

    def _texts(self, index: int) -> tuple[str, ...]:
        return tuple(column.cells[index].text for column, _ in self._columns)

    def _has_name(self, index: int) -> bool:
        """A formula that copies an empty cell gives 0."""
        name = self._names.cells[index]
        return not (is_blank(name) or name.is_error or name.text == "0")

    def _is_kept(self, index: int) -> bool:
        return self._names.cells[index].text in self._kept

    def _first(self, index: int) -> Cell:
        return next((cell for cell in self._layout.body[index] if cell.text), self._names.cells[index])

    def _label(self, index: int) -> str:
        label = self._names.cells[index] if self._has_name(index) else self._first(index)
        return "" if label.is_figure else label.text

    def _figures(self, index: int) -> dict[str, Decimal]:
        figures = {}
        for each, cell in self._cells(index):
            with suppress(Refusal):
                if each.is_number:
                    figures[str(each)] = read_value(cell, each.shape, self._mark)
        return figures

    def _why_no_nation(self, index: int) -> str:
        name = self._names.cells[index]
        others = [(each, cell) for each, cell in self._cells(index) if each.path != NAME]
        figures = [cell for each, cell in others if each.is_number and re.search(r"\d|^[=#]", cell.text)]
        if self._is_kept(index) or totals.is_labelled(self._label(index)):
            return ""
        if all(names.key(c.cells[index].text) == names.key(c.heading.text) for c, _ in self._columns):
            return "it repeats the headings"
        if not figures and not (self._has_name(index) and re.search(r"\w", name.text)):
            return "it has neither a name nor figures"
        if not self._has_name(index):
            is_void = all(c.is_error or c.text[0] == "=" or not re.search("[1-9]", c.text) for c in figures)
            return _FILLED_DOWN if is_void or self._nameless[self._texts(index)] > 1 else ""
        if not others and len(self._columns) > 1:
            self._warn(index, "has nothing beside it, and is left out")
            return "it has nothing but a name"
        return ""

    def _totals(self, indexes: list[int]) -> dict[int, str]:
        """The lines that hold totals. A sum may take hidden lines in or leave them out, so both are tried."""
        verdicts: dict[int, set[totals.Verdict]] = {index: set() for index in indexes}
        lines = {index: totals.Series(self._label(index), self._figures(index)) for index in indexes}
        for tried in {tuple(indexes), tuple(index for index in indexes if not self._is_hidden(index))}:
            for index, verdict in zip(tried, totals.judge([lines[each] for each in tried]), strict=True):
                verdicts[index].add("nation" if self._is_kept(index) else verdict)
        for index, found in verdicts.items():
            if "sums" in found and self._has_name(index):
                self._warn(index, "holds the sums of other nations, and is left out unless you keep it")
            elif "perhaps totals" in found and "sums" not in found:
                self._warn(
                    index, "joins, though its figures are the sums of others: delete it if it is a total"
                )
        return {index: "it holds totals" for index, found in verdicts.items() if found & {"sums", "labelled"}}

    def _is_hidden(self, index: int) -> bool:
        return self._layout.grid.hides(self._names.cells[index], self._layout.grid.axis)

    def _why_hidden(self, index: int) -> str:
        if self._is_kept(index) or not self._is_hidden(index):
            return ""
        self._warn(index, f"is in a hidden {self._layout.grid.axis}, and is left out unless you keep it")
        return "it is hidden"

    def _warn(self, index: int, message: str) -> None:
        name = self._names.cells[index]
        self.warnings.append(name.problem(f"{names.quoted(name.text)} {message}"))

    def _pass_over(self, index: int, why: str, follows_its_like: bool) -> None:
        """Formulas are often filled down for hundreds of lines, which are listed as one."""
        first = self._first(index)
        place = first.place(self._layout.grid.axis)
        if follows_its_like:
            run = self.passed_over[-1]
            self.passed_over[-1] = run._replace(place=f"{run.place.partition(' to ')[0]} to {place}")
        else:
            name = self._names.cells[index].text if self._has_name(index) else None
            self.passed_over.append(PassedOver(place, names.quoted(first.text), why, name))

    def _add(self, index: int) -> None:
        nation, faults = Nation(self._names.cells[index], secret=self._secret), list(self._uneven(index))
        if not (self._has_name(index) or self._is_kept(index)):
            faults.append(nation.name.problem("these figures have no nation's name"))
        for each, cell in self._cells(index):
            try:
                value = read_value(cell, each.shape, self._mark)
            except Refusal as refusal:
                faults.append(cell.problem(f"{each}: {refusal}"))
                continue
            nation.values[each.path], nation.cells[each.path] = value, cell
            if each.is_number and read_unrounded(cell, self._mark) != value:
                self.warnings.append(cell.problem(f"{cell.text} is rounded to {value:f}"))
        self.problems += faults
        self.nations += [] if faults else [nation]

    def _gaps(self) -> Iterator[Problem]:
        """A figure that most nations have is likelier forgotten than meant to be left out."""
        for _, each in self._columns:
            lacking = [nation for nation in self.nations if each.path not in nation.values]
            if each.is_number and 2 * len(lacking) < len(self.nations):
                for nation in lacking:
                    yield nation.name.problem(
                        f"{nation.values[NAME]} has no {each}, so it takes the usual start"
                    )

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
