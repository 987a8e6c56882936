"""Sheets that wait for the GM's approval. They are no part of the log."""

import msgspec

from turnwright.commands import setup
from turnwright.commands.answer import Answer, Source, checked_reason, said
from turnwright.commands.people.drafts import APPLICATION, locked
from turnwright.commands.people.seating import seat_of
from turnwright.commands.sheets import try_sheet
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.drafts import Drafts
from turnwright.store.people import People, Person


class Application(msgspec.Struct, frozen=True):
    """A sheet that was sent to the GM. With a note, it has been sent back."""

    text: str
    note: str = ""


def applications(store: Store, game: str) -> dict[Person, Application]:
    """Those of people who still have a seat, whether waiting or sent back."""
    with store.connected(write=False) as connection:
        seated = {seat.person for seat in People(connection).seats_at(game)}
        sent = Drafts(connection, game).on(APPLICATION)
    return {who: msgspec.json.decode(body, type=Application) for who, body in sent.items() if who in seated}


def apply(store: Store, game: str, person: Person, sheet: Source) -> Answer:
    """Send a sound sheet to the GM, in place of any that was sent before."""
    if (tried := try_sheet(store, game, sheet)).problems:
        raise Refusal(*tried.problems)
    power = tried.data["name"]
    with locked(store, game) as (drafts, _):
        drafts.keep(person, APPLICATION, msgspec.json.encode(Application(sheet.text)))
    return Answer({"power": power}, said(f"The sheet of {power} is with the GM."))


def approve(store: Store, game: str, person: int, sheet: Source) -> Answer:
    """The sheet is given again, so that what joins is what the GM read, or changed."""
    with store.atomically() as one, locked(one, game) as (drafts, people):
        seat = seat_of(people, game, person)
        _waiting(drafts, seat.person)
        joined = setup.join(one, game, sheet)
        power = joined.data["power"]
        for other in people.seats_at(game):
            if other.power == power:  # of a namesake that a rewind undid
                people.seat(other._replace(power=None))
        people.seat(seat._replace(power=power))
        drafts.drop(seat.person, APPLICATION)
    return joined


def send_back(store: Store, game: str, person: int, note: str) -> Answer:
    note = checked_reason(note, "say what should change")
    with locked(store, game) as (drafts, people):
        owner = seat_of(people, game, person).person
        drafts.keep(owner, APPLICATION, msgspec.json.encode(Application(_waiting(drafts, owner).text, note)))
    return Answer({"person": person}, said(f"The sheet went back to {owner.name}, with your note."))


def _waiting(drafts: Drafts, person: Person) -> Application:
    if (body := drafts.of(person).get(APPLICATION)) is None:
        raise Refusal(f"no sheet of {person.name}'s is waiting")
    return msgspec.json.decode(body, type=Application)
