"""Plain text, for terminals and mail."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from turnwright.reports.formats.columns import fit, pad, width, wrap
from turnwright.reports.formats.maps import map_text
from turnwright.reports.formats.strings import caption, is_on_the_web, marked_items, marked_quote
from turnwright.reports.model import Bullets, Code, Facts, Map, Paragraph, Picture, Table

SUFFIX = ".txt"
WIDTH = 100

_GAP = "  "
_UNDERLINES = {1: "=", 2: "-", 3: "~", 4: "."}


def heading(title: str, level: int) -> str:
    lines = wrap(title, WIDTH)
    return "\n".join([*lines, _UNDERLINES[level] * max(map(width, lines))])


def paragraph(block: Paragraph) -> str:
    return _hanging("! " if block.tone == "warning" else "", block.text)


def bullets(block: Bullets) -> str:
    entries = []
    for item in block.items:
        entries.append(_hanging("! " if item.tone == "warning" else "- ", item.text))
        if item.detail:
            entries.append(_hanging("    ", item.detail))
    return "\n".join(entries)


def facts(block: Facts) -> str:
    rows = [(label and f"{label}:", value) for label, value in block.pairs]
    widths = fit(rows, WIDTH - len(_GAP))
    return "\n".join(_row(row, widths) for row in rows)


def table(block: Table) -> str:
    """Rules set off the head, and the rows that would be bold from those that would not."""
    widths = fit([block.columns, *block.rows], WIDTH - len(_GAP) * (len(block.columns) - 1))
    rule = _GAP.join("-" * size for size in widths)
    lines = [_row(block.columns, widths, block.numeric), rule] if any(block.columns) else []
    for index, row in enumerate(block.rows):
        if index and (index in block.bold) != (index - 1 in block.bold):
            lines.append(rule)
        lines.append(_row(row, widths, block.numeric))
    return "\n".join(lines)


def code(block: Code) -> str:
    return block.text


def battle_map(block: Map) -> str:
    return code(Code(map_text(block)))


def picture(block: Picture) -> str:
    if not block.name:
        return ""
    return _hanging("", f"[{caption(block)}] {block.address if is_on_the_web(block) else ''}")


def listing(items: Sequence[str], start: int | None) -> str:
    return marked_items(items, start)


def quote(body: str) -> str:
    return marked_quote(body)


def divider() -> str:
    return "* * *"


def footer(text: str) -> str:
    return _hanging("", text)


def page(title: str, body: str) -> str:
    return "\n".join(line.rstrip() for line in body.rstrip().split("\n"))


def _hanging(marker: str, text: str) -> str:
    return marker + f"\n{' ' * len(marker)}".join(wrap(text, WIDTH - len(marker)))


def _row(cells: Sequence[str], widths: Sequence[int], right: Collection[int] = ()) -> str:
    wrapped = [wrap(cell, size) for cell, size in zip(cells, widths, strict=True)]
    return "\n".join(
        _GAP.join(pad(part, widths[index], right=index in right) for index, part in enumerate(line))
        for line in zip_longest(*wrapped, fillvalue="")
    )
