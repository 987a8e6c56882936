"""BBCode, for forums.

There is no `[size]`: phpBB reads it as a percentage, and XenForo and vBulletin as a step from 1 to 7,
so any figure is absurd on one of them. Tables are built into the last two; phpBB needs its
administrator to add `[table]`, `[tr]`, `[td]` and `[right]`.
"""

from collections.abc import Sequence

from turnwright.common.patterns import regex
from turnwright.reports.formats.maps import map_text
from turnwright.reports.formats.strings import ZERO_WIDTH_SPACE, caption, is_on_the_web, styled_lines
from turnwright.reports.model import Bullets, Code, Facts, Map, Paragraph, Picture, Span, Styled, Table

SUFFIX = ".bbcode"

_HEADINGS = {1: "[b][u]{}[/u][/b]", 2: "[b]{}[/b]", 3: "[b][i]{}[/i][/b]", 4: "[u]{}[/u]"}
_TONES = {"plain": "{}", "warning": "[color=#d9480f]{}[/color]", "quiet": "[i]{}[/i]"}
_BOLD, _RIGHT = "[b]{}[/b]", "[right]{}[/right]"
_STYLES = {"strong": _BOLD, "emphasis": "[i]{}[/i]", "struck": "[s]{}[/s]", "code": "`{}`"}

_TAG_START = regex(r"\[(?=\s*[A-Za-z/*])")


def heading(title: str, level: int) -> str:
    return _styled(title, _HEADINGS[level])


def paragraph(block: Paragraph) -> str:
    return _styled(block.text, _TONES[block.tone])


def bullets(block: Bullets) -> str:
    items = [
        _joined("\n", _styled(item.text, _TONES[item.tone]), _styled(item.detail, _TONES["quiet"]))
        for item in block.items
    ]
    return "[list]\n" + "".join(f"[*]{item}\n" for item in items) + "[/list]"


def facts(block: Facts) -> str:
    return "\n".join(
        _joined(" ", _styled(label and f"{label}:", _BOLD), _styled(value)) for label, value in block.pairs
    )


def table(block: Table) -> str:
    def row(cells: Sequence[str], bold: bool) -> str:
        written = [_styled(cell, _BOLD if bold else "{}") for cell in cells]
        aligned = [_RIGHT.format(c) if c and i in block.numeric else c for i, c in enumerate(written)]
        return "[tr]" + "".join(f"[td]{cell}[/td]" for cell in aligned) + "[/tr]"

    head = [row(block.columns, bold=True)] if any(block.columns) else []
    body = [row(cells, bold=index in block.bold) for index, cells in enumerate(block.rows)]
    return "\n".join(["[table]", *head, *body, "[/table]"])


def code(block: Code) -> str:
    return _styled(block.text, "[code]{}[/code]")


def battle_map(block: Map) -> str:
    return code(Code(map_text(block)))


def picture(block: Picture) -> str:
    if not block.name:
        return ""
    return f"[img]{block.address}[/img]" if is_on_the_web(block) else _styled(caption(block), _TONES["quiet"])


def listing(items: Sequence[str], start: int | None) -> str:
    """Forums number every list from 1, so one that starts elsewhere has its numbers written out."""
    if start not in (None, 1):
        return "\n".join(f"{number}. {item}" for number, item in enumerate(items, start or 0))
    return ("[list=1]\n" if start else "[list]\n") + "".join(f"[*]{item}\n" for item in items) + "[/list]"


def quote(body: str) -> str:
    return f"[quote]{body}[/quote]"


def divider() -> str:
    return "* * *"


def footer(text: str) -> str:
    return _styled(text, _TONES["quiet"])


def page(title: str, body: str) -> str:
    return body


def _styled(text: str, style: str = "{}") -> str:
    written = "\n".join(styled_lines(text, _escape, _span)) if isinstance(text, Styled) else _escape(text)
    return style.format(written) if text else ""


def _span(span: Span, written: str) -> str:
    return (
        f"[url={span.address}]{written}[/url]"
        if span.style == "link"
        else _STYLES[span.style].format(written)
    )


def _escape(text: str) -> str:
    """BBCode has no escape that all forums share, so an invisible space spoils whatever looks like a tag."""
    return _TAG_START.sub("[" + ZERO_WIDTH_SPACE, text)


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))
