"""What a book of orders says of a line, for laying out a post: is it an order, a slip at one, or prose?"""

import re
from collections.abc import Callable, Iterable

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.unicode import masked
from turnwright.orders.advice import is_slip
from turnwright.orders.clauses import prose_start, read_clauses
from turnwright.orders.grammar import Order
from turnwright.orders.outline import Preamble, Reach, Vocabulary
from turnwright.processors.order_book import OrderBook
from turnwright.processors.reading import begins_like, looks_like
from turnwright.processors.rulings import Because

_PREAMBLE = regex(r"(?:(?:if [^:#\n]*|(?:every|each) \w+ ?): ?)+", re.IGNORECASE)
_SLIP_IN_PREAMBLE = regex(r"if [^:]*[<>=≤≥≠]|(?:every|each) (?:turn|quarter|month|season)\b.*[^.!?]$")
_COUNT_OF_THINGS = regex(r"(?:\w+ )?\d[\d,.]*[kx]? \w+(?: \w+){0,3}$")
_SENTENCE_END = regex(r"""[.!?…]["')]*$""")
_ALSO_ADJECTIVES = ("no", "secret", "private", "public")  # they begin orders, and many sentences too
_SHORT, _SHORT_SENTENCE = 12, 4  # words
_SHORTEST_SLIP = 4  # letters


def vocabulary_of(
    book: OrderBook, known: Iterable[str], is_own_name: Callable[[str], bool] = lambda name: False
) -> Vocabulary:
    """`known` are the names that the writer may use."""
    judge = _Judge(book, tuple(known))
    return Vocabulary(
        judge.has_prose, judge.reach, judge.is_order, judge.is_near_order, judge.preamble, is_own_name
    )


class _Judge(Frozen):
    book: OrderBook
    known: tuple[str, ...]

    def has_prose(self, start: str) -> bool:
        return ":" in start and prose_start(start, self.book.grammar) is not None

    def is_order(self, line: str) -> bool:
        return looks_like(line[: limits.LINE_LENGTH], self.book)

    def reach(self, line: str) -> Reach | None:
        """How far below a line its free text runs, or None if it has none.

        A `because:` reason is one line. A message to another power takes only the lines listed under it.
        """
        if not self.has_prose(line):
            return "list" if ":" in line and any(map(self.has_prose, self._respelt(line))) else None
        start = f"{line[: prose_start(line, self.book.grammar)]} text"
        if begins_like(start, self.book, lambda kind: kind is Because):
            return "line"
        if begins_like(start, self.book, _has_paragraphs):
            return "paragraphs"
        return "list" if begins_like(start, self.book, _has_message) else None

    def preamble(self, line: str) -> Preamble | None:
        found = _PREAMBLE.match(line)
        if not found or not begins_like(f"{found[0].strip()} pass", self.book):
            return None  # the GM's orders and a battle's take no conditions
        try:
            clauses = read_clauses(f"{found[0].strip()} pass", self.book.grammar)
        except Refusal:
            return None
        return Preamble(found[0].strip(), len(clauses.conditions))

    def is_near_order(self, line: str) -> bool:
        """Whether a line is an attempt at an order, and not a sentence of story that starts with its verb.

        The signs of an attempt are a figure, a known name, or few words.
        """
        line = line[: limits.LINE_LENGTH]
        text = masked(names.key(line))
        if _SLIP_IN_PREAMBLE.match(text) or _COUNT_OF_THINGS.match(text) or self.preamble(line):
            return True
        words, is_sentence = text.split(), bool(_SENTENCE_END.search(text))
        is_pointed = bool(re.search(r"[\d:]", text))
        if not (words and begins_like(line, self.book)):
            respelt = self._respelt(line) if is_pointed or not is_sentence else []
            return any(len(words) <= _SHORT_SENTENCE or self.is_order(each) for each in respelt)
        if self.is_order(line):
            return is_pointed or not is_sentence or len(words) <= 2 * _SHORT_SENTENCE or self._names_any(line)
        if words[0] in _ALSO_ADJECTIVES:
            return "action" in words[:2]
        if not is_sentence:
            return is_pointed or len(words) <= _SHORT
        is_command = words[0].rstrip(".!:") in self.book.grammar.verbs
        return is_command and (len(words) <= _SHORT_SENTENCE or (is_pointed and len(words) <= _SHORT))

    def _names_any(self, line: str) -> bool:
        return bool(names.within(names.key(line), self.known))

    def _respelt(self, line: str) -> list[str]:
        """The line with each verb that its first word is one slip away from."""
        first = re.split(r"[^A-Za-z]", line, maxsplit=1)[0].lower()
        if len(first) < _SHORTEST_SLIP or first in self.book.grammar.verbs:
            return []
        return [verb + line[len(first) :] for verb in _verbs_near(first, self.book.grammar.verbs)]


@memoized
def _verbs_near(word: str, verbs: frozenset[str]) -> tuple[str, ...]:
    return tuple(verb for verb in verbs if is_slip(word, verb))


def _has_paragraphs(kind: type[Order]) -> bool:
    return not {"text", "reply"}.isdisjoint(kind.__struct_fields__)


def _has_message(kind: type[Order]) -> bool:
    fields = kind.__struct_fields__
    return "reason" not in fields and ("clauses" in fields or "words" in fields)
