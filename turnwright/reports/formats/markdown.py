"""CommonMark with GitHub's tables, escaped for Discord's dialect as well."""

import re
from collections.abc import Sequence

from turnwright.common.patterns import regex
from turnwright.reports.formats.maps import map_text
from turnwright.reports.formats.strings import (
    ZERO_WIDTH_SPACE,
    is_on_the_web,
    lines,
    marked_items,
    marked_quote,
    paragraphs,
    styled_lines,
)
from turnwright.reports.model import Bullets, Code, Facts, Map, Paragraph, Picture, Span, Styled, Table

SUFFIX = ".md"

_BOLD, _ITALIC = "**", "*"
_TONES = {"plain": "", "warning": _BOLD, "quiet": _ITALIC}
_STYLES = {"strong": _BOLD, "emphasis": _ITALIC, "struck": "~~"}
_BREAK = "  \n"  # Discord would show the other hard break, a backslash

_INLINE = regex(
    r"""[`~|\[]                          # code, strike-out, cell or spoiler, link or image
      | (?<![ ])\* | \*(?![ ])           # emphasis, unless between spaces
      | (?<![^\W_])_ | _(?![^\W_])       # emphasis, unless inside a word
      | \\(?![A-Za-z0-9])                # an escape or a hard break
      | <(?![ ])                         # HTML or an autolink
      | &(?=\#?\w+;)                     # an entity
      | :(?=//) | (?<=[Ww]{3})\.         # a bare address
    """,
    re.VERBOSE,
)
_BLOCK_START = regex(
    r"""^(?= > | (\#+|-\#|[-+])([ ]|$)   # quotation, heading, Discord's small print, bullet
           | [-=: ]+$ )                  # a rule, or what makes the line above a heading or a table
      | ^[0-9]+(?=[.)]([ ]|$))           # a numbered item, whose mark follows the number
    """,
    re.VERBOSE,
)
_CLOSING_HASHES = regex(r"(?<![^ ])#+$")
_MENTION = regex(r"@(?=[\w&!])")
_DISCORD_MENTION = regex(r"@(?=everyone|here)|(?<=<)@")


def heading(title: str, level: int) -> str:
    return "#" * level + " " + _CLOSING_HASHES.sub(r"\\\g<0>", "".join(_spans(title)))


def paragraph(block: Paragraph) -> str:
    return "\n\n".join(_BREAK.join(_lines(part, _TONES[block.tone])) for part in paragraphs(block.text))


def bullets(block: Bullets) -> str:
    items = (_lines(item.text, _TONES[item.tone]) + _lines(item.detail, _ITALIC) for item in block.items)
    return "\n".join("- " + f"{_BREAK}  ".join(item) for item in items)


def facts(block: Facts) -> str:
    """Not a list, which would merge with a list that followed it."""
    return _BREAK.join(line for label, value in block.pairs for line in _fact(label, value))


def table(block: Table) -> str:
    rule = ["--:" if index in block.numeric else "---" for index in range(len(block.columns))]
    rows = [
        ["<br>".join(_spans(cell, _BOLD if index in block.bold else "")) for cell in row]
        for index, row in enumerate(block.rows)
    ]
    head = ["".join(_spans(column)) for column in block.columns]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, rule, *rows])


def code(block: Code) -> str:
    """Discord ends a block at any three backticks, so its mentions are split even here."""
    fence = max(["``", *re.findall("`+", block.text)], key=len) + "`"
    return f"{fence}\n{_DISCORD_MENTION.sub('@' + ZERO_WIDTH_SPACE, block.text)}\n{fence}"


def battle_map(block: Map) -> str:
    return code(Code(map_text(block)))


def picture(block: Picture) -> str:
    if not block.name:
        return ""
    return f"![{_label(_escape(block.text))}]({block.address if is_on_the_web(block) else block.name})"


def listing(items: Sequence[str], start: int | None) -> str:
    return marked_items(items, start)


def quote(body: str) -> str:
    return marked_quote(body)


def divider() -> str:
    return "***"


def footer(text: str) -> str:
    return "---\n\n" + paragraph(Paragraph(text))


def page(title: str, body: str) -> str:
    return body


def _fact(label: str, value: str) -> list[str]:
    if not label:
        return _lines(value)
    first, _, rest = value.partition("\n")
    return [" ".join(_spans(f"{label}:", _BOLD) + _spans(first)), *_lines(rest)]


def _lines(text: str, mark: str = "") -> list[str]:
    """Each line of the text, fit to begin a line of the source."""
    return [_BLOCK_START.sub(r"\g<0>\\", span) for span in _spans(text, mark)]


def _spans(text: str, mark: str = "") -> list[str]:
    """Each line of the text, fit to go within a line of the source."""
    escaped = styled_lines(text, _piece, _span) if isinstance(text, Styled) else map(_escape, lines(text))
    return [mark + line + mark for line in escaped]


def _piece(text: str) -> str:
    """A closing `!` would make a picture of a link that followed."""
    return re.sub(r"!$", r"\\!", _escape(text))


def _span(span: Span, written: str) -> str:
    if span.style == "link":
        return f"<{span.address}>" if str(span) == span.address else f"[{_label(written)}]({span.address})"
    if span.style != "code":
        return _STYLES[span.style] + written + _STYLES[span.style]
    text = _DISCORD_MENTION.sub("@" + ZERO_WIDTH_SPACE, str(span))
    return written if re.search(r"[`|\]]", text) else f"`{text}`"  # these could end it, its cell or its link


def _label(escaped: str) -> str:
    return escaped.replace("]", "\\]")


def _escape(line: str) -> str:
    return _INLINE.sub(r"\\\g<0>", _MENTION.sub("@" + ZERO_WIDTH_SPACE, line))
