"""The words of an order that a rulebook defines."""

from collections.abc import Iterator

from turnwright.campaign.custom_orders.rules import OrderResult
from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.wording import counted
from turnwright.orders.forms import Form, Word

_TYPES = {"target": "rival", "place": "land", "item": "named_item", "amount": "amount"}  # by blank
_BLANK = regex(r"\{(\w*)\}")
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*"
_WORDS = regex(rf"{_WORD}(?:\|{_WORD})*")
_CLAUSES = {"if", "unless", "every", "each"}  # these begin a condition or a standing order


def pattern_of(form: str) -> str:
    """A rulebook's form, as the grammar takes it."""
    return _BLANK.sub(lambda blank: f"{{{blank[1]}:{_TYPES[blank[1]]}}}", " ".join(form.lower().split()))


def form_faults(form: str) -> Iterator[str]:
    words = form.lower().split()
    if not words or not _WORDS.fullmatch(words[0]):
        yield "begin it with a verb, as in `spy on {target}`"
    elif clause := _CLAUSES.intersection(words[0].split("|")):
        yield f"no order can begin with '{min(clause)}'"
    for word in dict.fromkeys(words[1:]):
        if not (blank := _BLANK.fullmatch(word)):
            if not _WORDS.fullmatch(word):
                yield f"{names.quoted(word)} is neither a word of letters nor a blank such as {{target}}"
        elif blank[1] not in _TYPES:
            yield f"there is no blank {word}: use {{target}}, {{place}}, {{item}} or {{amount}}"
        elif words.count(word) > 1:
            yield f"{word} can be used only once"


def read_alike(one: Form, other: Form) -> bool:
    """Whether two forms have the same words, with blanks in the same places."""
    return len(one.parts) == len(other.parts) and all(
        not set(a.spellings).isdisjoint(b.spellings)
        if isinstance(a, Word) and isinstance(b, Word)
        else type(a) is type(b)
        for a, b in zip(one.parts, other.parts, strict=True)
    )


def lasting(result: OrderResult, turn_name: str) -> str:
    """How long a result's modifiers last."""
    return f"for {counted(result.turns, turn_name)} after this one" if result.turns else "until ended"
