"""Where the figures stand in one line of a list, such as `+3: Rescued the envoy (14)`."""

import re
from typing import Literal, NamedTuple

from turnwright.common.names import plain
from turnwright.importers.ledgers.reading import OPENING, TOTAL
from turnwright.importers.tables.figures import CURRENCY, UNIT
from turnwright.orders.markup import unbulleted

# An amount leads the line as `+3`, as `- 3` (perhaps a bullet) or as `3`, or else stands within it as `+3`.
Form = Literal["signed", "dashed", "unsigned", "inner"]

_DIGITS = (
    r"(?:[1-9]\d{0,2}(?:(?>(?:,\d{3})+)(?:\.\d++)?|(?>(?:\.\d{3})+)(?:,\d++)?)|\d++(?:[.,]\d++)?|\.\d++)"
)
_NUMBER = rf"(?:{CURRENCY} ?)?{_DIGITS}(?![.,]?\d)(?: ?{CURRENCY})?"
_AMOUNT = rf"{_NUMBER}(?P<unit> ?{UNIT}\b)?(?![\w%/]|[-:]\d| ?->)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    r"[(\[]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?|\d{4}-q?\d\d?"
    rf"|{_MONTH} {_DAY}(?:,? \d{{4}})?|{_DAY} {_MONTH},? \d{{4}})[)\]]?[:,]?(?= )",
    re.IGNORECASE,
)
_LEADING = re.compile(rf"[(\[]?(?P<figure>(?P<sign>[-+]?){_AMOUNT})[)\]]?(?P<colon> ?:)?", re.IGNORECASE)
_INNER = re.compile(
    rf"(?P<pause>[:,;|] ?| - | ?[(\[])?(?<![\w+-])(?P<figure>(?:[-+]|(?<=: )[-+] ){_AMOUNT})[)\]]?", re.I
)
_BALANCE = re.compile(
    r"(?:[(\[] ?(?:(?:total|balance|bal|now|left)\b[.:]? ?|= ?)?|(?P<equals> = ))"
    rf"(?P<figure>(?:- ?|{CURRENCY}-)?{_NUMBER})(?: ?(?!left|remaining|total)(?P<unit>[^\W\d_]++)\.?)?"
    r"(?: (?:left|remaining|total))?(?(equals)| ?[)\]])(?=[ .,;!*|]{0,9}$| (?:-++ |<-|#|//|[(\[]\D))",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    rf"(?P<memo>{OPENING}|{TOTAL})(?: ?[:=] ?| )(?P<figure>[-+]?{_NUMBER})(?: ?{UNIT})?\.?", re.IGNORECASE
)


class Amount(NamedTuple):
    """What may be an amount. It is `set_off` by punctuation or a unit; `memo` is the line without it."""

    figure: str
    form: Form
    set_off: bool
    memo: str


class Shape(NamedTuple):
    """What may be the figures of a line. `memo` is the line without its bullets and balance."""

    memo: str
    amount: Amount | None
    balance: str | None
    unit: str
    bulleted: bool


def shape_of(text: str) -> Shape:
    text = plain(text.replace("− ", "-"))  # a true minus sign is never a bullet
    if summary := _SUMMARY.fullmatch(unbulleted(text)):
        return Shape(summary["memo"], None, summary["figure"], "", bulleted=False)
    balance, unit = None, ""
    if brackets := list(_BALANCE.finditer(text)):
        last = brackets[-1]
        balance, unit = last["figure"], (last["unit"] or "").casefold()
        text = text[: last.start()].rstrip() + text[last.end() :].rstrip(" .,;!*|")
    amount = _amount(text, ends_line=balance is None)
    return Shape(_memo(unbulleted(text)), amount, balance, unit, bulleted=text.startswith("- "))


def _amount(text: str, *, ends_line: bool) -> Amount | None:
    date = ""
    if found := _DATE.match(unbulleted(text)):
        date, text = found[0], found.string[found.end() :]
    body = unbulleted(text)
    bullets = text.removesuffix(body).lstrip()
    if found := _LEADING.match(body):
        sign = found["sign"] or (bullets.rstrip()[-1:] if bullets.rstrip().endswith(("-", "+")) else "")
        form: Form = (
            "unsigned" if not sign else "dashed" if bullets == "- " and not found["sign"] else "signed"
        )
        figure = sign + found["figure"].removeprefix(found["sign"])
        set_off = bool(found["colon"] or found["unit"] or re.search(CURRENCY, figure))
        leading = Amount(figure, form, set_off, _memo(date, body[found.end() :]))
        if form == "signed" or set_off:
            return leading
    else:
        leading = None
    if found := _INNER.search(body):
        before, after = body[: found.start()], body[found.end() :]
        set_off = bool(found["pause"] or found["unit"] or (ends_line and not after))
        if not leading or (set_off and leading.form == "unsigned"):
            return Amount(found["figure"], "inner", set_off, _memo(date, before, after))
    return leading


def _memo(*parts: str) -> str:
    return " ".join(filter(None, (part.strip(" :,;|-") for part in parts)))
