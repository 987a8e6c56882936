"""Telling a line of totals from a nation: by its label, or by its figures being the sums of other lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from turnwright.common import names
from turnwright.common.patterns import regex

Verdict = Literal["nation", "perhaps totals", "sums", "labelled"]

_WORD = r"(?:sub-?)?total[es]?|sum|summe|suma|gesamt|razem|итого|всего|σ|averages?|avg|mean|median"
_LABEL = regex(rf"(?:(?:grand|sub|world)[ -]?)?(?:{_WORD}|min(?:imum)?|max(?:imum)?)\.?(?: ?[(:].*)?")
_HINT = regex(rf"\b(?:{_WORD}|world|all|global|overall|combined|everyone|together)\b")
_ENDS_AS_TOTAL = regex(rf".+ \(?(?:{_WORD})\)?:?")
_ROUNDING = Decimal("0.005")  # a file may hold only the 4.2M that its spreadsheet showed
_ROUNDED_FROM = 100_000
_SURE = 3  # additions that must come out right before chance is ruled out


class Series(NamedTuple):
    label: str
    figures: dict[str, Decimal]


def judge(lines: Sequence[Series]) -> Iterator[Verdict]:
    """Totals may sum every line above them, those since the last totals, or those below."""
    above, block = _Sums(), _Sums()
    nations = [line for line in lines[1:] if not is_labelled(line.label)]
    for index, line in enumerate(lines):
        candidates = [above, block] if index else [_Sums(nations)]
        at_an_end = index == 0 or not nations or line is nations[-1]
        verdict = _verdict(line, candidates, at_an_end)
        if verdict in ("sums", "labelled"):
            block = _Sums()
        else:
            above.add(line)
            block.add(line)
        yield verdict


def is_labelled(label: str) -> bool:
    label = names.key(label).strip("*_=- ")
    return bool(_LABEL.fullmatch(label) or _ENDS_AS_TOTAL.fullmatch(label))


class _Sums:
    """For each field, the sum of some lines, and how many of them gave to it."""

    def __init__(self, lines: Sequence[Series] = ()) -> None:
        self.lines = 0
        self.sums: dict[str, Decimal] = {}
        self.terms: Counter[str] = Counter()
        for line in lines:
            self.add(line)

    def add(self, line: Series) -> None:
        self.lines += 1
        for field, value in line.figures.items():
            self.sums[field] = self.sums.get(field, 0) + value
            self.terms[field] += bool(value)

    def evidence(self, line: Series) -> list[int]:
        """For each figure that is a sum, how many additions it took. Empty unless most figures are sums."""
        figures = {field: value for field, value in line.figures.items() if value or self.terms[field]}
        summed = [field for field, value in figures.items() if _is_near(value, self.sums.get(field, 0))]
        averaged = [
            field
            for field, value in figures.items()
            if self.lines
            and field not in summed
            and _is_mean(value, self.sums.get(field, 0) / Decimal(self.lines))
        ]
        if self.lines < 2 or 2 * len(summed) <= len(figures) - len(averaged):
            return []
        return [self.terms[field] - 1 for field in summed if self.terms[field] > 1]


def _verdict(line: Series, candidates: list[_Sums], at_an_end: bool) -> Verdict:
    if is_labelled(line.label):
        return "labelled"
    evidence = max((sums.evidence(line) for sums in candidates), key=sum)
    if not evidence:
        return "nation"
    is_sure = sum(evidence) >= _SURE and (at_an_end or len(evidence) > 1)
    if is_sure or not line.label or _HINT.search(names.key(line.label)):
        return "sums"
    return "perhaps totals" if at_an_end or len(evidence) > 1 else "nation"


def _is_near(value: Decimal, due: Decimal | int) -> bool:
    return value == due or (abs(value) >= _ROUNDED_FROM and abs(value - due) <= abs(value) * _ROUNDING)


def _is_mean(value: Decimal, mean: Decimal) -> bool:
    """Whether the value is the mean, to as many decimals as it is written with."""
    return 2 * abs(value - mean) <= Decimal(1).scaleb(min(0, int(value.as_tuple().exponent)))
