"""Fitting a reply into Discord's messages."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnwright.common import utf16
from turnwright.common.media_types import PICTURE_SUFFIXES, picture_type
from turnwright.discord.replies import Button, File, Reply
from turnwright.reports.formats import discord, render
from turnwright.reports.formats.maps import map_svg
from turnwright.reports.model import Block, Map, Picture, with_each

# Discord's limits.
MESSAGE_LENGTH = 2_000
FILE_BYTES = 10 * 2**20

MOST_MESSAGES = 15  # for one reply; then come its other pictures, and its whole text as a file

_CUT_SHORT = "-# That is too long to show here. The file has all of it."
_REFUSED = "-# Discord refused this part of the post. The file has its text."
_ROOM = MESSAGE_LENGTH - len(f"\n{discord.FENCE}")
_LONGEST_LINE = _ROOM - len(f"{discord.FENCE}\n")


@dataclass
class Message:
    text: str = ""
    files: list[File] = field(default_factory=list)
    buttons: Sequence[Button] = ()
    mentions: Sequence[int] = ()


def messages_of(reply: Reply) -> list[Message]:
    """A picture ends the message that has its caption. The buttons go on the last."""
    pictures: list[Picture] = []
    document = replace(reply.document, blocks=_with_pictures_named(reply.document.blocks, pictures))
    mentions = " ".join(f"<@{account}>" for account in reply.mentions)
    text = "\n".join(
        filter(None, [mentions, render(document, "discord").strip(), reply.link and f"<{reply.link}>"])
    )
    messages = [each for each in _split(text or "Done.", pictures) if each.text.strip()]
    if len(messages) > MOST_MESSAGES:
        whole = render(reply.document, "text").encode()[:FILE_BYTES]
        pictured = [Message(files=each.files) for each in messages[MOST_MESSAGES - 1 :] if each.files]
        messages[MOST_MESSAGES - 1 :] = [*pictured, Message(_CUT_SHORT, [File("report.txt", whole)])]
    messages[0].mentions, messages[-1].buttons = reply.mentions, reply.buttons
    messages[-1].files += reply.files
    return messages


def as_attachment(message: Message) -> Message:
    """What is sent in place of a message that Discord refuses: its text as a file, and its buttons."""
    return Message(_REFUSED, [File("post.txt", message.text.encode())], message.buttons)


def shortened(text: str, most: int) -> str:
    if utf16.length(text) <= most:
        return text
    return utf16.start(text, most - 1) + "…"


def _split(text: str, pictures: list[Picture]) -> Iterator[Message]:
    """Messages end between lines. A code block that runs on is closed, and opened again in the next."""
    lines: list[str] = []
    in_code = False
    for line in (piece for whole in text.split("\n") for piece in _pieces(whole)):
        is_closing = in_code and line == discord.FENCE
        if not is_closing and utf16.length("\n".join([*lines, line])) > _ROOM:
            is_heading = not in_code and lines[-1].startswith("#")
            carried = [lines.pop()] if is_heading and utf16.length(f"{lines[-1]}\n{line}") <= _ROOM else []
            yield Message("\n".join([*lines, discord.FENCE] if in_code else lines))
            lines = [discord.FENCE] if in_code else carried
        lines.append(line)
        in_code ^= line == discord.FENCE
        if pictures and not in_code and line.endswith(discord.picture(pictures[0])):
            yield Message("\n".join(lines), [_as_file(pictures.pop(0))])
            lines = []
    yield Message("\n".join(lines))
    yield from (Message(discord.picture(each), [_as_file(each)]) for each in pictures)


def _pieces(line: str) -> Iterator[str]:
    """A line that no message can hold is cut at a space, and never within an escape."""
    while utf16.length(line) > _LONGEST_LINE:
        start = utf16.start(line, _LONGEST_LINE - 1)
        is_in_escape = (len(start) - len(start.rstrip("\\"))) % 2
        start = start.rpartition(" ")[0] or (start[:-1] if is_in_escape else start)
        yield start
        line = "\u200b" + line[len(start) :].removeprefix(" ")  # so that it cannot begin a heading or a quote
    yield line


def _with_pictures_named(blocks: Sequence[Block], pictures: list[Picture]) -> list[Block]:
    """The blocks with each battlefield drawn, and each picture added to `pictures` under a file's name."""

    def named(block: Block) -> Block:
        if isinstance(block, Map) and block.markers:
            block = field_picture(map_svg(block))
        if isinstance(block, Picture) and block.data:
            caption = shortened(" ".join(block.text.split()), 200)
            block = Picture(caption, block.data, name=f"picture-{len(pictures) + 1}")
            pictures.append(block)
        return block

    return with_each(blocks, named)


def field_picture(svg: str) -> Picture:
    from turnwright.maps.drawing.picture import rasterised  # slow to import

    return Picture("The field", rasterised(svg))


def _as_file(picture: Picture) -> File:
    """One that is too large is halved in size until it fits."""
    data = picture.data
    while len(data) > FILE_BYTES:
        from PIL import Image  # slow to import

        with Image.open(io.BytesIO(data)) as image, io.BytesIO() as smaller:
            image.convert("RGBA").reduce(2).save(smaller, "PNG")
            data = smaller.getvalue()
    return File(picture.name + PICTURE_SUFFIXES[picture_type(data) or "image/png"], data)
