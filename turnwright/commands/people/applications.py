"""Sheets that wait for the GM's approval. They are no part of the log."""

import msgspec
from msgspec.structs import replace

from turnwright.commands import setup
from turnwright.commands.answer import Answer, Source, checked_prose, said
from turnwright.commands.people.access import access_by
from turnwright.commands.people.drafts import APPLICATION
from turnwright.commands.people.seating import seat_of, take_seat
from turnwright.commands.sheets import try_sheet
from turnwright.common.problems import Refusal, Stale
from turnwright.common.versions import check_version, version_of
from turnwright.game import atomic, playing, reading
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


def applications(store: Store, game: str) -> dict[Person, Application]:
    """Those of people who still have a seat, whether waiting or sent back.

    When a rewind undoes a power's joining, its sheet waits again.
    """
    with store.connected(write=False) as connection:
        seats, sent = People(connection).seats_at(game), Drafts(connection, game).on(APPLICATION)
    found = {seat.person: _application(store, seat, sent.get(seat.person)) for seat in seats}
    return {person: application for person, application in found.items() if application}


@atomic
def apply(store: Store, game: str, person: Person, sheet: Source, version: str | None = None) -> Answer:
    """Send a sound sheet to the GM, in place of any that was sent before, whose `version` the sender saw."""
    if (tried := try_sheet(store, game, sheet)).problems:
        raise Refusal(*tried.problems)
    with store.write(game), store.connected(write=True) as connection:
        seat, drafts = seat_of(People(connection), game, person.id), Drafts(connection, game)
        if power := _power_in_play(store, seat):
            raise Refusal(f"you play {power} already, and a person plays one power in a game")
        earlier = _application(store, seat, drafts.of(person).get(APPLICATION))
        why = "your sheet has been sent from elsewhere, or sent back, since you looked; nothing was done"
        check_version(version, earlier.version if earlier else "", why, text=sheet.text)
        drafts.keep(person, APPLICATION, msgspec.json.encode(sent := Application(sheet.text)))
    power = tried.data["name"]
    return Answer({"power": power, "version": sent.version}, said(f"The sheet of {power} is with the GM."))


@atomic
def approve(store: Store, game: str, person: int, sheet: Source, version: str | None = None) -> Answer:
    """The sheet is given again, so that what joins is what the GM read, or changed."""
    with playing(store, game) as played, store.connected(write=True) as connection:
        people = People(connection)
        seat = seat_of(people, game, person)
        _waiting(store, seat, version, text=sheet.text)
        if power := _power_in_play(store, seat):
            raise Refusal(
                f"{seat.person.name} plays {power} already. Send this sheet back, or add its power from the "
                "Desk and choose its player under People"
            )
        given = setup.sheet_input(sheet)
        if (
            seat.power_id and given.power == seat.power
        ):  # a rewind undid its joining, and it is the same power
            given = replace(given, id=seat.power_id)
        with sheet.blamed():
            played.play(given)
        ended = take_seat(store, people, seat._replace(power=given.power, power_id=given.id))
        Drafts(connection, game).drop(seat.person, APPLICATION)
    return setup.joined(played, given.power, *ended)


@atomic
def send_back(store: Store, game: str, person: int, note: str, version: str | None = None) -> Answer:
    if not (note := checked_prose(note)):
        raise Refusal("say what should change")
    with store.write(game), store.connected(write=True) as connection:
        seat = seat_of(People(connection), game, person)
        returned = replace(_waiting(store, seat, version, note=note), note=note)
        Drafts(connection, game).keep(seat.person, APPLICATION, msgspec.json.encode(returned))
    return Answer({"person": person}, said(f"The sheet went back to {seat.person.name}, with your note."))


def _application(store: Store, seat: Seat, stored: bytes | None) -> Application | None:
    if stored is not None:
        return msgspec.json.decode(stored, type=Application)
    if seat.power is None or access_by(store, seat).power:
        return None
    with reading(store, seat.game) as history:
        undone = [sheet.text for _, sheet in history.sheets_of(seat.power) if sheet.id == seat.power_id]
    return Application(undone[-1]) if undone else None


def _waiting(store: Store, seat: Seat, version: str | None, **handed_back: str) -> Application:
    name = seat.person.name
    with store.connected(write=False) as connection:
        waiting = _application(store, seat, Drafts(connection, seat.game).of(seat.person).get(APPLICATION))
    if waiting is None:
        raise (Stale if version else Refusal)(f"no sheet of {name}'s is waiting")
    why = f"the sheet of {name} has been changed or sent back since you looked, so nothing was done"
    check_version(version, waiting.version, why, sheet=waiting.text, **handed_back)
    return waiting


def _power_in_play(store: Store, seat: Seat) -> str | None:
    power = access_by(store, seat).power
    with reading(store, seat.game) as history:
        return power if power and history.view("").world.roster[power] else None
