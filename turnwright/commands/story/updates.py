"""The update: the GM's story of a turn, from its draft to its publication."""

from collections.abc import Callable
from typing import TypedDict

from msgspec.structs import replace

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.story.drafting import draft_of
from turnwright.commands.story.pictures import SCHEME, as_attachment, stored_picture
from turnwright.commands.story.published import THE_MAP, Published, published_for
from turnwright.commands.views.reports import Report, bulletin_of, turn_or_last, turn_record
from turnwright.common import limits, names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal, require
from turnwright.common.versions import check_version, version_of
from turnwright.events.base import PUBLIC
from turnwright.events.record import Attachment
from turnwright.events.story import ResultsReleased, UpdatePublished
from turnwright.game import playing, reading
from turnwright.history import History
from turnwright.reports.model import Code
from turnwright.reports.prose import NamedPicture, pictures_named

FileReader = Callable[[str], bytes | None]  # gives the file that a picture's address names, if there is one


class UpdateDraft(TypedDict):
    game: str
    turn: Turn
    draft: str
    text: str | None  # what has been published
    version: str
    outdated: bool  # the turn has been undone or run again since `text` was published
    held: Turn | None  # the turn whose results the players do not see yet


class Publication(TypedDict):
    game: str
    turn: Turn
    version: str
    released: bool  # results that were held back came out with it


class Release(TypedDict):
    game: str
    turn: Turn  # which is now open to the players


@query(Permission.GM)
def draft(grant: Grant, game: str, turn: str | None = None, published: bool = False) -> Result[UpdateDraft]:
    """With `published`, the document is the update as it stands, to be corrected, and not a new draft."""
    with reading(grant.store, game) as history:
        record = turn_record(history, turn_or_last(history, turn), [PUBLIC])
        text, current = draft_of(history, record), published_for(history, record.turn)
        hold = history.log.hold()
    require(current or not published, f"no update has been published for {record.turn}")
    data: UpdateDraft = {
        "game": history.name,
        "turn": record.turn,
        "draft": text,
        "text": current.update.text if current else None,
        "version": _version(record.turn, current and current.update),
        "outdated": bool(current and current.is_outdated),
        "held": hold.turn if hold else None,
    }
    if current and published:
        return Result(data, untitled(Code(current.update.text)))
    warnings = [Problem(f"{record.turn} has an update already, which this would replace")] if current else []
    return Result(data, untitled(Code(text)), warnings=warnings)


@query(Permission.GM)
def preview(grant: Grant, game: str, source: Source, turn: str | None = None) -> Result[Report]:
    """The bulletin as this update would leave it."""
    with reading(grant.store, game) as history, source.blamed():
        update, _ = _read(source.text, turn_or_last(history, turn), history, lambda _: None)
        return bulletin_of(history, turn_record(history, update.turn, [PUBLIC]), Published(update))


@command(Permission.GM, for_turn=True)
def publish(
    grant: Grant,
    game: str,
    source: Source,
    turn: str | None = None,
    version: str | None = None,
    files: FileReader = lambda _: None,
) -> Result[Publication]:
    """It replaces the turn's earlier update, whose `version` this is as the GM saw it.

    If the turn is the last to have run, and its results are held back, they come out with it.
    """
    with reading(grant.store, game) as history:
        about = turn_or_last(history, turn)
        require(about != history.turn, f"{about} has not run yet, so it can have no update")
        with source.blamed():
            require(source.text.strip(), "the update is empty")
            update, uploads = _read(source.text, about, history, files)
    with playing(grant.store, game, this_turn=True) as played:
        current = published_for(History(played.log), about)
        earlier = current and current.update
        why = (
            f"the update for {about} has been published from elsewhere since you looked, so nothing was done"
        )
        check_version(
            version, _version(about, earlier), why, text=source.text, published=earlier and earlier.text
        )
        if not current or current.is_outdated or _version(about, earlier) != _version(about, update):
            played.play(replace(update, is_correction=bool(current and not current.is_outdated)))
        hold = played.log.hold()
        released = hold is not None and _ends_hold(about, hold.turn, history)
        if released:
            played.play(ResultsReleased())
        for upload in uploads:
            played.log.attachments.add(upload)
    said = f"The update for {about} is {'corrected' if earlier else 'published'}, and leads its bulletin."
    if hold:
        said += (
            " The results are out." if released else f" Players see it once {hold.turn}'s results are out."
        )
    data: Publication = {
        "game": history.name,
        "turn": about,
        "version": _version(about, update),
        "released": released,
    }
    return Result(data, untitled(said))


@command(Permission.GM, for_turn=True)
def release(grant: Grant, game: str) -> Result[Release]:
    """Show the players the results that are held back, with no update. One can still follow."""
    with playing(grant.store, game, this_turn=True) as played:
        require(played.log.hold(), "no results are held back")
        played.play(ResultsReleased())
    turn = played.context.turn
    return Result(
        {"game": played.log.name, "turn": turn}, untitled(f"The results are out, and {turn} is open.")
    )


def _ends_hold(about: Turn, held: Turn, history: History) -> bool:
    ordinal = history.calendar.ordinal
    return ordinal(held) <= ordinal(about) == ordinal(history.turn) - 1


def _version(turn: Turn, update: UpdatePublished | None) -> str:
    return version_of(turn, update and (update.text, update.pictures))


def _read(
    text: str, turn: Turn, history: History, files: FileReader
) -> tuple[UpdatePublished, list[Attachment]]:
    """An update, and those of its pictures that were read from files."""
    length, most = limits.UPDATE_LENGTH, limits.PICTURES
    require(len(text) <= length, f"an update may have at most {length:,} characters", "over_limit")
    named = pictures_named(text)
    require(len(named) <= most, f"an update may have at most {most} pictures", "over_limit")
    current = published_for(history, turn)
    digests, uploads = {}, []
    for each in named:
        if each.address == THE_MAP or each.address in digests:
            continue
        if upload := _from_file(each, files):
            uploads.append(upload)
            digests[each.address] = upload.digest
        else:
            digests[each.address] = _stored(each, current.update.pictures if current else {}, history)
    return UpdatePublished(turn, text, digests, tuple(sorted(set(digests.values())))), uploads


def _from_file(named: NamedPicture, files: FileReader) -> Attachment | None:
    try:
        data = None if named.address.startswith(SCHEME) else files(named.address)
        return None if data is None else as_attachment(data)
    except Refusal as refusal:
        cause = refusal.problems[0]
        why = f"{names.quoted(named.address)}: {cause.message}"
        raise Refusal(Problem(why, named.line, code=cause.code)) from None


def _stored(named: NamedPicture, earlier: dict[str, str], history: History) -> str:
    """A correction may name a picture as the update that it corrects did, with no file."""
    digest = earlier.get(named.address, named.address.removeprefix(SCHEME))
    if not stored_picture(history.log, digest):
        raise Refusal(Problem(f"the picture {names.quoted(named.address)} cannot be found", named.line))
    return digest
