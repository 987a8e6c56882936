"""What every format does to users' text, before any escaping of its own."""

import re
from collections.abc import Callable, Sequence

from turnwright.common.patterns import regex
from turnwright.reports.model import Picture, Span, Styled

ZERO_WIDTH_SPACE = "\u200b"  # splits markup that has no escape; the order reader drops it

_UNPRINTABLE = regex(
    r"""[\x00-\x09\x0b-\x1f\x7f-\x9f]  # C0 and C1 controls, but for the newline
      | [\u2028\u2029]                 # line and paragraph separators
      | [\u202a-\u202e\u2066-\u2069]   # bidirectional embeddings, overrides and isolates
      | [\ud800-\udfff]                # lone surrogates, which UTF-8 cannot hold
    """,
    re.VERBOSE,
)


def printable(text: str) -> str:
    """Text that cannot command a terminal: newlines stay, a tab is a space, other controls are U+FFFD."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def lines(text: str) -> list[str]:
    """The lines that say something, without the space around them, to which markup gives a meaning."""
    return [stripped for line in text.split("\n") if (stripped := line.strip())]


def one_line(text: str) -> str:
    """Printable text, with a space where its lines met."""
    return " ".join(lines(printable(text)))


def paragraphs(text: str) -> list[str]:
    """The parts of the text between blank lines."""
    return [text] if isinstance(text, Styled) else re.split(r"\n\s*\n", text)


def styled_lines(text: Styled, escape: Callable[[str], str], wrap: Callable[[Span, str], str]) -> list[str]:
    """Each line in a format's markup. `wrap` is given a span, and its contents already written."""

    def written(parts: Sequence[str | Span]) -> str:
        return "".join(escape(p) if isinstance(p, str) else wrap(p, written(p.parts)) for p in parts)

    return [written(line) for line in text.lines]


def caption(picture: Picture) -> str:
    """What stands for a picture that cannot be shown."""
    return f"Picture: {picture.text or picture.name}"


def is_on_the_web(picture: Picture) -> bool:
    return picture.address.startswith(("http://", "https://"))


def marked_items(items: Sequence[str], start: int | None) -> str:
    """A list as Markdown and plain text both set it out, with each item's lines hanging from its mark."""
    marks = ("- " if start is None else f"{start + index}. " for index in range(len(items)))
    return "\n".join(
        mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), item)
        for mark, item in zip(marks, items, strict=True)
    )


def marked_quote(body: str) -> str:
    """A quotation as Markdown and plain text both set it out."""
    return "\n".join(f"> {line}" if line else ">" for line in body.split("\n"))
