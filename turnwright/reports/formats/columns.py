"""Fitting text to a terminal, where a character may be two cells wide or none.

`textwrap` and `str.ljust` count characters, so they cannot do this.
"""

from collections.abc import Sequence

from turnwright.common.patterns import regex

_WORD = regex(r" *[^ ]+")  # with the spaces before it
_ONE_CELL_EACH = regex(r"[ -~¡-¬®-ɏ‐-‧←-↓]*")  # Latin letters, dashes, quotation marks and arrows


def width(line: str) -> int:
    """How many cells the line takes."""
    if line.isascii() or _ONE_CELL_EACH.fullmatch(line):
        return len(line)
    from rich.cells import cell_len

    return cell_len(line)


def pad(line: str, size: int, *, right: bool) -> str:
    """The line, filled out to this many cells and set to the left or right."""
    space = " " * (size - width(line))
    return space + line if right else line + space


def wrap(text: str, size: int) -> list[str]:
    """Lines of at most this many cells, broken only at spaces. A word that is wider stays whole."""
    lines = []
    for typed in text.split("\n"):
        line = ""
        for word in _WORD.findall(typed):
            if line and width(line + word) > size:
                lines.append(line)
                line = word.lstrip(" ")
            else:
                line += word
        lines.append(line)
    return lines


def fit(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """A width for each column. The widest give way until all fit, but none below its longest word."""
    columns = ["\n".join(cells) for cells in zip(*rows, strict=True)]
    least = [_widest(column, 0) for column in columns]
    widths = [_widest(column, room) for column in columns]
    while sum(widths) > room and (loose := [i for i, size in enumerate(widths) if size > least[i]]):
        widths[max(loose, key=widths.__getitem__)] -= 1
    return [_widest(column, size) for column, size in zip(columns, widths, strict=True)]


def _widest(text: str, size: int) -> int:
    return max(map(width, wrap(text, size)))
