"""Discord's Markdown, laid out for a phone. It has no tables, three levels of heading, and small print."""

from collections.abc import Iterator, Sequence

from turnwright.reports.formats import markdown
from turnwright.reports.formats.columns import pad, width
from turnwright.reports.formats.maps import map_text
from turnwright.reports.formats.strings import ZERO_WIDTH_SPACE, caption, lines, one_line
from turnwright.reports.model import Code, Facts, Map, Paragraph, Picture, Table

SUFFIX = ".discord.md"
FENCE = "```"
PHONE_WIDTH = 34  # about what a code block shows on a phone before it wraps

_GAP = "  "
_SMALL = "-# "

paragraph, bullets, facts, listing = markdown.paragraph, markdown.bullets, markdown.facts, markdown.listing


def heading(title: str, level: int) -> str:
    """Discord's largest heading is too large for a phone."""
    return markdown.heading(title, level + 1) if level <= 2 else paragraph(Paragraph(str(title), "warning"))


def table(block: Table) -> str:
    """A narrow table keeps its columns, in a code block. A wider one is listed row by row."""
    rows = [block.columns, *block.rows] if any(block.columns) else block.rows
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    is_narrow = sum(widths) + len(_GAP) * (len(widths) - 1) <= PHONE_WIDTH
    if not is_narrow or any("\n" in cell for row in rows for cell in row):
        return "\n".join(filter(None, (_record(block.columns, row) for row in block.rows)))
    padded = (
        (pad(cell, widths[at], right=at in block.numeric) for at, cell in enumerate(row)) for row in rows
    )
    return code(Code("\n".join(_GAP.join(cells).rstrip() for cells in padded)))


def code(block: Code) -> str:
    """Discord ends a block at any three backticks, whatever began it."""
    return markdown.code(Code(block.text.replace("``", f"`{ZERO_WIDTH_SPACE}`{ZERO_WIDTH_SPACE}")))


def battle_map(block: Map) -> str:
    return code(Code(map_text(block)))


def picture(block: Picture) -> str:
    """Discord shows a picture only as a message's file, so this is its caption."""
    return footer(caption(block)) if block.name else ""


def quote(body: str) -> str:
    """Discord needs the space after the mark, even on an empty line."""
    return "\n".join(f"> {line}" for line in body.split("\n"))


def divider() -> str:
    return "⸻"


def footer(text: str) -> str:
    return "\n".join(_SMALL + paragraph(Paragraph(line)) for line in lines(text))


def page(title: str, body: str) -> str:
    """Discord sets space around a heading or a code block itself."""
    return "\n".join(_tightened(body.split("\n")))


def _record(columns: Sequence[str], row: Sequence[str]) -> str:
    """A row's first cell in bold, and then each other that is filled, after its column's name."""
    lead, *cells = map(one_line, row)
    if lead.isdecimal():
        lead = f"{columns[0]} {lead}".strip()
    named = [_named(column, cell) for column, cell in zip(columns[1:], cells, strict=True) if cell]
    return facts(Facts([(lead, " · ".join(named))]))


def _named(column: str, cell: str) -> str:
    return cell if column.lower() in ("", "notes", cell.lower()) else f"{column} {cell}"


def _tightened(written: list[str]) -> Iterator[str]:
    in_code = False
    for before, line, after in zip(["", *written], written, [*written[1:], ""], strict=False):
        in_code ^= line == FENCE
        is_spare = not line and (before.startswith("#") or after.startswith("#") or FENCE in (before, after))
        if in_code:
            yield line
        elif not is_spare:
            yield line.removesuffix("  ")
