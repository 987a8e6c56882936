"""Uploaded pictures. Each is an attachment, and is shown to those who may read an event that names it."""

from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Result, untitled
from turnwright.common.media_types import PICTURE_SUFFIXES, picture_type
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.urls import game_path
from turnwright.events.attachments import attachments_named
from turnwright.events.record import Attachment
from turnwright.game import reading, revising
from turnwright.history import History
from turnwright.reports.model import Picture

if TYPE_CHECKING:
    from turnwright.store import Log

SCHEME = "picture:"  # in Markdown, what stands before a stored picture's digest

_DIGEST = regex("[0-9a-f]{64}")


class Uploaded(TypedDict):
    game: str
    picture: str  # its digest
    markdown: str


@command(Permission.GM, repeatable=True, atomic=False)
def upload(grant: Grant, game: str, data: bytes) -> Result[Uploaded]:
    """Only the GM sees it, until an update that names it is published."""
    attachment = as_attachment(data)
    with revising(grant.store, game) as history:
        history.log.attachments.add(attachment)
    markdown = f"![]({SCHEME}{attachment.digest})"
    return Result(
        {"game": history.name, "picture": attachment.digest, "markdown": markdown}, untitled(markdown)
    )


@query(Permission.ONLOOKER)
def picture(grant: Grant, game: str, digest: str) -> tuple[str, bytes]:
    """A picture's media type and bytes."""
    with reading(grant.store, game) as history:
        data = stored_picture(history.log, digest) if _may_see(history, digest, grant.viewer) else b""
    if not (kind := picture_type(data)):
        raise Refusal(f"{history.name} has no such picture", code="not_found")
    return kind, data


def as_attachment(data: bytes) -> Attachment:
    from turnwright.importers.pictures import cleaned  # slow to import

    return Attachment.of(cleaned(data))


def stored_picture(log: "Log", digest: str) -> bytes:
    """Empty if the game has no such attachment, or it is no picture."""
    found = log.attachments.stored([digest]) if _DIGEST.fullmatch(digest) else ()
    return next((each.data for each in found if picture_type(each.data)), b"")


def picture_block(history: History, digest: str, text: str = "", embed: bool = False) -> Picture:
    """With `embed` it holds the picture itself, for a page that stands alone."""
    data = stored_picture(history.log, digest)
    name = digest[:16] + PICTURE_SUFFIXES.get(picture_type(data) or "", "")
    return Picture(text, data if embed else b"", f"/api{game_path(history.name)}/pictures/{digest}", name)


def _may_see(history: History, digest: str, viewer: str | None) -> bool:
    if viewer is None:
        return True
    may_read = history.may_read(viewer and viewer_named(viewer, history.view("")))
    records = history.log.records(kinds=history.system.codec.kinds_with_attachments, backwards=True)
    return any(digest in attachments_named(record.body) and may_read(record) for record in records)
