"""MediaWiki. A character that would be markup is written as a character reference."""

import re
from collections.abc import Sequence

from turnwright.common.patterns import regex
from turnwright.reports.formats.maps import map_text
from turnwright.reports.formats.strings import lines, paragraphs, styled_lines
from turnwright.reports.model import Bullets, Code, Facts, Map, Paragraph, Picture, Span, Styled, Table

SUFFIX = ".wiki"

_BOLD, _ITALIC = "'''", "''"
_TONES = {"plain": "", "warning": _BOLD, "quiet": _ITALIC}
_STYLES = {"strong": "'''{}'''", "emphasis": "''{}''", "struck": "<s>{}</s>", "code": "<code>{}</code>"}
_BREAK = "<br />"
_RIGHT = 'style="text-align:right"'

_HTML = regex(r"<(?![ ])|&(?=#?\w+;)")
_INLINE = regex(
    r"""[\[{|]                           # link, template, table
      | (?<=')' | '(?=')                 # bold or italic
      | ~(?=~~) | _(?=_) | !(?=!)        # signature, magic word, header cell
      | (?<=[A-Za-z]):(?=\S)             # a bare address, of any scheme
      | (?=(?:ISBN|PMID|RFC)\s+\d).      # a magic link
    """,
    re.VERBOSE,
)
_BLOCK_START = regex(r"^[*#:;=]|^-(?=---)")
_LIST_ITEM = regex(r"(?![*#=]|\{\||----).*(\n[*#].*)*")  # one line of text, and any lists beneath it
_OUTER_APOSTROPHE = regex(r"^'|'$")


def heading(title: str, level: int) -> str:
    return f"{'=' * level} {_spans(title)} {'=' * level}"


def paragraph(block: Paragraph) -> str:
    parts = (_spans(part, _TONES[block.tone]) for part in paragraphs(block.text))
    return "\n\n".join(_escape(_BLOCK_START, part) for part in parts)


def bullets(block: Bullets) -> str:
    items = ((_spans(item.text, _TONES[item.tone]), _spans(item.detail, _ITALIC)) for item in block.items)
    return "\n".join("* " + _BREAK.join(filter(None, parts)) for parts in items)


def facts(block: Facts) -> str:
    label_cell = '! scope="row" style="text-align:left" |'
    return _table([f"{label_cell} {_spans(label)}\n| {_spans(value)}" for label, value in block.pairs])


def table(block: Table) -> str:
    def row(cells: Sequence[str], mark: str) -> str:
        written = [_spans(cell, mark) for cell in cells]
        return "| " + " || ".join(
            f"{_RIGHT} | {c}" if i in block.numeric else c for i, c in enumerate(written)
        )

    head = "! " + " !! ".join(f'scope="col" | {_spans(column)}' for column in block.columns)
    body = [row(cells, _BOLD if index in block.bold else "") for index, cells in enumerate(block.rows)]
    return _table([head, *body] if any(block.columns) else body)


def code(block: Code) -> str:
    return f"<pre>\n{_escape(_HTML, block.text)}\n</pre>"


def battle_map(block: Map) -> str:
    return code(Code(map_text(block)))


def picture(block: Picture) -> str:
    """A wiki shows only the files that have been uploaded to it."""
    return f"[[File:{block.name}|frameless|upright=2|alt={_label(_spans(block.text))}]]" if block.name else ""


def listing(items: Sequence[str], start: int | None) -> str:
    """An item of a wiki's own lists is one line, so anything more needs HTML's."""
    if start in (None, 1) and all(map(_LIST_ITEM.fullmatch, items)):
        mark = "#" if start else "*"
        return "\n".join(f"{mark} " + item.replace("\n", f"\n{mark}") for item in items)
    opening, closing = ("<ul>", "</ul>") if start is None else (f'<ol start="{start}">', "</ol>")
    return "\n".join([opening, *(f"<li>\n{item}\n</li>" for item in items), closing])


def quote(body: str) -> str:
    return f"<blockquote>\n{body}\n</blockquote>"


def divider() -> str:
    return "----"


def footer(text: str) -> str:
    return f"----\n<small>{_spans(text)}</small>"


def page(title: str, body: str) -> str:
    return body


def _table(rows: Sequence[str]) -> str:
    return '{| class="wikitable"\n' + "\n|-\n".join(rows) + "\n|}"


def _spans(text: str, mark: str = "") -> str:
    """The text as one line of the source. An apostrophe that touched the mark would become part of it."""
    if isinstance(text, Styled):
        return _BREAK.join(styled_lines(text, lambda part: _escape(_OUTER_APOSTROPHE, _inline(part)), _span))
    escaped = _BREAK.join(map(_inline, lines(text)))
    return mark + _escape(_OUTER_APOSTROPHE, escaped) + mark if mark and escaped else escaped


def _span(span: Span, written: str) -> str:
    return (
        f"[{span.address} {_label(written)}]" if span.style == "link" else _STYLES[span.style].format(written)
    )


def _label(escaped: str) -> str:
    return escaped.replace("]", "&#93;")


def _inline(text: str) -> str:
    return _escape(_INLINE, _escape(_HTML, text))


def _escape(markup: re.Pattern[str], text: str) -> str:
    return markup.sub(lambda found: f"&#{ord(found[0])};", text)
