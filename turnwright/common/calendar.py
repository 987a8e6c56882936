"""Turns. A turn is written as its year and its part of the year, such as `1001-Q3`."""

import re
from dataclasses import dataclass
from functools import cached_property

from turnwright.common import limits
from turnwright.common.names import plain, quoted
from turnwright.common.problems import Refusal

Turn = str

_ORDINALS = ("first", "second", "third", "fourth")
_YEAR = rf"(?:year\s*|y)?(?P<year>\d{{1,{len(str(limits.YEAR))}}})"
_LONG = r"(?=\d{3})"
_BETWEEN = r"[\s,./_-]{0,3}(?:of\s)?"


@dataclass(frozen=True)
class Calendar:
    """The parts of a year, and what one of them is called."""

    parts: tuple[str, ...]
    noun: str
    words: tuple[tuple[str, ...], ...] = ()  # for each part that is a number, what it is called

    def turn(self, year: int, part: int = 0) -> Turn:
        return f"{year}-{self._spellings[part]}"

    def year(self, turn: Turn) -> int:
        return int(turn.partition("-")[0])

    def ordinal(self, turn: Turn) -> int:
        year, _, part = turn.partition("-")
        return int(year) * len(self.parts) + self._spellings.index(part)

    def add(self, turn: Turn, turns: int) -> Turn:
        return self.turn(*divmod(self.ordinal(turn) + turns, len(self.parts)))

    def turns(self, first: Turn, before: Turn) -> list[Turn]:
        return [self.add(first, n) for n in range(self.ordinal(before) - self.ordinal(first))]

    def left_in_year(self, turn: Turn) -> int:
        """How many turns of its year come after this one."""
        return len(self.parts) - 1 - self.ordinal(turn) % len(self.parts)

    def read(self, text: str) -> Turn:
        """The turn that the whole text names, in any of the usual spellings."""
        found = self.search(text)
        if found is None or found[1].strip():
            raise Refusal(f"{quoted(text)} is not a turn: write it as {self.turn(1001)}")
        return found[0]

    def search(self, text: str) -> tuple[Turn, str] | None:
        """The first turn that the text names, and the text without it."""
        text = plain(text)
        matches = [(found, part) for part, pattern in self._patterns if (found := pattern.search(text))]
        if not matches:
            return None
        # In "Legion 9 Q1 1001" both numbers could be the year, and "Late Spring" holds "Spring": the longer
        # reading is the likelier.
        found, part = max(matches, key=lambda match: (len(match[0]["year"]), len(match[0][0])))
        return self.turn(int(found["year"]), part), f"{text[: found.start()]} {text[found.end() :]}"

    @cached_property
    def _spellings(self) -> tuple[str, ...]:
        """A turn is one word, since it stands within ids: `1200-Late-Spring/1`."""
        return tuple("-".join(part.split()) for part in self.parts)

    @cached_property
    def _patterns(self) -> list[tuple[int, re.Pattern[str]]]:
        return [
            (index, re.compile(rf"(?<!\w){shape}(?!\w)", re.IGNORECASE))
            for index in range(len(self.parts))
            for shape in self._shapes(index)
        ]

    def _shapes(self, index: int) -> list[str]:
        noun, names = re.escape(self.noun), self.words[index] if self.words else [self._spellings[index]]
        words = "|".join(r"[\s_-]+".join(map(re.escape, plain(name).split("-"))) for name in names)
        ordinal = "|".join([rf"{index + 1}(?:st|nd|rd|th)", *_ORDINALS[index : index + 1]])
        part = rf"(?:{words}|{noun}\s*{index + 1}|(?:{ordinal})\s+{noun})(?!\d)"
        shapes = [_YEAR + _BETWEEN + part, part + _BETWEEN + _YEAR]
        if self.words:  # a bare number needs its dash, or 1001 would be the tenth month of the year 1
            shapes += [rf"{_YEAR}[-/]{self.parts[index]}", rf"{_LONG}{_YEAR}[-/]{index + 1}"]
            shapes += [rf"0?{index + 1}[-/]{_LONG}{_YEAR}"]
        return shapes


_MONTHS = "January February March April May June July August September October November December"
MONTHS = Calendar(
    tuple(f"{number:02}" for number in range(1, 13)),
    "month",
    tuple((name, name[:3]) for name in _MONTHS.split()),
)
