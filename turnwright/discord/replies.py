"""What a handler answers with. Nothing here is Discord's own type."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from msgspec.structs import replace

from turnwright.commands.results import AnyResult, untitled
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.reports.model import Block, Bullets, Code, Document, Item, Paragraph

MOST_CARDS = 10  # replies that each have buttons of their own, in one answer
FIELD_LENGTH = 4_000  # Discord's limit

ButtonStyle = Literal["primary", "secondary", "success", "danger"]


class Button(NamedTuple):
    label: str
    route: str  # its custom id: see `Seat.route`
    style: ButtonStyle = "secondary"


class File(NamedTuple):
    name: str
    data: bytes


class Reply(Frozen):
    document: Document
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    link: str = ""  # shown as one, whereas all else is escaped
    mentions: Sequence[int] = ()  # the only accounts that it pings

    @classmethod
    def of(cls, result: AnyResult, *buttons: Button) -> Self:
        notes = [] if result.self_explanatory else [*result.warnings, *result.problems]
        return cls(followed_by(result.document, _listed(notes)), buttons)

    @classmethod
    def saying(cls, *lines: str | Block, buttons: Sequence[Button] = ()) -> Self:
        return cls(untitled(*lines), buttons)


class Form(Frozen):
    """One box of text. Its handler is named by `route`, and is given the text."""

    title: str
    route: str
    label: str
    text: str = ""
    hint: str = ""
    is_required: bool = True


Answer = Reply | Sequence[Reply] | Form


def followed_by(document: Document, *blocks: Block) -> Document:
    return replace(document, blocks=[*document.blocks, *blocks])


def refused(refusal: Refusal, typed: str = "") -> Reply:
    """What was typed is handed back, since Discord keeps nothing of a form."""
    said: list[str | Block] = ["Not done.", _listed(refusal.problems)]
    return with_text(typed, *said, "This is what you wrote:") if typed else Reply.saying(*said)


def with_text(text: str, *lines: str | Block) -> Reply:
    """Text to be copied. It comes as a file if one message cannot show it as it is."""
    if len(text) <= FIELD_LENGTH // 3 and "``" not in text and "@" not in text:
        return Reply.saying(*lines, Code(text))
    return Reply(untitled(*lines), files=[File("text.txt", text.encode())])


def some_of(replies: Sequence[Reply], otherwise: str) -> Sequence[Reply]:
    """A reply for each of several things, but not so many as to fill the screen."""
    if len(replies) <= MOST_CARDS:
        return replies or [Reply.saying(otherwise)]
    more = Paragraph(
        f"There are {len(replies) - MOST_CARDS:,} more. Ask again when these are answered.", "quiet"
    )
    return [*replies[:MOST_CARDS], Reply.saying(more)]


def _listed(problems: Sequence[Problem]) -> Bullets:
    return Bullets([Item(str(problem), tone="warning") for problem in in_line_order(problems)])
