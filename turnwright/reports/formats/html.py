"""One self-contained page, whose policy lets it load and run nothing but its own style sheet."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

from turnwright.common.media_types import picture_type
from turnwright.reports.formats.maps import map_svg
from turnwright.reports.formats.strings import caption, is_on_the_web, styled_lines
from turnwright.reports.model import Bullets, Code, Facts, Item, Map, Paragraph, Picture, Span, Styled, Table

SUFFIX = ".html"

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<main>
{body}
</main>
</body>
</html>"""
_POLICY = (
    "default-src 'none'; img-src data:; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
)
_TONES = {"plain": "", "warning": ' class="warning"', "quiet": ' class="quiet"'}
_TAGS = {"strong": "strong", "emphasis": "em", "struck": "s", "code": "code"}


def as_text(text: str) -> str:
    """For between tags, where quotation marks can stay as they are."""
    if isinstance(text, Styled):
        return "<br>\n".join(styled_lines(text, as_text, _span))
    return escape(text, quote=False).replace("\n", "<br>\n")


def heading(title: str, level: int) -> str:
    return f"<h{level}>{as_text(title)}</h{level}>"


def paragraph(block: Paragraph) -> str:
    return f"<p{_TONES[block.tone]}>{as_text(block.text)}</p>"


def bullets(block: Bullets) -> str:
    return "\n".join(["<ul>", *map(_item, block.items), "</ul>"])


def facts(block: Facts, mark_up: Callable[[str], str] = as_text) -> str:
    pairs = (f"<dt>{as_text(label)}</dt><dd>{mark_up(value)}</dd>" for label, value in block.pairs)
    return "\n".join(["<dl>", *pairs, "</dl>"])


def table(block: Table, mark_up: Callable[[str], str] = as_text) -> str:
    def cell(text: str, column: int, scope: str) -> str:
        align = ' class="number"' if column in block.numeric else ""
        if scope and text:
            return f'<th scope="{scope}"{align}>{mark_up(text)}</th>'
        return f"<td{align}>{mark_up(text)}</td>"

    def row(cells: Sequence[str], total: bool) -> str:
        written = "".join(cell(text, i, "" if i else "row") for i, text in enumerate(cells))
        return f'<tr class="total">{written}</tr>' if total else f"<tr>{written}</tr>"

    names = "".join(cell(text, i, "col") for i, text in enumerate(block.columns))
    head = [f"<thead><tr>{names}</tr></thead>"] if any(block.columns) else []
    body = [row(cells, total=index in block.bold) for index, cells in enumerate(block.rows)]
    return "\n".join(['<div class="scroll"><table>', *head, "<tbody>", *body, "</tbody>", "</table></div>"])


def code(block: Code) -> str:
    return f"<pre><code>{escape(block.text, quote=False)}</code></pre>"


def battle_map(block: Map) -> str:
    return f'<div class="scroll">{map_svg(block)}</div>'


def picture(block: Picture) -> str:
    """The page may load nothing, so a picture that it does not hold is only named."""
    if kind := picture_type(block.data):
        return image(f"data:{kind};base64,{b64encode(block.data).decode()}", block.text)
    text = as_text(caption(block))
    return f"<p>{_link(block.address, text) if is_on_the_web(block) else text}</p>"


def image(source: str, text: str) -> str:
    return f'<img src="{escape(source)}" alt="{escape(text)}">'


def listing(items: Sequence[str], start: int | None) -> str:
    opening, closing = ("<ul>", "</ul>") if start is None else (f'<ol start="{start}">', "</ol>")
    return "\n".join([opening, *(f"<li>{item}</li>" for item in items), closing])


def quote(body: str) -> str:
    return f"<blockquote>\n{body}\n</blockquote>"


def divider() -> str:
    return "<hr>"


def footer(text: str) -> str:
    return f"<footer>{as_text(text)}</footer>"


def page(title: str, body: str) -> str:
    style = "\n" + Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    policy = _POLICY.format(digest=b64encode(sha256(style.encode()).digest()).decode())
    return _PAGE.format(policy=policy, title=as_text(title or "Report"), style=style, body=body)


def _item(item: Item) -> str:
    detail = f"\n<small>{as_text(item.detail)}</small>" if item.detail else ""
    return f"<li{_TONES[item.tone]}>{as_text(item.text)}{detail}</li>"


def _span(span: Span, written: str) -> str:
    if span.style == "link":
        return _link(span.address, written)
    return f"<{_TAGS[span.style]}>{written}</{_TAGS[span.style]}>"


def _link(address: str, written: str) -> str:
    return f'<a href="{escape(address)}" rel="nofollow noreferrer">{written}</a>'
