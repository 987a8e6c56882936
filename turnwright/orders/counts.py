"""Counts of batches or units. Players write `80x Name` for either, so what could be both is refused."""

import re
from dataclasses import dataclass, field

from turnwright.common import limits
from turnwright.common.memo import memoized
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.orders.amounts import AFTER, BEFORE, FIGURE, read_whole

_ONE = r"an?|another|a single|an? (?:extra|additional)"
_TWO = r"a (?:pair|couple) of"
_UNITS = r"(?: (?:units?|batch|batches)(?: of)?)?"
COUNT = rf"(?:{_ONE}|{_TWO}|{BEFORE}[x×]?{FIGURE}(?: ?[x×])?){AFTER}{_UNITS}"
TIMES = rf"[x×] ?{FIGURE}"


class UnitsOrBatches(Refusal):
    """A count could be of either."""


@dataclass(frozen=True)
class Count:
    number: int
    in_units: bool = False
    bare: bool = field(default=False, compare=False)  # `3 Lancer` is `3 batches of Lancer`, where it is sound

    def __str__(self) -> str:
        return (
            counted(self.number, "unit") if self.in_units else counted(self.number, "batch", "batches")
        ) + " of"

    def batches(self, size: int, design: str) -> int:
        """How many batches this is, of a design with `size` units in each."""
        whole, rest = divmod(self.number, size)
        if self.in_units and rest:
            choices = " or ".join(figure(size * n) for n in (whole, whole + 1) if n)
            raise Refusal(f"{design} comes in whole batches of {figure(size)}: make it {choices} units")
        if self.bare and size > 1 and not rest:
            choices = f"`{self.number} units of {design}`"
            if self.number <= limits.BATCHES_PER_LINE:
                choices += f" or `{self.number} batches of {design}`"
            raise UnitsOrBatches(
                f"{figure(self.number)} could mean units or batches, as a batch has {figure(size)}: "
                f"write {choices}"
            )
        batches = whole if self.in_units else self.number
        if batches > limits.BATCHES_PER_LINE:
            what = "batches" if size > 1 else "of one thing"
            raise Refusal(f"a line may order at most {limits.BATCHES_PER_LINE:,} {what}", code="over_limit")
        return batches


@memoized
def read_count(text: str) -> Count:
    words = text.casefold()
    if written := re.search(rf"(?<![a-wyz]){FIGURE}", words):
        number = read_whole(written[0])
    else:
        number = 2 if re.match(_TWO, words) else 1
    return Count(number, "unit" in words, not re.search("unit|batch", words))
