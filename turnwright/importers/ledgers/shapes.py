"""Where the figures stand in one line of a list, such as `+3: Rescued the envoy (14)`."""

import re
from typing import Literal, NamedTuple

from turnwright.common.names import plain
from turnwright.common.patterns import regex
from turnwright.importers.ledgers.reading import OPENING, PURSE, TOTAL, is_period
from turnwright.importers.ledgers.signs import COSTS, GAINS
from turnwright.importers.tables.figures import CURRENCY, SCALE, UNIT
from turnwright.orders.markup import unbulleted

# An amount leads the line as `+3`, as `- 3` (perhaps a bullet) or as `3`, or else stands within it as `+3`.
# A `labelled` one follows what it is for, as in `Taxes: 120` or `Spent 30 on the feast`.
Form = Literal["signed", "dashed", "unsigned", "inner", "labelled"]

_DIGITS = (
    r"(?:[1-9]\d{0,2}(?:(?>(?:,\d{3})+)(?:\.\d++)?|(?>(?:\.\d{3})+)(?:,\d++)?)|\d++(?:[.,]\d++)?|\.\d++)"
)
_NUMBER = rf"(?:{CURRENCY} ?)?{_DIGITS}(?![.,]?\d)(?:(?: (?=\w{{7}}))?{SCALE}\b)?(?: ?{CURRENCY})?"
_AMOUNT = rf"{_NUMBER}(?P<unit> ?{UNIT}\b)?(?![\w%/]|[-:]\d| ?->)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = regex(
    r"[(\[]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?|\d{4}-q?\d\d?"
    rf"|{_MONTH} {_DAY}(?:,? \d{{4}})?|{_DAY} {_MONTH},? \d{{4}})[)\]]?[:,]?(?= )",
    re.IGNORECASE,
)
_LEADING = regex(rf"[(\[]?(?P<figure>(?P<sign>[-+]?){_AMOUNT})[)\]]?(?P<colon> ?:)?", re.IGNORECASE)
_INNER = regex(
    rf"(?P<pause>[:,;|] ?| - | ?[(\[])?(?<![\w+-])(?P<figure>(?:[-+]|(?<=: )[-+] ){_AMOUNT})[)\]]?", re.I
)
_BALANCE = regex(
    r"(?:[(\[] ?(?:(?:total|balance|bal|now|left)\b[.:]? ?|= ?)?|(?P<equals> = ))"
    rf"(?P<figure>(?:- ?|{CURRENCY}-)?{_NUMBER})(?: ?(?!left|remaining|total)(?P<unit>[^\W\d_]++)\.?)?"
    r"(?: (?:left|remaining|total))?(?(equals)| ?[)\]])(?=[ .,;!*|]{0,9}$| (?:-++ |<-|#|//|[(\[]\D))",
    re.IGNORECASE,
)
_LEAD = (
    rf"(?:(?:new|my|our|the|current|running|closing) )?(?:{PURSE}|bal\.?|total|remaining|left)"
    r"(?: (?:is|now|stands|at|of)){0,3}|leaving(?: me| us)?(?: with)?|(?:which |that )?leaves(?: me| us)?"
    r"|(?:i|we) (?:now )?have|now(?: at| have)?|down to|up to"
)
_BALANCE_IN_WORDS = regex(
    rf"(?:(?<![\w-])(?P<lead>{_LEAD})(?: ?[:=] ?| )|(?P<arrow>(?<!\d) (?:[-=]>|→) ?)|(?<=[,;.] ))"
    rf"(?P<figure>-?{_NUMBER})(?: ?{UNIT}\b)?(?P<tail> (?:left|remaining|remains?|in total|total))?"
    r"[ .!]{0,3}$",
    re.IGNORECASE,
)
_LABELLED = regex(
    rf"(?P<label>[^:=]*?[^\W\d][^:=]*?)(?P<colon> ?[:=] ?|(?<!\d)[,;]| - | ?\.{{3,}}+ ?| (?:for )?)"
    rf"(?P<figure>{_AMOUNT})"
    r"(?P<after> \([^()]*\)| (?:for|from|on|to) .*)?\.?",
    re.IGNORECASE,
)
_AFTER_A_VERB = regex(
    rf"(?P<label>(?:i |we )?(?:{GAINS}|{COSTS}))(?P<colon>:? )(?P<figure>{_AMOUNT})"
    r"(?P<after>(?(unit).*|(?: (?:for|from|on|to|in|at) .*)?))\.?",
    re.IGNORECASE,
)
_CLAUSE = regex(rf"[^\W\d][\w ']{{0,40}}(?:: ?[-+]?| [-+]){_NUMBER}(?: ?{UNIT})?\.?", re.IGNORECASE)
_LONGEST_LABELLED = 200
_SUMMARY = regex(
    rf"(?P<memo>{OPENING}|{TOTAL}|{UNIT}(?=: ?\d))(?: ?[:=,;] ?| )(?P<figure>[-+]?{_NUMBER})(?: ?{UNIT})?\.?",
    re.IGNORECASE,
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


def clauses_of(text: str) -> list[str]:
    """`Turn 2: Income: 120, Upkeep: 30` holds two entries. Any other line is one clause."""
    body = re.sub(r"^\w+ \d+ ?[:.-] ", "", unbulleted(plain(text)))
    clauses = re.split(r" ?[,;|.] ", body)
    return clauses if len(clauses) > 1 and all(map(_CLAUSE.fullmatch, clauses)) else [text]


def shape_of(text: str) -> Shape:
    text = plain(text.replace("− ", "-"))  # a true minus sign is never a bullet
    summary = _SUMMARY.fullmatch(unbulleted(text))
    if summary and not _is_transfer(summary["memo"], summary["figure"]):
        return Shape(summary["memo"], None, summary["figure"], "", bulleted=False)
    balance, unit = None, ""
    if brackets := list(_BALANCE.finditer(text)):
        last = brackets[-1]
        balance, unit = last["figure"], (last["unit"] or "").casefold()
        text = text[: last.start()].rstrip() + text[last.end() :].rstrip(" .,;!*|")
    elif worded := _balance_in_words(text):
        balance, text = worded["figure"], text[: worded.start()].rstrip(" .,;:|-")
    amount = _amount(text, ends_line=balance is None)
    return Shape(_memo(unbulleted(text)), amount, balance, unit, bulleted=text.startswith("- "))


def _is_transfer(memo: str, figure: str) -> bool:
    """`Savings: +20` is an entry, though `Savings: 20` is a balance."""
    return figure.startswith("+") and memo.casefold() != "balance" and bool(re.fullmatch(PURSE, memo, re.I))


def _balance_in_words(text: str) -> re.Match[str] | None:
    """As in `Balance: 170 gold`, `leaving 170` or `170 left`, at the end of a line that has an amount."""
    found = _BALANCE_IN_WORDS.search(text, max(0, len(text) - _LONGEST_LABELLED))
    if not found or not (found["lead"] or found["arrow"] or found["tail"]):
        return None
    return found if _amount(text[: found.start()].rstrip(" .,;:|-"), ends_line=True) else None


def _labelled(date: str, body: str) -> Amount | None:
    if len(body) > _LONGEST_LABELLED:
        return None
    found = _AFTER_A_VERB.fullmatch(body) or _LABELLED.fullmatch(body)
    if not found or is_period(found["label"].rpartition(" ")[2]):
        return None
    set_off = bool(found.re is _AFTER_A_VERB or found["colon"].strip() not in ("", "for") or found["unit"])
    return Amount(found["figure"], "labelled", set_off, _memo(date, found["label"], found["after"] or ""))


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
            form = "labelled" if (found["pause"] or "").startswith(":") else "inner"
            return Amount(found["figure"], form, set_off, _memo(date, before, after))
    return leading or _labelled(date, body)


def _memo(*parts: str) -> str:
    return " ".join(filter(None, (part.strip(" :,;|-") for part in parts)))
