"""What people have typed and not yet sent. It is no part of the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.drafts import Drafts
from turnwright.store.people import People, Person

APPLICATION = "#application"  # no subject that a person chooses begins with #


def orders_subject(power: str, turn: str) -> str:
    return f"orders: {power}: {turn}"


def drafts_of(store: Store, game: str, person: Person) -> dict[str, str]:
    with store.connected(write=False) as connection:
        kept = Drafts(connection, game).of(person)
    return {subject: body.decode() for subject, body in kept.items() if subject != APPLICATION}


def keep(store: Store, game: str, person: Person, subject: str, text: str) -> None:
    """An empty text drops the draft."""
    if not (subject.isprintable() and 0 < len(subject) <= 3 * limits.NAME_LENGTH) or subject[0] == "#":
        raise Refusal(f"{names.quoted(subject)} cannot be the subject of a draft")
    if len(body := text.encode()) > limits.FILE_BYTES:
        raise Refusal(f"a draft is at most {limits.FILE_BYTES:,} bytes long")
    with locked(store, game) as (drafts, _):
        drafts.drop(person, subject)
        if text and len(drafts.of(person)) >= limits.DRAFTS:
            raise Refusal(f"you have {limits.DRAFTS} drafts in this game, which is the limit; discard one")
        if text:
            drafts.keep(person, subject, body)


@contextmanager
def locked(store: Store, game: str) -> Iterator[tuple[Drafts, People]]:
    with store.atomically() as one, one.write(game), one.connected(write=True) as connection:
        yield Drafts(connection, game), People(connection)
