"""A file as it was written, before any arithmetic: what the readers give and the check takes."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Literal, NamedTuple

from turnwright.common.names import plain, quoted
from turnwright.common.numbers import ZERO
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.importers.tables.figures import CURRENCY, UNIT

# How plainly a line is a heading: by its markup, by bold type or a colon, or only by standing alone.
Heading = Literal["marked", "label", "bare"]

Record = tuple[int, list[str]]  # the line on which a table's row begins, and its cells

PURSE = r"(?:balance|treasury|funds|cash|coffers|purse|bank|wallet|savings|reserves?|stockpile)"
PERIOD = r"(?:turn|year|quarter|month|week|day|round|session|season)"
OPENING = (
    rf"(?:opening|starting|start(?: of {PERIOD})?|initial|beginning|previous|prior|old|last {PERIOD}(?:'s)?"
    rf"|(?:balance )?(?:carried|brought) (?:over|forward)|carry-?over)(?: (?:{PURSE}|total|{UNIT}))?"
    rf"|last (?:{PURSE}|total)|{PURSE} \(?(?:before|at start|start|b/f|last {PERIOD})\)?"
)
_CLOSING = rf"(?:final|closing|current|new|ending|end(?: of {PERIOD})?|remaining|unspent|running)"
TOTAL = (
    rf"(?:(?:grand|sub|{_CLOSING}|{UNIT})[ -]?)?(?:totals?|sum|{PURSE})(?: {UNIT})?"
    rf"(?: \(?(?:now|left|after(?: [a-z]+)?|remaining|at end|end|c/f)\)?)?"
    rf"|{_CLOSING} {UNIT}|(?:{UNIT} )?(?:left(?: ?over)?|remaining)"
)
_SUBTOTAL = regex(
    r"(?:sub-?)?total (?:income|revenue|expenses?|expenditures?|costs?|spent|spending|earned|upkeep|in|out)"
    r"|(?:income|revenue|expenses?|costs?) total|net(?: (?:income|change|gain|loss|total|profit))?"
    r"|profit|surplus|deficit",
    re.IGNORECASE,
)
_ROWS_TO_A_BALANCE = 200
_LIKE_A_FIGURE = regex(
    rf"(?<![\w-])[-+]{CURRENCY}?\.?\d|^[-+ :*]*+\d[\d.,]*+[: ]|[(\[][-+ ]*+{CURRENCY}?\d|{CURRENCY} ?\d"
    rf"|\d ?(?:{CURRENCY}|{UNIT}\b)| = -?\d|[^\W\d]: ?\d"
    rf"|\b(?:{OPENING}|{TOTAL}|spent|earned|gained|{UNIT})[ :=,;]++-?\d",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """The figures on a line. A `total` sums up the rows before it, and is no entry.

    An `unsigned` amount may be a gain or a cost.
    """

    line: int
    memo: str
    amount: Decimal | None
    stated: Decimal | None
    total: bool = False
    unsigned: bool = False


@dataclass
class Section:
    """The rows between one heading and the next."""

    name: str
    heading: Heading
    rows: list[Row] = field(default_factory=list)


@dataclass
class Reading:
    """The sections of a file, `warnings` of figures that are in none, and `notes` on how it was read."""

    sections: list[Section] = field(default_factory=lambda: [Section("", "marked")])
    warnings: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    slips: list[Problem] = field(default_factory=list)  # those within one row

    def begin(self, name: str, heading: Heading) -> None:
        """Start a section, unless this is only a remark under a heading that has no rows yet."""
        last = self.sections[-1]
        if heading != "bare" or last.rows or not last.name:
            self.sections.append(Section(name, heading))

    def carried(self) -> Decimal:
        """The balance that the next rows follow on from, as far as the last rows show it."""
        section = self.sections[-1]
        if not section.rows and len(self.sections) > 1 and is_period(section.name):
            section = self.sections[-2]
        moved = ZERO
        for row in islice(reversed(section.rows), _ROWS_TO_A_BALANCE):
            if row.stated is not None:
                return row.stated + moved
            moved += ZERO if row.total else row.amount or ZERO
        return moved

    def pass_over(self, line: int, text: str) -> None:
        if holds_figure(text):
            self.leave_out(line, text, "does not read as an entry")

    def leave_out(self, line: int, text: str, reason: str) -> None:
        self.warnings.append(Problem(f"{quoted(text)} {reason}, so its figures are not counted", line))


def holds_figure(text: str) -> bool:
    """Whether the text holds what looks like an amount or a balance."""
    return bool(re.search(r"\d", text) and _LIKE_A_FIGURE.search(plain(text)))


def is_opening(memo: str) -> bool:
    return bool(re.fullmatch(OPENING, memo, re.IGNORECASE))


def is_total(memo: str) -> bool:
    return bool(re.fullmatch(TOTAL, memo.rstrip(" :"), re.IGNORECASE))


def is_subtotal(memo: str) -> bool:
    return bool(_SUBTOTAL.fullmatch(memo))


def is_period(text: str) -> bool:
    """Whether the text names a stretch of time, as `Turn 3` does."""
    return bool(re.match(rf"{PERIOD}\b(?: ?#?\d|$)|date$", text, re.IGNORECASE))
