"""What a report says, apart from how it looks.

Every string is plain text, never markup, and may come from a user. Each format escapes it.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, Self

import msgspec

Tone = Literal["plain", "warning", "quiet"]
Style = Literal["strong", "emphasis", "struck", "code", "link"]


class Figure(str):
    """The text of a cell or a fact that shows a field of `show`, so that a page can offer to explain it."""

    field: str
    power: str | None  # whose it is, if not the report's own subject's
    is_opening: bool  # it is the figure as the turn opened, and not as it closed

    def __new__(cls, text: str, field: str = "", power: str | None = None, is_opening: bool = False) -> Self:
        made = super().__new__(cls, text)
        made.field, made.power, made.is_opening = field, power, is_opening
        return made


class Span(msgspec.Struct, frozen=True):
    """Part of a line, in one style. A link's `address` is percent-encoded, and its scheme is safe."""

    style: Style
    parts: "Sequence[str | Span]"
    address: str = ""

    def __str__(self) -> str:
        text = "".join(map(str, self.parts))
        return f"{text} ({self.address})" if self.address not in ("", text) else text


class Styled(str):
    """Text with emphasis and links, as `prose` makes it. As a string, and so in JSON, it is the bare text."""

    lines: Sequence[Sequence[str | Span]]  # printable, and with no space at their ends

    @classmethod
    def of(cls, lines: Sequence[Sequence[str | Span]]) -> Self:
        made = cls("\n".join("".join(map(str, line)) for line in lines))
        made.lines = lines
        return made


class _Block(msgspec.Struct, frozen=True, tag_field="type", tag=str.lower):
    """Tagged, so that a document can be written as JSON and read back."""


class Paragraph(_Block, frozen=True):
    """Running text. Its newlines are kept as line breaks."""

    text: str
    tone: Tone = "plain"


class Item(msgspec.Struct, frozen=True):
    """One entry of a list. `detail` is a second, subordinate line."""

    text: str
    detail: str = ""
    tone: Tone = "plain"


class Bullets(_Block, frozen=True):
    """A list. Left out if it has no items."""

    items: Sequence[Item]


class Facts(_Block, frozen=True):
    """Labels, each with its value. Left out if there are none."""

    pairs: Sequence[tuple[str, str]]


class Table(_Block, frozen=True):
    """Rows with one cell for each column. Left out if it has no rows.

    `numeric` holds the indexes of right-aligned columns, and `bold` those of rows that are totals.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Collection[int] = ()
    bold: Collection[int] = ()

    def __post_init__(self) -> None:
        for name in ("numeric", "bold"):  # a range is a collection too, but cannot be written as JSON
            msgspec.structs.force_setattr(self, name, tuple(sorted(getattr(self, name))))


class Code(_Block, frozen=True):
    """Text shown verbatim, to be copied back."""

    text: str


class Marker(msgspec.Struct, frozen=True):
    """A unit on a map. One that is `out`, destroyed or retreated, is drawn as a wreck."""

    name: str
    side: str
    at: tuple[int, int]
    note: str = ""
    came_from: tuple[int, int] | None = None
    out: bool = False


class Area(msgspec.Struct, frozen=True):
    """A rectangle of terrain of any kind. `corners` is x0, y0, x1, y1, inclusive, the lesser first."""

    kind: str
    corners: tuple[int, int, int, int]


class Scale(msgspec.Struct, frozen=True):
    """What a map's coordinates count, and the `size` of one: "1 dm" for a cell, or "inches" for a tape.

    Hexes have axial coordinates, so that each row lies half a hex to the right of the one below.
    """

    grid: Literal["squares", "hexes", "tape"] = "squares"
    size: str = ""

    @property
    def note(self) -> str:
        """How to read distances, in a sentence or two."""
        if self.grid == "tape":
            return f"Distances are in {self.size or 'whole units'}, in a straight line."
        cell = "hex" if self.grid == "hexes" else "square"
        notes = [f"A {cell} is {self.size}."] if self.size else []
        if cell == "hex":
            notes.append("Columns lean right.")
        return " ".join(notes)


class Map(_Block, frozen=True):
    """A battlefield, where x grows to the right and y upward. Left out if it has no markers.

    `sides` holds every side in a fixed order, so that each keeps its letter and colour from map to map.
    Later `areas` lie on top, and all the rest is `ground`.
    """

    markers: Sequence[Marker]
    sides: Sequence[str]
    areas: Sequence[Area] = ()
    ground: str = "open"
    scale: Scale = Scale()


class Picture(_Block, frozen=True):
    """A picture, which only HTML can hold. `text` stands for it, for those who cannot see it.

    The other formats point to its `address` on the site, or to a file with its `name`. One that has no
    name is left out of them.
    """

    text: str
    data: bytes = b""
    address: str = ""
    name: str = ""


class Heading(_Block, frozen=True):
    """A heading in someone's own text, `depth` levels below that of a section in its place."""

    text: str
    depth: int = 0


class Listing(_Block, frozen=True):
    """A list whose items are blocks. With a `start` it is numbered."""

    items: "Sequence[Sequence[Block]]"
    start: int | None = None


class Quote(_Block, frozen=True):
    blocks: "Sequence[Block]"


class Divider(_Block, frozen=True):
    """A line across the page."""


class Section(_Block, frozen=True):
    """Blocks under a heading, nested up to three deep. Left out if nothing in it is shown."""

    title: str
    blocks: "Sequence[Block]"


Leaf = Paragraph | Bullets | Facts | Table | Code | Map | Picture | Divider
Block = Leaf | Heading | Listing | Quote | Section


class Document(msgspec.Struct, frozen=True):
    """A whole report. With no title it has no heading, as suits the short output of a command."""

    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    footer: str = ""


def as_paragraphs(text: str) -> list[Paragraph]:
    """Plain text, divided at its blank lines."""
    return [Paragraph(part) for part in text.split("\n\n")]


def without_empty_columns(table: Table) -> Table:
    kept = [index for index in range(len(table.columns)) if any(row[index] for row in table.rows)]
    return Table(
        [table.columns[index] for index in kept],
        [[row[index] for index in kept] for row in table.rows],
        numeric=[kept.index(index) for index in table.numeric if index in kept],
        bold=table.bold,
    )


def with_each(blocks: Sequence[Block], change: Callable[[Block], Block]) -> list[Block]:
    """The blocks, with `change` applied in order to each that holds no others, however deep it lies."""

    def changed(block: Block) -> Block:
        match block:
            case Section() | Quote():
                return msgspec.structs.replace(block, blocks=with_each(block.blocks, change))
            case Listing():
                items = [with_each(item, change) for item in block.items]
                return msgspec.structs.replace(block, items=items)
        return change(block)

    return list(map(changed, blocks))


def picture_files(blocks: Sequence[Block]) -> dict[str, bytes]:
    """The pictures that these blocks hold, by the names that formats other than HTML point to."""
    files = {}
    for block in blocks:
        match block:
            case Picture() if block.name and block.data:
                files[block.name] = block.data
            case Section() | Quote():
                files |= picture_files(block.blocks)
            case Listing():
                files |= picture_files([each for item in block.items for each in item])
    return files
