"""Sheets that wait for the GM's approval. They are no part of the log."""

from typing import TypedDict

import msgspec
from msgspec.structs import replace

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.founding.sheets import try_sheet
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source, checked_prose
from turnwright.commands.people.access import access_by, power_of, powers_of
from turnwright.commands.people.drafts import APPLICATION
from turnwright.commands.people.seating import PersonId, seat_of, take_seat
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common.problems import Refusal, Stale
from turnwright.common.versions import check_version, version_of
from turnwright.game import playing, reading
from turnwright.history import History
from turnwright.store import Store
from turnwright.store.drafts import Drafts
from turnwright.store.people import People, Person, Seat


class Application(msgspec.Struct, frozen=True):
    """A sheet that was sent to the GM. With a note, it has been sent back."""

    text: str
    note: str = ""

    @property
    def version(self) -> str:
        return version_of(self)


class SheetSent(TypedDict):
    power: str
    version: str


class SentSheet(TypedDict):
    person: int
    name: str
    text: str
    note: str | None
    version: str


class SentSheets(TypedDict):
    sheets: list[SentSheet]


@query(Permission.GM)
def listing(grant: Grant, game: str) -> Result[SentSheets]:
    """Those that wait, and with a `note` those that were sent back."""
    sheets: list[SentSheet] = [
        {
            "person": person.id,
            "name": person.name,
            "text": sent.text,
            "note": sent.note or None,
            "version": sent.version,
        }
        for person, sent in _applications(grant.store, game).items()
    ]
    return Result({"sheets": sheets}, untitled())


@query(Permission.GM)
def waiting(grant: Grant, game: str) -> dict[Person, Application]:
    return {person: sent for person, sent in _applications(grant.store, game).items() if not sent.note}


@query(Permission.MEMBER)
def own(grant: Grant, game: str) -> Application | None:
    return _applications(grant.store, game).get(grant.someone)


def _applications(store: Store, game: str) -> dict[Person, Application]:
    """Those of people who still have a seat, whether waiting or sent back.

    When a rewind undoes a power's joining, its sheet waits again.
    """
    with store.connected(write=False) as connection:
        seats, sent = People(connection).seats_at(game), Drafts(connection, game).on(APPLICATION)
    with reading(store, game) as history:
        asking = [
            seat for seat, power in powers_of(seats, history).items() if seat.person in sent or not power
        ]
        found = {seat.person: _application(history, seat, sent.get(seat.person)) for seat in asking}
    return {person: application for person, application in found.items() if application}


@command(Permission.MEMBER)
def apply(grant: Grant, game: str, sheet: Source, version: str | None = None) -> Result[SheetSent]:
    """Send a sound sheet to the GM, in place of any that was sent before, whose `version` the sender saw."""
    if grant.is_gm:
        raise Refusal("a GM needs no approval, and adds a power directly")
    person = grant.someone
    if (tried := try_sheet.using(grant, game, sheet)).problems:
        raise Refusal(*tried.problems)
    with grant.store.write(game) as log, grant.store.connected(write=True) as connection:
        log.check_not_archived()
        seat, drafts = seat_of(People(connection), game, person.id), Drafts(connection, game)
        if power := _power_in_play(grant.store, seat):
            raise Refusal(f"you play {power} already, and a person plays one power in a game")
        with reading(grant.store, game) as history:
            earlier = _application(history, seat, drafts.of(person).get(APPLICATION))
        why = "your sheet has been sent from elsewhere, or sent back, since you looked; nothing was done"
        check_version(version, earlier.version if earlier else "", why, text=sheet.text)
        drafts.keep(person, APPLICATION, msgspec.json.encode(sent := Application(sheet.text)))
    power = tried.data["name"]
    return Result(
        {"power": power, "version": sent.version}, untitled(f"The sheet of {power} is with the GM.")
    )


@command(Permission.GM)
def approve(
    grant: Grant, game: str, person: int, sheet: Source, version: str | None = None
) -> Result[setup.Joined]:
    """The sheet is given again, so that what joins is what the GM read, or changed."""
    with playing(grant.store, game) as played, grant.store.connected(write=True) as connection:
        people = People(connection)
        seat = seat_of(people, game, person)
        _waiting(grant.store, seat, version, text=sheet.text)
        if power := _power_in_play(grant.store, seat):
            raise Refusal(
                f"{seat.person.name} plays {power} already. Send this sheet back, or add its power from the "
                "Desk and choose its player under People"
            )
        given = setup.sheet_input(sheet)
        if seat.power_id and given.power == seat.power:
            # A rewind undid this power's joining, and it joins again under its old id.
            given = replace(given, id=seat.power_id)
        with sheet.blamed():
            played.play(given)
        ended = take_seat(grant.store, people, seat._replace(power=given.power, power_id=given.id))
        Drafts(connection, game).drop(seat.person, APPLICATION)
    return setup.joined(played, given.power, *ended)


@command(Permission.GM)
def send_back(
    grant: Grant, game: str, person: int, note: str, version: str | None = None
) -> Result[PersonId]:
    if not (note := checked_prose(note)):
        raise Refusal("say what should change")
    with grant.store.write(game), grant.store.connected(write=True) as connection:
        seat = seat_of(People(connection), game, person)
        returned = replace(_waiting(grant.store, seat, version, note=note), note=note)
        Drafts(connection, game).keep(seat.person, APPLICATION, msgspec.json.encode(returned))
    return Result({"person": person}, untitled(f"The sheet went back to {seat.person.name}, with your note."))


def _application(history: History, seat: Seat, stored: bytes | None) -> Application | None:
    if stored is not None:
        return msgspec.json.decode(stored, type=Application)
    if seat.power is None or power_of(seat, history):
        return None
    undone = [sheet.text for _, sheet in history.sheets_of(seat.power) if sheet.id == seat.power_id]
    return Application(undone[-1]) if undone else None


def _waiting(store: Store, seat: Seat, version: str | None, **handed_back: str) -> Application:
    name = seat.person.name
    with reading(store, seat.game) as history, store.connected(write=False) as connection:
        sent = _application(history, seat, Drafts(connection, seat.game).of(seat.person).get(APPLICATION))
    if sent is None:
        why = f"no sheet of {name}'s is waiting"
        raise Stale(why, **handed_back) if version else Refusal(why)
    why = f"the sheet of {name} has been changed or sent back since you looked, so nothing was done"
    check_version(version, sent.version, why, sheet=sent.text, **handed_back)
    return sent


def _power_in_play(store: Store, seat: Seat) -> str | None:
    power = access_by(store, seat).power
    with reading(store, seat.game) as history:
        return power if power and history.view("").world.roster[power] else None
