"""The arithmetic. Each line is held to the balance written before it, so that one slip is reported once."""

from collections.abc import Iterable
from decimal import Decimal

from turnwright.common import limits
from turnwright.common.numbers import ZERO, exact, figure, signed
from turnwright.common.problems import Problem
from turnwright.importers.ledgers.model import Audit, Ledger, Transaction
from turnwright.importers.ledgers.reading import Row, Section, is_opening, is_period, is_subtotal

_ROUNDING = Decimal(2).scaleb(-limits.DECIMALS)  # what rounding each figure of a line can add up to


def check(section: Section) -> Audit:
    """The audit of one section, which has a ledger if it has any entry."""
    tally = _Tally()
    for row in section.rows:
        tally.take(row)
    if not tally.entries:
        return Audit([], tally.problems, tally.warnings, complete=not tally.warnings)
    tally.close()
    ledger = Ledger(section.name, tally.entries, tally.stated, exact(tally.balance), tally.checked)
    return Audit([ledger], tally.problems, tally.warnings, tally.complete)


def slips(rows: list[Row]) -> int:
    """How many slips these rows hold, by which two readings of the same lines can be compared."""
    return len(check(Section("", "marked", rows)).problems)


def joined(sections: Iterable[Section]) -> list[Section]:
    """One section a ledger: a line such as "Session 2:" divides none if the balance runs on past it."""
    ledgers: list[Section] = []
    carried = ZERO
    title = None  # a heading that has no rows before the next heading
    for section in sections:
        if not section.rows:
            title = section if section.name and section.heading == "marked" else title
            continue
        head = title if title and is_period(section.name) else section
        title = None
        if not ledgers or head is not section or _starts_afresh(section, carried):
            ledgers.append(Section(head.name, head.heading))
            carried = ZERO
        ledgers[-1].rows += section.rows
        for row in section.rows:
            if not row.total:
                carried = carried + (row.amount or ZERO) if row.stated is None else row.stated
    return ledgers


def _starts_afresh(section: Section, carried: Decimal) -> bool:
    start = _start(section.rows)
    if is_period(section.name):
        return start == ZERO != carried
    if section.heading == "marked" or is_opening(section.rows[0].memo):
        return True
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
        self.entries: list[Transaction] = []
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.stated: Decimal | None = None  # the last balance written
        self.balance = ZERO  # the sum of all amounts
        self.checked = 0
        self.complete = True
        self._pending = ZERO  # of those since the last balance written
        self._gains = ZERO  # of the gains among those
        self._unchecked_from: int | None = None  # the line of the first entry that nothing has checked yet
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
        elif self.entries and is_opening(row.memo):
            self._total(row)
        elif row.stated is not None:
            self._implied(row, row.stated)

    def close(self) -> None:
        if self.stated is None and not self.checked:
            message = "this ledger writes no balance, so there is nothing to check it against"
            self._not_checked(message, self.entries[0].line)
        elif self._unchecked_from:
            self._not_checked(
                "no balance follows, so entries from here on are not checked", self._unchecked_from
            )
        self.complete &= self.checked > 0

    def _entry(self, row: Row, amount: Decimal) -> None:
        before = self._expected
        if row.stated is not None and not _is_among(row.stated, before + amount):
            working = f"{figure(before)} {'-' if amount < 0 else '+'} {figure(abs(amount))}"
            hint = "" if self.entries else "; if it did not start at 0, add a line for its opening balance"
            self._slip(row, "balance", row.stated, before + amount, f"{working} makes", hint)
        self.checked += row.stated is not None
        self._written += amount
        self._subtotal += amount
        self._record(Transaction(row.line, row.memo, amount, row.stated, implied=False))

    def _implied(self, row: Row, stated: Decimal) -> None:
        amount = exact(stated - self._expected)
        if self.entries:
            working = f"from {figure(self._expected)} to {figure(stated)} implies {signed(amount)}"
            self.complete = False
        else:
            working = f"{figure(stated)} is taken as the opening balance"
        self.warnings.append(Problem(f"no amount is written: {working}", row.line))
        self._record(Transaction(row.line, row.memo, amount, stated, implied=True))

    def _record(self, entry: Transaction) -> None:
        self.entries.append(entry)
        self.balance += entry.amount
        self._pending += entry.amount
        self._gains += max(entry.amount, ZERO)
        self._unchecked_from = self._unchecked_from or entry.line
        if entry.stated is not None:
            self._carry(entry.stated)
            self._column += entry.stated

    def _carry(self, stated: Decimal) -> None:
        self.stated, self._pending, self._gains, self._unchecked_from = stated, ZERO, ZERO, None

    def _total(self, row: Row) -> None:
        """A total is right if it fits the written balances or the true sum, so no slip is reported twice."""
        if not self.entries:
            self._not_checked("this total has no entries above it, and is not checked", row.line)
            return
        self.checked += 1
        if row.amount is not None and row.stated == self._column != self._expected:
            row = row._replace(stated=None)
        sums = (self._expected, self.balance, self._written, self._subtotal)
        if row.amount is not None and is_subtotal(row.memo):
            self._check_subtotal(row, row.amount)
        elif row.amount is not None and not _is_among(row.amount, *sums):
            self._slip(row, "total", row.amount, self._written, "the amounts above make")
        elif row.stated is not None and not _is_among(row.stated, self._expected, self.balance):
            self._slip(row, "balance", row.stated, self._expected, "the entries above leave")
        if row.stated is not None:
            self._carry(row.stated)
        self._subtotal, self._unchecked_from = ZERO, None

    def _check_subtotal(self, row: Row, amount: Decimal) -> None:
        """It may sum the gains, the costs or both, and costs are often summed without their sign."""
        due = abs(self._subtotal or self._pending)
        if not _is_among(abs(amount), due, abs(self._pending), self._gains, self._gains - self._pending):
            self._slip(row, "total", abs(amount), due, "the amounts above make")

    def _not_checked(self, message: str, line: int) -> None:
        self.warnings.append(Problem(message, line))
        self.complete = False

    def _slip(self, row: Row, what: str, written: Decimal, due: Decimal, why: str, hint: str = "") -> None:
        off = f"{figure(abs(written - due))} too {'high' if written > due else 'low'}"
        message = f"the {what} is written as {figure(written)}, but {why} {figure(due)}: it is {off}{hint}"
        self.problems.append(Problem(message, row.line))


def _is_among(written: Decimal, *due: Decimal) -> bool:
    return any(abs(written - each) <= _ROUNDING for each in due)
