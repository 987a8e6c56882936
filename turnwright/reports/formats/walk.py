"""The one walk over a document: it cleans each string, leaves out what is empty, and calls a writer."""

from collections.abc import Iterator, Sequence
from typing import Protocol, assert_never, runtime_checkable

from turnwright.reports.formats.strings import one_line, printable
from turnwright.reports.model import (
    Block,
    Bullets,
    Code,
    Document,
    Facts,
    Figure,
    Item,
    Map,
    Paragraph,
    Picture,
    Section,
    Table,
)

DEEPEST_HEADING = 4


class Writer(Protocol):
    """What the module of a format provides. It is given only printable text, and no empty block."""

    SUFFIX: str

    def heading(self, title: str, level: int) -> str:
        """A title of one line. Level 1 is the document's, and sections go down to `DEEPEST_HEADING`."""

    def paragraph(self, block: Paragraph) -> str: ...
    def bullets(self, block: Bullets) -> str: ...
    def facts(self, block: Facts) -> str: ...
    def table(self, block: Table) -> str: ...
    def code(self, block: Code) -> str: ...
    def footer(self, text: str) -> str: ...

    def battle_map(self, block: Map) -> str:
        """The one block that comes as it was given: `maps` cleans its text while drawing it."""

    def page(self, title: str, body: str) -> str:
        """The finished whole, around a body that is already written."""


@runtime_checkable
class PictureWriter(Protocol):
    """A format that can hold a picture. The others leave it out."""

    def picture(self, block: Picture) -> str: ...


def write(document: Document, writer: Writer) -> str:
    """The document as this writer sets it out."""
    title, footer = one_line(document.title), _trimmed(document.footer)
    parts = [writer.heading(title, 1)] if title else []
    parts += _blocks([Paragraph(document.subtitle, "quiet"), *document.blocks], writer, level=2)
    if footer:
        parts.append(writer.footer(footer))
    return writer.page(title, "\n\n".join(parts))


def _blocks(blocks: Sequence[Block], writer: Writer, level: int) -> Iterator[str]:
    for block in blocks:
        if not isinstance(block, Section):
            if written := _leaf(block, writer):
                yield written
        elif parts := list(_blocks(block.blocks, writer, level + 1)):
            if title := one_line(block.title):
                yield writer.heading(title, min(level, DEEPEST_HEADING))
            yield from parts


def _leaf(block: Paragraph | Bullets | Facts | Table | Code | Map | Picture, writer: Writer) -> str | None:
    match block:
        case Paragraph():
            text = _trimmed(block.text)
            return writer.paragraph(Paragraph(text, block.tone)) if text else None
        case Bullets():
            items = [Item(_trimmed(item.text), _trimmed(item.detail), item.tone) for item in block.items]
            items = [item for item in items if item.text or item.detail]
            return writer.bullets(Bullets(items)) if items else None
        case Facts():
            pairs = [(one_line(label), _trimmed(value)) for label, value in block.pairs]
            pairs = [pair for pair in pairs if any(pair)]
            return writer.facts(Facts(pairs)) if pairs else None
        case Table():
            columns = [one_line(column) for column in block.columns]
            rows = [[_trimmed(cell) for cell in row] for row in block.rows]
            return writer.table(Table(columns, rows, block.numeric, block.bold)) if rows else None
        case Code():
            text = printable(block.text).strip("\n")
            return writer.code(Code(text)) if text.strip() else None
        case Map():
            return writer.battle_map(block) if block.markers else None
        case Picture():
            cleaned = Picture(one_line(block.text), block.png)
            return writer.picture(cleaned) if isinstance(writer, PictureWriter) else None
        case _:
            assert_never(block)


def _trimmed(text: str) -> str:
    trimmed = printable(text).rstrip().lstrip("\n")
    return Figure(trimmed, text.field, text.power) if isinstance(text, Figure) else trimmed
