"""The one walk over a document: it cleans each string, leaves out what is empty, and calls a writer."""

from collections.abc import Iterator, Sequence
from typing import Protocol, assert_never

from msgspec.structs import replace

from turnwright.common.frozen import Frozen
from turnwright.reports.formats.strings import one_line, printable
from turnwright.reports.model import (
    Block,
    Bullets,
    Code,
    Divider,
    Document,
    Facts,
    Figure,
    Heading,
    Item,
    Leaf,
    Listing,
    Map,
    Paragraph,
    Picture,
    Quote,
    Section,
    Styled,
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
    def picture(self, block: Picture) -> str: ...
    def divider(self) -> str: ...
    def footer(self, text: str) -> str: ...

    def listing(self, items: Sequence[str], start: int | None) -> str:
        """A list of items that are already written. With a `start` it is numbered."""

    def quote(self, body: str) -> str:
        """A quotation, around a body that is already written."""

    def battle_map(self, block: Map) -> str:
        """The one block that comes as it was given: `maps` cleans its text while drawing it."""

    def page(self, title: str, body: str) -> str:
        """The finished whole, around a body that is already written."""


def write(document: Document, writer: Writer, site: str = "") -> str:
    """The document as this writer sets it out. `site` is the URL that pictures' addresses are under."""
    title, footer = one_line(document.title), _trimmed(document.footer)
    parts = [writer.heading(title, 1)] if title else []
    parts += _Walk(writer, site).blocks([Paragraph(document.subtitle, "quiet"), *document.blocks], level=2)
    if footer:
        parts.append(writer.footer(footer))
    return writer.page(title, "\n\n".join(parts))


class _Walk(Frozen):
    writer: Writer
    site: str

    def blocks(self, blocks: Sequence[Block], level: int) -> Iterator[str]:
        return filter(None, (self._block(block, level) for block in blocks))

    def _block(self, block: Block, level: int) -> str | None:
        match block:
            case Section():
                parts = list(self.blocks(block.blocks, level + 1))
                return "\n\n".join([*self.blocks([Heading(block.title)], level), *parts]) if parts else None
            case Heading():
                title, level = _on_one_line(block.text), min(level + block.depth, DEEPEST_HEADING)
                return self.writer.heading(title, level) if title else None
            case Listing():
                items = [self._item(item, level) for item in block.items]
                return self.writer.listing(items, block.start) if items else None
            case Quote():
                body = "\n\n".join(self.blocks(block.blocks, level))
                return self.writer.quote(body) if body else None
            case Picture(address=address) if address:
                return _leaf(replace(block, address=self.site + address), self.writer)
        return _leaf(block, self.writer)

    def _item(self, blocks: Sequence[Block], level: int) -> str:
        """A list within an item follows with no blank line, where Markdown allows that."""
        item = ""
        for block in blocks:
            if written := self._block(block, level):
                gap = "\n" if isinstance(block, Listing) and block.start in (None, 1) else "\n\n"
                item = item + gap + written if item else written
        return item


def _leaf(block: Leaf, writer: Writer) -> str | None:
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
            columns = [_on_one_line(column) for column in block.columns]
            rows = [[_trimmed(cell) for cell in row] for row in block.rows]
            return writer.table(Table(columns, rows, block.numeric, block.bold)) if rows else None
        case Code():
            text = printable(block.text).strip("\n")
            return writer.code(Code(text)) if text.strip() else None
        case Map():
            return writer.battle_map(block) if block.markers else None
        case Picture():
            return writer.picture(replace(block, text=one_line(block.text)))
        case Divider():
            return writer.divider()
        case _:
            assert_never(block)


def _on_one_line(text: str) -> str:
    return text if isinstance(text, Styled) and len(text.lines) == 1 else one_line(text)


def _trimmed(text: str) -> str:
    if isinstance(text, Styled):
        return text
    trimmed = printable(text).rstrip().lstrip("\n")
    return Figure(trimmed, text.field, text.power, text.is_opening) if isinstance(text, Figure) else trimmed
