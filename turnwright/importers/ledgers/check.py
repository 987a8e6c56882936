"""The arithmetic. Each line is held to the balance written before it, so that one slip is reported once."""

from collections.abc import Iterable
from decimal import Decimal

from turnwright.common.numbers import ZERO, exact, figure, signed
from turnwright.common.problems import Problem
from turnwright.importers.ledgers.model import Audit, Entry, Ledger
from turnwright.importers.ledgers.reading import Row, Section, is_opening


def check(section: Section) -> Audit:
    """The audit of one section, which has a ledger if it has any entry."""
    tally = _Tally()
    for row in section.rows:
        tally.take(row)
    if not tally.entries:
        return Audit([], tally.problems, tally.warnings)
    if tally.stated is None:
        message = "this ledger writes no balance, so there is nothing to check it against"
        tally.warnings.append(Problem(message, tally.entries[0].line))
    ledger = Ledger(section.name, tally.entries, tally.stated, exact(tally.balance))
    return Audit([ledger], tally.problems, tally.warnings)


def slips(rows: list[Row]) -> int:
    """How many slips these rows hold, by which two readings of the same lines can be compared."""
    return len(check(Section("", "marked", rows)).problems)


def joined(sections: Iterable[Section]) -> list[Section]:
    """One section a ledger: a line such as "Session 2:" divides none if the balance runs on past it."""
    ledgers: list[Section] = []
    carried = ZERO
    for section in sections:
        if not section.rows:
            continue
        if not ledgers or _starts_afresh(section, carried):
            ledgers.append(Section(section.name, section.heading))
            carried = ZERO
        ledgers[-1].rows += section.rows
        for row in section.rows:
            if not row.total:
                carried = carried + (row.amount or ZERO) if row.stated is None else row.stated
    return ledgers


def _starts_afresh(section: Section, carried: Decimal) -> bool:
    if section.heading == "marked" or is_opening(section.rows[0].memo):
        return True
    start = _start(section.rows)
    if section.heading == "label":
        return not carried or start != carried
    return start == ZERO


def _start(rows: list[Row]) -> Decimal | None:
    """The balance before these rows, going by the first one that they write."""
    moved = ZERO
    for row in rows:
        if row.amount is None or row.total:
            return None
        moved += row.amount
        if row.stated is not None:
            return row.stated - moved
    return None


class _Tally:
    """Follows one ledger down the page."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.stated: Decimal | None = None  # the last balance written
        self.balance = ZERO  # the sum of all amounts
        self._pending = ZERO  # of those since the last balance written
        self._written = ZERO  # of those that were written, and not implied
        self._subtotal = ZERO  # of those written since the last total
        self._column = ZERO  # of the balances, which a spreadsheet's totals row may add up like any column

    @property
    def _expected(self) -> Decimal:
        return (self.stated or ZERO) + self._pending

    def take(self, row: Row) -> None:
        if row.total:
            self._total(row)
        elif row.amount is not None:
            self._entry(row, row.amount)
        elif row.stated is not None:
            self._implied(row, row.stated)

    def _entry(self, row: Row, amount: Decimal) -> None:
        before = self._expected
        if row.stated is not None and row.stated != before + amount:
            working = f"{figure(before)} {'-' if amount < 0 else '+'} {figure(abs(amount))}"
            hint = "" if self.entries else "; if it did not start at 0, add a line for its opening balance"
            self._slip(row, "balance", row.stated, before + amount, f"{working} makes", hint)
        self._written += amount
        self._subtotal += amount
        self._record(Entry(row.line, row.memo, amount, row.stated, implied=False))

    def _implied(self, row: Row, stated: Decimal) -> None:
        amount = exact(stated - self._expected)
        if self.entries:
            working = f"from {figure(self._expected)} to {figure(stated)} implies {signed(amount)}"
        else:
            working = f"{figure(stated)} is taken as the opening balance"
        self.warnings.append(Problem(f"no amount is written: {working}", row.line))
        self._record(Entry(row.line, row.memo, amount, stated, implied=True))

    def _record(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.balance += entry.amount
        self._pending += entry.amount
        if entry.stated is not None:
            self.stated, self._pending = entry.stated, ZERO
            self._column += entry.stated

    def _total(self, row: Row) -> None:
        """A total may follow the written balances or the true sum: an earlier slip is not found again."""
        if not self.entries:
            self.warnings.append(Problem("this total has no entries above it, and is not checked", row.line))
            return
        if row.amount is not None and row.stated == self._column != self._expected:
            row = row._replace(stated=None)
        if row.amount not in (None, self._expected, self.balance, self._written, self._subtotal):
            self._slip(row, "total", row.amount or ZERO, self._written, "the amounts above make")
        elif row.stated is not None and row.stated not in (self._expected, self.balance):
            self._slip(row, "balance", row.stated, self._expected, "the entries above leave")
        if row.stated is not None:
            self.stated, self._pending = row.stated, ZERO
        self._subtotal = ZERO

    def _slip(self, row: Row, what: str, written: Decimal, due: Decimal, why: str, hint: str = "") -> None:
        off = f"{figure(abs(written - due))} too {'high' if written > due else 'low'}"
        message = f"the {what} is written as {figure(written)}, but {why} {figure(due)}: it is {off}{hint}"
        self.problems.append(Problem(message, row.line))
