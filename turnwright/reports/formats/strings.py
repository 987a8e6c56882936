"""What every format does to users' text, before any escaping of its own."""

import re

ZERO_WIDTH_SPACE = "\u200b"  # splits markup that has no escape; the order reader drops it

_UNPRINTABLE = re.compile(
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
    return re.split(r"\n\s*\n", text)
