"""A figure as people and spreadsheets write it: `1.500,25 €`, `(30)`, `$4.2M`, `62%` or `3.4E+12`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from turnwright.common import limits
from turnwright.common.names import plain, quoted
from turnwright.common.numbers import read_number, round_half_up
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

CURRENCY = "[$¢£¤¥\u20a0-\u20bf]"
UNIT = r"(?:e?xp|[acgprs]p|pts?|points?|gold|silver|coins?|credits?|usd|eur|gbp|chf|kr)"

_POWERS_OF_TEN = {
    word: power
    for power, words in {
        -2: "% percent",
        3: "k thousand",
        6: "m mn mm mil mio million",
        9: "b bn bil billion",
        12: "t tn tr tril trillion",
        15: "quadrillion",
    }.items()
    for word in words.split()
}
# A small `t` is left out, since it is as likely to mean tons.
SCALE = r"(?:k|thousand|(?:m|b|tr|quadr)illion|m[nm]?|mi[lo]|bn?|bil|(?-i:T)|t[nr]|tril)"

_UNITS = regex(rf"(?:\b(?:us|[acr]|nz))?{CURRENCY}|(?<![a-z]){UNIT}\b\.?", re.IGNORECASE)
_FULL_WIDTH = {code + 0xFEE0: code for code in b"%+,-.0123456789"}
_GROUPING = regex(r"(?<=\d)[\s'](?=\d{3}(?!\d))")
_FIGURE = regex(
    r"'?(?P<sign>[-+]?) *+(?P<digits>\d++(?>(?:[.,]\d++)*)|\.\d++)"
    rf"(?:e(?P<exponent>[-+]?\d\d?)| *+(?P<scale>(?a:%|percent|{SCALE}))\.?)? *+(?P<minus>-?)",
    re.IGNORECASE,
)
_EITHER_MARK = regex(r"[1-9]\d{0,2}[.,]\d{3}")
_NOTATIONS = {  # India groups its digits as 12,34,567
    ".": regex(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d+)?"),
    ",": regex(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?"),
}


class _Parts(NamedTuple):
    sign: str
    digits: str
    power: int  # of ten, by which the digits are scaled


def is_figure(text: str) -> bool:
    return _split(text) is not None


def decimal_mark(figures: Iterable[str], usual: str | None) -> str | None:
    """The decimal mark that these figures show, `usual` if they show none, or None if they show both."""
    possible = [_marks(parts.digits) for parts in map(_split, figures) if parts]
    shown = {marks[0] for marks in possible if len(marks) == 1}
    if len(shown) > 1:
        return None
    return shown.pop() if shown else usual


def parse_figure(text: str, mark: str | None) -> Decimal:
    """Its value, whatever its size. `mark` settles `1,500` and `1.500`, which are refused without it."""
    sign, digits, power = _split(text) or ("", "", 0)
    if not digits or not (marks := _marks(digits)):
        raise Refusal(f"{quoted(text)} is not a number: write it as 1500, -4 or 1.5")
    if not _EITHER_MARK.fullmatch(digits):
        mark = marks[0]
    elif mark is None:
        whole = re.sub(r"\D", "", digits)
        fix = f"write it as {sign}{whole}, or as {sign}{digits}0 for the fraction"
        raise Refusal(f"{quoted(text)} could be thousands or a fraction: {fix}")
    whole, _, fraction = digits.partition(mark)
    whole = re.sub(r"\D", "", whole) or "0"
    return Decimal(f"{sign}{whole}.{fraction}e{power}")


def as_amount(value: Decimal) -> Decimal:
    """A value as a game can hold it: rounded to the most decimals, and refused past the limit."""
    if value.copy_abs() <= limits.AMOUNT:
        value = round_half_up(value, limits.DECIMALS)
    return read_number(f"{value:f}")


def read_figure(text: str, mark: str | None, line: int) -> Decimal:
    try:
        return as_amount(parse_figure(text, mark))
    except Refusal as refusal:
        raise refusal.at(line=line) from None


@lru_cache(maxsize=8192)
def _split(text: str) -> _Parts | None:
    text = _GROUPING.sub("", _UNITS.sub("", plain(text).translate(_FULL_WIDTH))).strip()
    bracketed = text.startswith("(") and text.endswith(")")
    found = _FIGURE.fullmatch(text[1:-1].strip() if bracketed else text)
    if not found:
        return None
    power = _POWERS_OF_TEN[found["scale"].casefold()] if found["scale"] else int(found["exponent"] or 0)
    return _Parts(found["sign"] or found["minus"] or ("-" if bracketed else ""), found["digits"], power)


def _marks(digits: str) -> list[str]:
    """The decimal marks with which these digits make a number."""
    return [mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(digits)]
