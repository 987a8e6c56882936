"""A figure as people and spreadsheets write it: with a unit, a decimal comma, or an accountant's brackets."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from turnwright.common.names import plain, quoted
from turnwright.common.numbers import read_number
from turnwright.common.problems import Problem, Refusal

CURRENCY = "[$¢£¤¥\u20a0-\u20bf]"
UNIT = r"(?:e?xp|[acgprs]p|pts?|points?|gold|silver|coins?|credits?|usd|eur|gbp|chf|kr)"

_UNITS = re.compile(rf"{CURRENCY}|(?<![a-z]){UNIT}\b\.?", re.IGNORECASE)
_GROUPING = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
_FIGURE = re.compile(r"'?(?P<sign>[-+]?) *+(?P<digits>\d++(?>(?:[.,]\d++)*)|\.\d++) *+(?P<minus>-?)")
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NOTATIONS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?"),
}


def is_figure(text: str) -> bool:
    return _split(text) is not None


def decimal_mark(figures: Iterable[str], usual: str | None) -> str | None:
    """The decimal mark that these figures show, `usual` if they show none, or None if they show both."""
    possible = [_marks(parts[1]) for parts in map(_split, figures) if parts]
    shown = {marks[0] for marks in possible if len(marks) == 1}
    if len(shown) > 1:
        return None
    return shown.pop() if shown else usual


def read_figure(text: str, mark: str | None, line: int) -> Decimal:
    """The value of a figure. `mark` settles `1,500` and `1.500`, which are refused without it."""
    sign, digits = _split(text) or ("", "")
    if not digits or not (marks := _marks(digits)):
        raise Refusal(Problem(f"{quoted(text)} is not a number: write it as 1500, -4 or 1.5", line))
    if not _EITHER_MARK.fullmatch(digits):
        mark = marks[0]
    elif mark is None:
        whole = re.sub(r"\D", "", digits)
        fix = f"write it as {sign}{whole}, or as {sign}{digits}0 for the fraction"
        raise Refusal(Problem(f"{quoted(text)} could be thousands or a fraction: {fix}", line))
    whole, point, fraction = digits.partition(mark)
    try:
        return read_number(sign + (re.sub(r"\D", "", whole) or "0") + (f".{fraction}" if point else ""))
    except Refusal as refusal:
        raise refusal.at(line=line) from None


@lru_cache(maxsize=8192)
def _split(text: str) -> tuple[str, str] | None:
    """The sign and the digits of a figure."""
    text = _GROUPING.sub("", _UNITS.sub("", plain(text))).strip()
    bracketed = text.startswith("(") and text.endswith(")")
    found = _FIGURE.fullmatch(text[1:-1].strip() if bracketed else text)
    if not found:
        return None
    return found["sign"] or found["minus"] or ("-" if bracketed else ""), found["digits"]


def _marks(digits: str) -> list[str]:
    """The decimal marks with which these digits make a number."""
    return [mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(digits)]
