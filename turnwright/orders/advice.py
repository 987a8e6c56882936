"""What to tell someone whose line has the shape of no order."""

import re
from collections.abc import Iterable

from turnwright.orders.forms import Word, expand

_LINKS = ("a", "an", "as", "at", "by", "for", "from", "in", "into", "is", "of", "on", "the", "to", "with")


def is_slip(typed: str, word: str) -> bool:
    """Whether `typed` is a typing error for `word`, and not another word that is rather like it."""
    from rapidfuzz.distance import OSA

    most = 2 if len(word) >= 8 else 1
    return len(word) > 2 and OSA.distance(typed, word, score_cutoff=most) <= most


def likely_patterns(line: str, patterns: Iterable[str]) -> list[str]:
    """Those of a verb's patterns that the line may be a try at.

    A pattern such as `use growth token` is about one thing, and is no advice for a line that is not.
    """
    verb, *words = re.findall(r"\w+", line.casefold()) or [""]

    def is_mentioned(word: Word) -> bool:
        spellings = [each.casefold() for each in word.spellings]
        return any(typed == each or is_slip(typed, each) for typed in (verb, *words) for each in spellings)

    def is_likely(pattern: str) -> bool:
        if topic := _topic(pattern):
            return is_mentioned(topic)
        return bool(expand(pattern)[0].arguments) or len(words) == 1  # `pass through the gate` is no `pass`

    return [each for each in patterns if not words or is_likely(each)]


def _topic(pattern: str) -> Word | None:
    """The last word that the pattern cannot do without, other than its verb and words such as `to`."""
    keywords = reversed(expand(pattern)[-1].keywords)
    return next((w for w in keywords if w.spellings[0].isalpha() and w.spellings[0] not in _LINKS), None)
