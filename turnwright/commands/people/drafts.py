"""Drafts, and sheets that wait for the GM's approval. Neither is part of the log."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from turnwright.commands import setup
from turnwright.commands.answer import Answer, Source, checked_reason, said
from turnwright.commands.people.seating import seat_of
from turnwright.commands.sheets import try_sheet
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.drafts import Drafts
from turnwright.store.people import People, Person

_APPLICATION = "#application"  # no subject that a person chooses begins with #


class Application(msgspec.Struct, frozen=True):
    """A sheet that was sent to the GM. With a note, it has been sent back."""

    text: str
    note: str = ""


def orders_subject(power: str, turn: str) -> str:
    return f"orders: {power}: {turn}"


def drafts_of(store: Store, game: str, person: Person) -> dict[str, str]:
    with store.connected(write=False) as connection:
        kept = Drafts(connection, game).of(person)
    return {subject: body.decode() for subject, body in kept.items() if subject != _APPLICATION}


def keep(store: Store, game: str, person: Person, subject: str, text: str) -> None:
    """An empty text drops the draft."""
    if not (subject.isprintable() and 0 < len(subject) <= 3 * limits.NAME_LENGTH) or subject[0] == "#":
        raise Refusal(f"{names.quoted(subject)} cannot be the subject of a draft")
    if len(body := text.encode()) > limits.FILE_BYTES:
        raise Refusal(f"a draft is at most {limits.FILE_BYTES:,} bytes long")
    with _locked(store, game) as (drafts, _):
        drafts.drop(person, subject)
        if text and len(drafts.of(person)) >= limits.DRAFTS:
            raise Refusal(f"you have {limits.DRAFTS} drafts in this game, which is the limit; discard one")
        if text:
            drafts.keep(person, subject, body)


def applications(store: Store, game: str) -> dict[Person, Application]:
    """Those of people who still have a seat, whether waiting or sent back."""
    with store.connected(write=False) as connection:
        seated = {seat.person for seat in People(connection).seats_at(game)}
        sent = Drafts(connection, game).on(_APPLICATION)
    return {who: msgspec.json.decode(body, type=Application) for who, body in sent.items() if who in seated}


def apply(store: Store, game: str, person: Person, sheet: Source) -> Answer:
    """Send a sound sheet to the GM, in place of any that was sent before."""
    if (tried := try_sheet(store, game, sheet)).problems:
        raise Refusal(*tried.problems)
    power = tried.data["name"]
    with _locked(store, game) as (drafts, _):
        drafts.keep(person, _APPLICATION, msgspec.json.encode(Application(sheet.text)))
    return Answer({"power": power}, said(f"The sheet of {power} is with the GM."))


def approve(store: Store, game: str, person: int, sheet: Source) -> Answer:
    """The sheet is given again, so that what joins is what the GM read, or changed."""
    with store.atomically() as one, _locked(one, game) as (drafts, people):
        seat = seat_of(people, game, person)
        _waiting(drafts, seat.person)
        joined = setup.join(one, game, sheet)
        power = joined.data["power"]
        for other in people.seats_at(game):
            if other.power == power:  # of a namesake that a rewind undid
                people.seat(other._replace(power=None))
        people.seat(seat._replace(power=power))
        drafts.drop(seat.person, _APPLICATION)
    return joined


def send_back(store: Store, game: str, person: int, note: str) -> Answer:
    note = checked_reason(note, "say what should change")
    with _locked(store, game) as (drafts, people):
        owner = seat_of(people, game, person).person
        drafts.keep(owner, _APPLICATION, msgspec.json.encode(Application(_waiting(drafts, owner).text, note)))
    return Answer({"person": person}, said(f"The sheet went back to {owner.name}, with your note."))


def _waiting(drafts: Drafts, person: Person) -> Application:
    if (body := drafts.of(person).get(_APPLICATION)) is None:
        raise Refusal(f"no sheet of {person.name}'s is waiting")
    return msgspec.json.decode(body, type=Application)


@contextmanager
def _locked(store: Store, game: str) -> Iterator[tuple[Drafts, People]]:
    with store.atomically() as one, one.write(game), one.connected(write=True) as connection:
        yield Drafts(connection, game), People(connection)
