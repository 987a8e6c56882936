"""The shapes that an order may take, and the ways in which a line can be cut to fit one.

A form is written as in `build {count} {design} [into|in {force}]`: words with their synonyms, slots in
braces (`{field:slot}` where the two differ), and optional parts in brackets.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

_TOKEN = re.compile(r"[\[\]]|[^\s\[\]]+")
_MOST_CUTS = 2_000  # tried on one line, so that no line takes long


@dataclass(frozen=True)
class Word:
    spellings: tuple[str, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, self.spellings))
        return re.compile(
            rf"(?:{words})(?![^\s:(),])" if self.spellings[0].isalpha() else words, re.IGNORECASE
        )


@dataclass(frozen=True)
class Blank:
    field: str
    slot: str


@dataclass(frozen=True)
class Form:
    """One shape, with no optional parts left."""

    parts: tuple[Word | Blank, ...]

    @property
    def verbs(self) -> tuple[str, ...]:
        first = self.parts[0]
        assert isinstance(first, Word), "a form begins with its verb"
        return first.spellings

    @cached_property
    def blanks(self) -> list[Blank]:
        return [part for part in self.parts if isinstance(part, Blank)]

    def fill(self, values: Mapping[str, str]) -> str:
        return _spaced(
            [part.spellings[0] if isinstance(part, Word) else values[part.field] for part in self.parts]
        )

    def cuts(self, line: str, shapes: Mapping[str, re.Pattern[str]]) -> Iterator[tuple[str, ...]]:
        """Each way to cut the line into the blanks. A name may hold a keyword, so there may be many."""
        ends = [found.start() for found in re.finditer(r"(?<=\S)(?=[\s:(),=]|$)", line)]
        tries = iter(range(_MOST_CUTS))

        def cut(index: int, start: int, texts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
            start += line.startswith(" ", start)
            if index == len(self.parts):
                if start == len(line):
                    yield texts
            elif isinstance(part := self.parts[index], Word):
                if found := part.pattern.match(line, start):
                    yield from cut(index + 1, found.end(), texts)
            else:
                for end in ends[-1:] if index == len(self.parts) - 1 else ends:
                    if end > start and next(tries, None) is None:
                        return
                    if end > start and shapes[part.slot].fullmatch(line, start, end):
                        yield from cut(index + 1, end, (*texts, line[start:end]))

        return cut(0, 0, ())


@cache
def expand(pattern: str) -> list[Form]:
    """Every form that a pattern stands for, the fullest first."""
    return [Form(parts) for parts in _choices(iter(_TOKEN.findall(pattern)))]


def usage(pattern: str) -> str:
    """A pattern as a player is shown it: `build COUNT DESIGN [into FORCE]`."""
    parts = [_part(token) for token in _TOKEN.findall(pattern)]
    words = [part.spellings[0] if isinstance(part, Word) else part.field.upper() for part in parts]
    return _spaced(words)


def _choices(tokens: Iterator[str]) -> list[tuple[Word | Blank, ...]]:
    choices: list[tuple[Word | Blank, ...]] = [()]
    for token in tokens:
        if token == "]":
            break
        endings = [*_choices(tokens), ()] if token == "[" else [(_part(token),)]
        choices = [choice + ending for choice in choices for ending in endings]
    return choices


def _part(token: str) -> Word | Blank:
    if not token.startswith("{"):
        return Word(tuple(token.split("|")))
    field, _, slot = token.strip("{}").partition(":")
    return Blank(field, slot or field)


def _spaced(words: Sequence[str]) -> str:
    text = words[0]
    for before, word in pairwise(words):
        text += word if word in (":", ",", ")", "]") or before in ("(", "[") else f" {word}"
    return text
