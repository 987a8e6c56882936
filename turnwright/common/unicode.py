"""Judging characters alike on every version of Python, so that a game replays alike on all of them.

Each Python has the Unicode tables of its day. Those of 3.11, the oldest that is supported, are of Unicode 14.
Once a character is assigned, Unicode never changes how it is normalized or case-folded, so the tables are
trusted for the characters of Unicode 14. A later one, such as a new emoji, counts as a letter that matches
only itself.
"""

import re
import unicodedata
from functools import cache
from importlib.resources import files

_A_LETTER = "一"  # it has no case and no other form
_FIRST_FREE = "\u0378"


def folded(text: str) -> str:
    """Text without its differences of case and of compatible forms, such as `ﬁ` for `fi`."""
    if _is_plainly_old(text):
        return _folded(text)
    pieces = _later().split(text)  # every second piece is of later characters
    return "".join(piece if index % 2 else _folded(piece) for index, piece in enumerate(pieces))


def masked(text: str) -> str:
    """The text with an old letter in place of each later character, to try a pattern or a test on."""
    return text if _is_plainly_old(text) else _later().sub(lambda run: _A_LETTER * len(run[0]), text)


def is_printable(text: str) -> bool:
    return masked(text).isprintable()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _is_plainly_old(text: str) -> bool:
    """Most text is, which spares reading the table."""
    return text.isascii() or max(text) < _FIRST_FREE


@cache
def _later() -> re.Pattern[str]:
    _, _, table = (files(__package__) / "unicode_14.txt").read_text(encoding="ascii").partition("\n")
    ranges = ("-".join(chr(int(end, 16)) for end in each.split("-")) for each in table.split())
    return re.compile(f"([{''.join(ranges)}]+)")
