"""Wiki tables rewritten with a row a line and pipes between the cells, as Markdown has them."""

import re

from turnwright.common.patterns import regex

_ATTRIBUTES = regex(r'^ *+(?>(?:[\w-]++ *+= *+(?:"[^"]*+"|[^ |]++) *+)+)\|')


def with_pipe_rows(text: str) -> str:
    """Each row moves to the line of its first cell, so no line's number changes."""
    lines = text.split("\n")
    rows: dict[int, list[str]] = {}
    row: list[str] = []
    inside = False
    for index, line in enumerate(map(str.strip, text.split("\n"))):
        if line.startswith("{|") or (inside and line.startswith(("|-", "|}"))):
            inside, row, lines[index] = not line.startswith("|}"), [], ""
        elif inside and line.startswith("|+") and not re.match(r"\|\+ ?\d", line):
            lines[index] = f"=={line[2:]}=="  # a caption
        elif inside and line.startswith(("|", "!")):
            row = row or rows.setdefault(index, [])
            row += [_ATTRIBUTES.sub("", cell) for cell in re.split(r"\|\||!!", line[1:])]
            lines[index] = ""
    for index, cells in rows.items():
        lines[index] = f"| {' | '.join(cells)} |"
    return "\n".join(lines)
