"""What people write after an order, and is no part of it: a stop, a `please`, or their own sum."""

import re
from decimal import Decimal

from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.names import plain
from turnwright.common.numbers import read_number
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

_LONGEST_PRICE = 160
_WORD = r"(?!and\b)[^\W\d]{1,20}+"
_AMOUNT = r"-?[$€£¤₡]?(\d[\d,.]{0,24}(?<![,.]))"
_UNIT = rf"{_WORD}(?: {_WORD})?"
_ITEM = rf"{_AMOUNT}(?: ?({_UNIT})\.?)?"
_ITEMS = rf"(?P<items>{_ITEM}(?:(?:, | and | ?[+&] ?){_ITEM}){{0,4}})"
_LEAD = r"(?:total cost|costs?|costing|price|total):? "
_WORKING = r"\d[\w .,*×+@/]{0,40}+= ?"
_IN_BRACKETS = regex(rf" ?[(\[](?:{_LEAD})?(?:{_WORKING})?{_ITEMS}(?: total)?[)\]]$", re.IGNORECASE)
_IN_THE_OPEN = regex(
    rf"(?:(?: ?(?:=>?|->|→) ?| -+ |(?<=\d)-(?=\d+ )| for |[,:] )(?:{_LEAD})?|[.;]? {_LEAD}){_ITEMS}$",
    re.IGNORECASE,
)
_COURTESY = regex(
    r"(?:(?:[.,;!]| -)? \(?(?:please|pls|plz|(?:and )?thank(?:s| you)|thx|ty|cheers|as well|too"
    r"|(?:for )?this (?:turn|quarter|month|season)|[🙂😊😀😃😄😁👍🙏]{1,3})\)?){1,3}$",
    re.IGNORECASE,
)
_LONGEST_COURTESY = 60
_HASTE = regex(r",? (?:right now|now|asap|ASAP|immediately|right away|at once)$")
_ABBREVIATION = regex(r"(?:\.\w{1,2}|\.\.|\b(?:co|corp|inc|jr|ltd|sr))\.$", re.IGNORECASE)


class WrittenPrice(Frozen):
    order: str  # what stands before the price
    items: tuple[tuple[Decimal, str], ...]  # each amount with its unit, which may be missing
    bracketed: bool
    after_for: bool  # as in `for 60 food`, which may be what its writer wants in return


@memoized
def written_price(line: str) -> WrittenPrice | None:
    line = unstopped(line)
    tail = line[-_LONGEST_PRICE:]
    for pattern in (_IN_BRACKETS, _IN_THE_OPEN):
        found = pattern.search(plain(tail))
        if found and (order := line[: -len(found[0])]):
            try:
                items = tuple((read_number(n), unit) for n, unit in re.findall(_ITEM, found["items"]))
            except Refusal:
                return None
            after_for = found[0].casefold().startswith(" for ")
            return WrittenPrice(unstopped(order), items, pattern is _IN_BRACKETS, after_for)
    return None


@memoized
def unstopped(line: str) -> str:
    """The line without its closing stop, and without words such as `please`."""
    line = line.rstrip(".,;! ") or line
    courtesy = _COURTESY.search(line, max(0, len(line) - _LONGEST_COURTESY))
    return (line[: courtesy.start()].rstrip(".,;! ") or line) if courtesy else line


@memoized
def unhurried(line: str) -> str:
    """The line without a closing `now`, which means something only in a deal."""
    haste = _HASTE.search(stopless := unstopped(line))
    return stopless[: haste.start()] if haste else line


@memoized
def ends_as_a_sentence(line: str) -> bool:
    """Whether the last mark is punctuation, as in `form Vanguard.`, and not spelling, as in `U.S.S.`"""
    if unstopped(line) != line.rstrip(".,;! "):
        return True
    return line.endswith((".", ",", ";")) and not _ABBREVIATION.search(line[-6:])


@memoized
def spellings(line: str) -> tuple[str, ...]:
    """The line as written, without its closing stop, and without a price. Either may be part of a name."""
    price = written_price(line)
    one_stop_less = line.removesuffix(".") or line
    return tuple(dict.fromkeys([line, one_stop_less, unstopped(line), price.order if price else line]))
