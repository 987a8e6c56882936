"""One report, six formats. `walk` goes through the model, and calls the module named for the format."""

from turnwright.reports.formats import bbcode, discord, html, markdown, text, wiki
from turnwright.reports.formats.strings import printable
from turnwright.reports.formats.walk import Writer, write
from turnwright.reports.model import Document

__all__ = ["FORMATS", "SUFFIXES", "printable", "render"]

_WRITERS: dict[str, Writer] = {
    "text": text,
    "markdown": markdown,
    "discord": discord,
    "bbcode": bbcode,
    "wiki": wiki,
    "html": html,
}

FORMATS: tuple[str, ...] = tuple(_WRITERS)
SUFFIXES: dict[str, str] = {name: writer.SUFFIX for name, writer in _WRITERS.items()}


def render(document: Document, format: str, site: str = "") -> str:
    """The document in one of `FORMATS`, ending with one newline. `site` is the URL of the server, if any."""
    return write(document, _WRITERS[format], site) + "\n"
