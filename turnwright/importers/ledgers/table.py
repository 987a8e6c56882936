"""The rows of a table, whether it came from a spreadsheet or a post."""

import re
from decimal import Decimal

from turnwright.common.names import key, plain
from turnwright.common.numbers import total
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.columns import FIGURES, Columns, Record, Role
from turnwright.importers.ledgers.reading import Reading, Row, Section, holds_figure, is_total
from turnwright.importers.tables.figures import CURRENCY, decimal_mark, is_figure, read_figure

_BLANK = re.compile(rf"(?:{CURRENCY}|[- ])*|n/?a|none|null", re.IGNORECASE)


def read_table(records: list[Record], columns: Columns, usual_mark: str | None, reading: Reading) -> None:
    """Add the table's rows. `usual_mark` is the decimal mark to assume where its figures show none."""
    above, body = records[: columns.start], records[columns.start :]
    table = _Table(columns.roles, body, usual_mark, reading)
    for line, cells in above:
        if cells != columns.header:
            table.remark(line, cells)
    for line, cells in body:
        if cells != columns.header:  # which a long table may repeat
            table.read(line, cells)


class _Table:
    def __init__(self, roles: list[Role], body: list[Record], mark: str | None, reading: Reading) -> None:
        self._roles = roles
        self._reading = reading
        self._accounts: dict[str, Section] = {}
        self._account: Section | None = None  # a blank cell under an account's name means the same again
        self._mark = decimal_mark((c for _, cells in body for c in self._under(cells, *FIGURES)), mark)
        # Spending is written as 4 or as -4. Only beside the first kind is the second a refund.
        spent = [self._value(c, n) for n, cells in body for c in self._under(cells, "out") if is_figure(c)]
        self._out_sign = -1 if any(value > 0 for value in spent) else 1

    def remark(self, line: int, cells: list[str]) -> None:
        """A row that is no entry. Text on its own may be the title of the rows under it."""
        filled = [cell for cell in cells if cell]
        if any(map(is_figure, filled)):
            self._reading.leave_out(line, " ".join(filled), "has nothing under an amount or a balance")
        elif len(filled) == 1 and not holds_figure(filled[0]):
            self._reading.begin(filled[0].strip("=#: "), "bare")
        else:
            self._reading.pass_over(line, " ".join(filled))

    def read(self, line: int, cells: list[str]) -> None:
        if any(cells[len(self._roles) :]):
            message = "this row has more cells than the header: put quotes around any cell with a comma in it"
            raise Refusal(Problem(message, line))
        figures = self._under(cells, *FIGURES)
        if not figures or (sum(map(bool, cells)) == 1 and not is_figure(figures[0])):
            self.remark(line, cells)
            return
        sums_up = any(map(is_total, filter(None, cells))) and not self._opens(cells)
        if sums_up:
            cells = ["" if is_total(cell) else cell for cell in cells]
        self._file(self._row(line, cells, sums_up), self._under(cells, "account"))

    def _opens(self, cells: list[str]) -> bool:
        """Whether this is a first row called "Balance", which further down would be a total."""
        return "balance" in map(key, cells) and not self._reading.sections[-1].rows

    def _row(self, line: int, cells: list[str], sums_up: bool) -> Row:
        moves = [self._value(cell, line) for cell in self._under(cells, "amount", "in")]
        moves += [self._value(cell, line) * self._out_sign for cell in self._under(cells, "out")]
        stated = next((self._value(cell, line) for cell in self._under(cells, "balance")), None)
        memo = " ".join(self._under(cells, "memo") or self._under(cells, "other"))
        return Row(line, memo, total(moves) if moves else None, stated, sums_up)

    def _file(self, row: Row, account: list[str]) -> None:
        if account:
            name = account[0].rstrip(".:")
            if key(name) not in self._accounts:
                self._reading.begin(name, "marked")
                self._accounts[key(name)] = self._reading.sections[-1]
            self._account = self._accounts[key(name)]
        elif row.total and len(self._accounts) > 1:
            self._reading.warnings.append(
                Problem("this total names no account, and is not checked", row.line)
            )
            return
        (self._account or self._reading.sections[-1]).rows.append(row)

    def _under(self, cells: list[str], *roles: Role) -> list[str]:
        """The row's filled cells in the columns that have these roles."""
        found = (cell for role, cell in zip(self._roles, cells, strict=False) if role in roles)
        return [cell for cell in found if not _BLANK.fullmatch(plain(cell))]

    def _value(self, cell: str, line: int) -> Decimal:
        return read_figure(cell, self._mark, line)
