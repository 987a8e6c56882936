"""Words that put an order in doubt: a condition, a bargain, a negation, a question or another time."""

import re

from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.orders.amounts import FIGURE
from turnwright.orders.forms import QUOTED

_PERIOD = r"(?:turn|quarter|month|season|year)"
EVERY_TURN = r"(?:every|each|per|a) (?:turn|quarter|month|season)"
IN_EXCHANGE = r"in (?:exchange|return|trade(?= for)|payment)(?: for)?"

_CONDITION = (
    r"\b(?:if|unless|provided|providing|assuming|(?:as|so) long as|on condition|in case|depending"
    r"|(?-i:when|whenever|once|until|should))\b"
)
_BARGAIN = rf"\b{IN_EXCHANGE}\b"
_NEGATION = r"\b(?:don'?t|won'?t|(?-i:not|never)|^not|^never|do not|no longer|nvm|jk|just kidding)\b"
_LATER = rf"\b(?:(?:next|last) {_PERIOD}|(?:in|after) {FIGURE} {_PERIOD}s?|(?-i:later|eventually|someday))\b"
_REPEATED = rf"\b(?:every|each|per) {_PERIOD}\b"
_TERMS = (_BARGAIN, _LATER, _REPEATED)  # doubtful in most orders, but normal in a deal or a ruling
_UNSURE = r"\b(?:maybe|perhaps|possibly|probably|(?:i|we) (?:might|may|could|think|guess)|tbd|tbc)\b"

_REASONS = {
    _CONDITION: (
        "this hangs on a condition, so it does not run: "
        "`if FIGURE >= NUMBER: ORDER` tests a figure, and the GM judges anything else as an action"
    ),
    _BARGAIN: "this asks for something in return, so it does not run: offer a deal instead",
    _NEGATION: "this says what not to do, so nothing in it runs",
    _LATER: "this is for another turn, so it does not run: give the order in that turn",
    _UNSURE: "this is not yet decided, so it does not run",
    _REPEATED: "an order that repeats begins with `every turn:`",
    r"\?[\s!?.)]*$": "this is a question, so it does not run",
}
# Any text can be the name of a place, so it would swallow these words if they followed it.
_AFTER_A_PLACE = regex(
    rf" (?:or|but|instead|then|after|before|because|via|while|so|(?:and|to) [a-z]+(?<! the)|for {FIGURE})\b"
)
_CLAUSE = regex(r"[,;] (?:and |but )?(?:I|we|they|he|she|you) [a-z]")  # as in `Form ranks, he cried`


class InDoubt(Refusal):
    """A line may not be meant to run, or not as it stands."""


def doubt_in(text: str, has_terms: bool = False) -> InDoubt | None:
    """Why a line may not be meant as an order. Words in double quotes are a name, and raise no doubt."""
    text = re.sub(QUOTED, "name", text).replace("’", "'")
    doubts = (words for words in _REASONS if not (has_terms and words in _TERMS))
    reasons = (_REASONS[words] for words in doubts if re.search(words, text, re.IGNORECASE))
    return InDoubt(why) if (why := next(reasons, None)) else None


def doubt_in_name(name: str, is_place: bool, in_a_sentence: bool) -> InDoubt | None:
    """Why a new name may hold more than a name, as `Vega if they attack` does."""
    if re.fullmatch(QUOTED, name):
        return None
    _, space, after_first_word = name.partition(" ")
    doubt = doubt_in(space + after_first_word + ("?" if name.endswith("?") else ""))
    if not doubt and is_place and (found := _AFTER_A_PLACE.search(name)):
        doubt = InDoubt(f"'{name[found.start() + 1 :]}' is no part of the order")
    is_phrase = in_a_sentence and re.match(r"(?:an?|the|our|my) [a-z]", name)
    if not doubt and (is_phrase or _CLAUSE.search(name)):
        doubt = InDoubt(f"'{name}' reads like story, so this does not run")  # as in `We form a shield wall`
    return InDoubt(f"{doubt}; if it is all one name, put it in double quotes") if doubt else None
