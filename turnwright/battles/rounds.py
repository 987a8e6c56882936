"""A battle's turns are its rounds: `round-1`, `round-2` and so on."""

import re

from turnwright.common.calendar import Calendar, Turn
from turnwright.common.patterns import regex

_ROUND = regex(r"(?<!\w)round[ _-]?(\d{1,6})(?!\w)", re.IGNORECASE)


class Rounds(Calendar):
    def turn(self, year: int, part: int = 0) -> Turn:
        return f"round-{year}"

    def year(self, turn: Turn) -> int:
        return int(turn.rpartition("-")[2])

    def ordinal(self, turn: Turn) -> int:
        return self.year(turn)

    def read(self, text: str) -> Turn:
        return super().read(f"round {text}" if text.isdigit() else text)

    def search(self, text: str) -> tuple[Turn, str] | None:
        found = _ROUND.search(text)
        return found and (self.turn(int(found[1])), f"{text[: found.start()]} {text[found.end() :]}")


ROUNDS = Rounds(("round",), "round")
