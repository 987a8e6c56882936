"""A file as it was written, before any arithmetic: what the readers give and the check takes."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from turnwright.common.names import plain, quoted
from turnwright.common.problems import Problem
from turnwright.importers.tables.figures import CURRENCY, UNIT

# How plainly a line is a heading: by its markup, by bold type or a colon, or only by standing alone.
Heading = Literal["marked", "label", "bare"]

OPENING = (
    r"(?:opening|starting|start|initial|beginning|previous|(?:balance )?(?:carried|brought) (?:over|forward))"
    rf"(?: (?:balance|total|{UNIT}))?"
)
TOTAL = (
    rf"(?:(?:grand|sub|final|closing|current|{UNIT})[ -]?)?(?:totals?|sum|balance)(?: {UNIT})?"
    rf"|(?:current|remaining|unspent) {UNIT}"
)
_LIKE_A_FIGURE = re.compile(
    rf"(?<![\w-])[-+]{CURRENCY}?\.?\d|^[-+ :*]*+\d[\d.,]*+[: ]|[(\[][-+ ]*+{CURRENCY}?\d|{CURRENCY} ?\d"
    rf"|\d ?(?:{CURRENCY}|{UNIT}\b)| = -?\d"
    rf"|\b(?:{OPENING}|{TOTAL}|spent|earned|gained|{UNIT})[ :=]++-?\d",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """The figures on a line. A `total` sums up the rows before it, and is no entry."""

    line: int
    memo: str
    amount: Decimal | None
    stated: Decimal | None
    total: bool = False


@dataclass
class Section:
    """The rows between one heading and the next."""

    name: str
    heading: Heading
    rows: list[Row] = field(default_factory=list)


@dataclass
class Reading:
    """The sections of a file, and a warning for each line with figures that is in none of them."""

    sections: list[Section] = field(default_factory=lambda: [Section("", "marked")])
    warnings: list[Problem] = field(default_factory=list)

    def begin(self, name: str, heading: Heading) -> None:
        """Start a section, unless this is only a remark under a heading that has no rows yet."""
        last = self.sections[-1]
        if heading != "bare" or last.rows or not last.name:
            self.sections.append(Section(name, heading))

    def add(self, row: Row) -> None:
        self.sections[-1].rows.append(row)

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
