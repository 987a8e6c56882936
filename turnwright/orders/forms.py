"""The shapes that an order may take, and the ways in which a line can be cut to fit one.

A form is written as in `build {count} {design} [into|in {force}]`: words with their synonyms, arguments in
braces (`{field:type}` where the two differ), and optional parts in brackets.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

TOO_TANGLED = "this line has too many words to be one order"
QUOTED = r'(?:"[^"]*+"|["“][^"“”]*+["”])'

_TOKEN = regex(r"[\[\]]|[^\s\[\]]+")
_WORD_END = regex(r"(?<=\S)(?=[\s:(),=]|$)")
_UP_TO_COLON = regex(rf'(?>(?:[^:"“]++|{QUOTED}|["“])*)')
_CHARACTERS_A_STEP = 200


class Tangled(Refusal):
    """A line can be cut in too many ways to try them all."""

    code = "ambiguous"


@dataclass
class Budget:
    """How much more work of one kind may be done on a line."""

    left: int

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise Tangled(TOO_TANGLED)


class Word(Frozen, eq=False, dict=True):  # `_part` caches them, so identity serves as equality
    spellings: tuple[str, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, self.spellings))
        return re.compile(
            rf"(?:{words})(?![^\s:(),])" if self.spellings[0].isalpha() else words, re.IGNORECASE
        )

    @cached_property
    def preceding_end(self) -> re.Pattern[str]:
        """Matches where the word before this one ends."""
        return re.compile(rf"{_WORD_END.pattern}(?= ?(?:{self.pattern.pattern}))", re.IGNORECASE)


class Argument(Frozen, eq=False):  # `_part` caches these too
    field: str
    type: str


class Form(Frozen, eq=False, dict=True):  # `expand` caches them, so identity serves as equality
    """One shape, with no optional parts left."""

    parts: tuple[Word | Argument, ...]

    @property
    def verbs(self) -> tuple[str, ...]:
        first = self.parts[0]
        assert isinstance(first, Word), "a form begins with its verb"
        return first.spellings

    @cached_property
    def arguments(self) -> list[Argument]:
        return [part for part in self.parts if isinstance(part, Argument)]

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(argument.field for argument in self.arguments)

    @cached_property
    def keywords(self) -> list[Word]:
        """The words after the verb."""
        return [part for part in self.parts[1:] if isinstance(part, Word)]

    def fill(self, values: Mapping[str, str]) -> str:
        return _spaced(
            [part.spellings[0] if isinstance(part, Word) else values[part.field] for part in self.parts]
        )


class Cutter:
    """Cuts one line into the arguments of forms. A name may hold a keyword, so there may be many ways."""

    def __init__(self, line: str, fills: Callable[[str, str], object], steps: Budget) -> None:
        """`fills` says whether an argument type, given by name, may hold a text."""
        self._line, self._fills, self._steps = line, fills, steps
        # The forms of one verb have much in common, so what is found out for one is kept for the next.
        self._has_word: dict[Word, bool] = {}
        self._ends_before: dict[Word | None, list[int]] = {}
        self._fitting_ends: dict[tuple[str, int, Word | Argument | None], list[int]] = {}

    def cuts(self, form: Form) -> Iterator[tuple[str, ...]]:
        return self._cut(form.parts, 0, ()) if all(map(self._has, form.keywords)) else iter(())

    def _has(self, word: Word) -> bool:
        if word not in self._has_word:
            self._has_word[word] = bool(word.pattern.search(self._line))
        return self._has_word[word]

    def _cut(
        self, parts: tuple[Word | Argument, ...], start: int, texts: tuple[str, ...]
    ) -> Iterator[tuple[str, ...]]:
        line = self._line
        start += line.startswith(" ", start)
        if not parts:
            if start == len(line):
                yield texts
        elif isinstance(part := parts[0], Word):
            if found := part.pattern.match(line, start):
                yield from self._cut(parts[1:], found.end(), texts)
        else:
            for end in self._fitting(part.type, start, parts[1] if parts[1:] else None):
                self._steps.spend()
                yield from self._cut(parts[1:], end, (*texts, line[start:end]))

    def _fitting(self, argument_type: str, start: int, following: Word | Argument | None) -> list[int]:
        """The positions at which an argument may end, with text that fits its type."""
        key = argument_type, start, following
        if key not in self._fitting_ends:
            ends = [end for end in self._ends(start, following) if end > start]
            self._steps.spend(sum(1 + (end - start) // _CHARACTERS_A_STEP for end in ends))
            self._fitting_ends[key] = [
                end for end in ends if self._fills(argument_type, self._line[start:end])
            ]
        return self._fitting_ends[key]

    def _ends(self, start: int, following: Word | Argument | None) -> list[int]:
        """The positions at which an argument may end. Only the last one may pass a colon outside quotes."""
        if following is None:
            return [len(self._line)]
        word = following if isinstance(following, Word) else None
        if word not in self._ends_before:
            pattern = word.preceding_end if word else _WORD_END
            self._ends_before[word] = [found.start() for found in pattern.finditer(self._line)]
        ends = self._ends_before[word]
        return ends[bisect_right(ends, start) : bisect_right(ends, next_colon(self._line, start))]


def next_colon(line: str, start: int = 0) -> int:
    """Where the next colon outside double quotes is, or else the length of the line."""
    stretch = _UP_TO_COLON.match(line, start)
    assert stretch is not None
    return stretch.end()


@cache
def expand(pattern: str) -> list[Form]:
    """Every form that a pattern stands for, the fullest first."""
    return [Form(parts) for parts in _choices(iter(_TOKEN.findall(pattern)))]


def arguments_in(pattern: str) -> list[Argument]:
    return [part for part in map(_part, _TOKEN.findall(pattern)) if isinstance(part, Argument)]


def usage(pattern: str) -> str:
    """A pattern as a player is shown it: `build COUNT DESIGN [into FORCE]`."""
    parts = [_part(token) for token in _TOKEN.findall(pattern)]
    words = [part.spellings[0] if isinstance(part, Word) else part.field.upper() for part in parts]
    return _spaced(words)


def _choices(tokens: Iterator[str]) -> list[tuple[Word | Argument, ...]]:
    choices: list[tuple[Word | Argument, ...]] = [()]
    for token in tokens:
        if token == "]":
            break
        endings = [*_choices(tokens), ()] if token == "[" else [(_part(token),)]
        choices = [choice + ending for choice in choices for ending in endings]
    return choices


@cache
def _part(token: str) -> Word | Argument:
    if not token.startswith("{"):
        return Word(tuple(token.split("|")))
    field, _, argument_type = token.strip("{}").partition(":")
    return Argument(field, argument_type or field)


def _spaced(words: Sequence[str]) -> str:
    text = words[0]
    for before, word in pairwise(words):
        text += word if word in (":", ",", ")", "]") or before in ("(", "[") else f" {word}"
    return text
