"""The rows of a table, whether it came from a spreadsheet or a post."""

import re
from decimal import Decimal

from turnwright.common.names import key, plain, quoted
from turnwright.common.numbers import ZERO, figure, total
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.columns import Columns
from turnwright.importers.ledgers.headers import FIGURES, Role
from turnwright.importers.ledgers.reading import PURSE, Reading, Record, Row, Section, holds_figure, is_total
from turnwright.importers.ledgers.signs import infer_signs, sign_in
from turnwright.importers.tables.figures import CURRENCY, decimal_mark, is_figure, read_figure
from turnwright.importers.tables.grid import letters

_GUESSES = {"in": "an amount to add", "out": "spending", "balance": "the balance"}
_BLANK = regex(rf"(?:{CURRENCY}|[- ])*|n/?a|none|null", re.IGNORECASE)


def read_table(records: list[Record], columns: Columns, usual_mark: str | None, reading: Reading) -> None:
    """Add the table's rows. `usual_mark` is the decimal mark to assume where its figures show none."""
    above, body = records[: columns.start], records[columns.start :]
    table = _Table(columns.roles, body, usual_mark, reading)
    first = len(reading.sections) - 1
    balance, earlier = reading.carried(), len(reading.sections[first].rows)
    for line, cells in above:
        if cells != columns.header:
            table.remark(line, cells)
    for line, cells in body:
        if cells != columns.header:  # which a long table may repeat
            table.read(line, cells)
    for section in reading.sections[first:]:
        section.rows[earlier:] = infer_signs(section.rows[earlier:], balance, reading)
        balance, earlier = ZERO, 0
    _account_for_columns(columns, body, above[-1][0] if columns.header else body[0][0], reading)


def _account_for_columns(columns: Columns, body: list[Record], line: int, reading: Reading) -> None:
    """Name each column of figures that was not counted, or was counted without its header saying how."""
    for index, role in enumerate(columns.roles):
        header = columns.header[index] if columns.header else ""
        name = f"the column {quoted(header)}" if header else f"column {letters(index + 1)}"
        if index in columns.guessed:
            reading.notes.append(Problem(f"{name} is read as {_GUESSES[role]}, as the sums show", line))
        elif (role == "other" or (role == "memo" and not header)) and any(
            is_figure(cell) for _, cells in body for cell in cells[index : index + 1]
        ):
            advice = "to count it, put Income, Spent or Balance in its header"
            reading.warnings.append(Problem(f"{name} holds figures that are not counted: {advice}", line))


class _Table:
    def __init__(self, roles: list[Role], body: list[Record], mark: str | None, reading: Reading) -> None:
        self._roles = roles
        self._reading = reading
        self._accounts: dict[str, Section] = {}
        self._account: Section | None = None  # a blank cell under an account's name means the same again
        self._mark = decimal_mark((c for _, cells in body for c in self._under(cells, *FIGURES)), mark)
        # A column of spending may say 4 or -4. Only if it has positive figures is a -4 a refund.
        amounts = (plain(cell) for _, cells in body for cell in self._under(cells, "amount"))
        self._is_unsigned = "amount" in roles and not any(re.search(r"[-+(]", cell) for cell in amounts)
        self._out_signs = {
            index: -1 if self._has_positive(body, index) else 1
            for index, role in enumerate(roles)
            if role == "out"
        }

    def _has_positive(self, body: list[Record], index: int) -> bool:
        cells = ((line, cell) for line, row in body for cell in row[index : index + 1] if is_figure(cell))
        return any(self._value(cell, line) > 0 for line, cell in cells)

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
        sums_up = any(map(_is_totals_label, cells)) and not self._opens(cells)
        if sums_up:
            cells = ["" if is_total(cell) else cell for cell in cells]
        account, row = self._under(cells, "account"), self._row(line, cells, sums_up)
        if not sums_up:
            for cell in self._under(cells, "opening"):
                self._file(Row(line, "Opening balance", None, self._value(cell, line)), account)
        if row.amount is not None and not sums_up:
            self._check_net(line, cells, row.amount)
        self._file(row, account)

    def _opens(self, cells: list[str]) -> bool:
        """Whether this is a first row called "Balance", which further down would be a total."""
        return "balance" in map(key, cells) and not self._reading.sections[-1].rows

    def _row(self, line: int, cells: list[str], sums_up: bool) -> Row:
        moves = [self._value(cell, line) for cell in self._under(cells, "amount", "in")]
        for index, sign in self._out_signs.items():
            moves += [self._value(cell, line) * sign for cell in cells[index : index + 1] if _is_filled(cell)]
        moves = moves or [self._value(cell, line) for cell in self._under(cells, "net")]
        stated = next((self._value(cell, line) for cell in self._under(cells, "balance")), None)
        others = [cell for cell in self._under(cells, "other") if not is_figure(cell)]
        memo = " ".join(self._under(cells, "memo") + others)
        row = Row(line, memo, total(moves) if moves else None, stated, sums_up)
        if row.amount is None or sums_up or not self._is_unsigned:
            return row
        said = next(filter(None, map(sign_in, others + self._under(cells, "memo"))), None)
        return row._replace(amount=said * row.amount) if said else row._replace(unsigned=True)

    def _check_net(self, line: int, cells: list[str], amount: Decimal) -> None:
        for cell in self._under(cells, "net"):
            if (net := self._value(cell, line)) != amount:
                message = f"the net is written as {figure(net)}, but this row's amounts make {figure(amount)}"
                self._reading.slips.append(Problem(message, line))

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
        return [cell for cell in found if _is_filled(cell)]

    def _value(self, cell: str, line: int) -> Decimal:
        return read_figure(cell, self._mark, line)


def _is_filled(cell: str) -> bool:
    return not _BLANK.fullmatch(plain(cell))


def _is_totals_label(cell: str) -> bool:
    """In a table, `Treasury` or `Savings` alone is as likely to be a memo or an account."""
    return is_total(cell) and (key(cell) == "balance" or not re.fullmatch(PURSE, key(cell)))
