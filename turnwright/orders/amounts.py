"""Numbers as they are written in an order: `1,500`, `1.5k`, `fifteen hundred`, `another fifty`."""

import re
from decimal import Decimal

from turnwright.common import names
from turnwright.common.memo import memoized
from turnwright.common.numbers import exact, read_amount
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

_BELOW_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_BELOW_TWENTY)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_GROUPS = {"dozen": 12, "hundred": 100}
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 10**3}
_MULTIPLES = {"k": 10**3, "m": 10**6, "bn": 10**9} | _GROUPS | _SCALES

_DIGITS = r"[-+−–]?\d[\d,.]*+"
_WORD = rf"(?:{'|'.join([*_VALUES, *_GROUPS, *_SCALES])})\b"
_LARGE = "|".join([*_GROUPS, *_SCALES])
_IN_WORDS = rf"(?:a (?={_LARGE}))?{_WORD}(?:(?:[ -]| and ){_WORD}){{0,15}}"
_SCALED = regex(rf"({_DIGITS}) ?({'|'.join(_MULTIPLES)})")
_IN_THOUSANDS = regex(r"[-+]?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,6})?")

FIGURE = rf"(?:{_DIGITS}(?:%|(?:k|m|bn| (?:{_LARGE}))\b)?|{_IN_WORDS})"
BEFORE = r"(?:another |an? (?:extra|additional|further) )?"
AFTER = r"(?: (?:more|extra|additional|new))?(?: of (?:my|our))?"
AMOUNT = rf"{BEFORE}{FIGURE}{AFTER}"

_PADDED = regex(rf"{BEFORE}(.*?){AFTER}")


@memoized
def read_whole(text: str) -> int:
    """A whole number above 0, from any text that fits `AMOUNT`."""
    padded = _PADDED.fullmatch(names.key(text))
    return read_amount(in_digits(padded[1] if padded else text))


@memoized
def in_digits(text: str) -> str:
    """A number without its words or its suffix. Any other text is given back as it is."""
    words = names.key(text)
    if scaled := _SCALED.fullmatch(words):
        if not _IN_THOUSANDS.fullmatch(scaled[1]) or re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", scaled[1]):
            raise _unclear(text)
        return f"{exact(Decimal(scaled[1].replace(',', '')) * _MULTIPLES[scaled[2]]):f}"
    if not re.fullmatch(_IN_WORDS, words):
        return text
    spoken = ["one" if word == "a" else word for word in re.split("[ -]", words)]
    if (value := _value(spoken if spoken[0] in _VALUES else ["one", *spoken])) is None:
        raise _unclear(text)
    return str(value)


def _value(words: list[str]) -> int | None:
    """None if the words make no one number, as with `two three` or `five and ten`."""
    for word, size in (_SCALES | _GROUPS).items():
        if word in words:
            at = words.index(word)
            rest = words[at + 2 :] if words[at + 1 : at + 2] == ["and"] else words[at + 1 :]
            times, more = _value(words[:at]), _value(rest) if rest else 0
            return None if not times or more is None or more >= size else times * size + more
    match [_VALUES.get(word) for word in words]:
        case [int(value)]:
            return value
        case [int(tens), int(ones)] if tens >= 20 and 0 < ones < 10:
            return tens + ones
    return None


def _unclear(text: str) -> Refusal:
    return Refusal(f"{names.quoted(text)} is no clear number: write it in full, as in 1,500")
