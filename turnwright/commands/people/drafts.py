"""What people have typed and not yet sent. It is no part of the log.

A save replaces the draft whose version it names, and no other. So when two devices write on one subject,
it has two drafts until their author chooses.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypedDict

import msgspec

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.game import reading
from turnwright.store import Store
from turnwright.store.drafts import Drafts
from turnwright.store.people import People, Person

APPLICATION = "#application"  # no subject that a person chooses begins with #

_SUBJECT = regex(rf"(?!#)[^\x00-\x1f]{{1,{3 * limits.NAME_LENGTH}}}")
_ORDERS_SUBJECT = regex(r"orders: ([^:#]+)(?:#([^:]+))?: (.+)")  # no name holds : or #


class DraftView(TypedDict):
    text: str
    add: bool
    version: str


class OwnDrafts(TypedDict):
    drafts: dict[str, str]  # by subject, the text of the first
    versions: dict[str, list[DraftView]]


class DraftKept(TypedDict):
    version: str
    others: list[DraftView]


class Draft(msgspec.Struct, frozen=True):
    text: str
    add: bool = False  # these orders are meant to be added to those that were sent

    @property
    def version(self) -> str:
        return version_of(self.text, self.add)

    def view(self) -> DraftView:
        return {"text": self.text, "add": self.add, "version": self.version}


class OrdersSubject(NamedTuple):
    """What a draft of orders is for. The id tells a power from a namesake that a rewind undid."""

    power: str  # the name under which it joined, so that a draft outlasts a change of name
    power_id: str
    turn: str

    def __str__(self) -> str:
        whose = f"{self.power}#{self.power_id}" if self.power_id else self.power
        return f"orders: {whose}: {self.turn}"

    @staticmethod
    def parse(subject: str) -> "OrdersSubject | None":
        found = _ORDERS_SUBJECT.fullmatch(subject)
        return OrdersSubject(*found.groups("")) if found else None


@query(Permission.OWN_POWER)
def orders_subject(grant: Grant, game: str, power: str, turn: str) -> OrdersSubject:
    with reading(grant.store, game) as history:
        first_name = history.view("").world.first_name(power)
        return OrdersSubject(first_name, history.power_id(power) or "", turn)


@query(Permission.MEMBER)
def drafts_of(grant: Grant, game: str) -> dict[str, list[Draft]]:
    """The actor's own, by subject, in the order in which they were begun."""
    with grant.store.connected(write=False) as connection:
        return _read(Drafts(connection, game), grant.someone)


@query(Permission.MEMBER)
def listing(grant: Grant, game: str) -> Result[OwnDrafts]:
    kept = drafts_of.using(grant, game)
    data: OwnDrafts = {
        "drafts": {subject: first.text for subject, (first, *_) in kept.items()},
        "versions": {subject: [draft.view() for draft in each] for subject, each in kept.items()},
    }
    return Result(data, untitled())


@command(Permission.MEMBER, repeatable=True, atomic=False)
def keep(
    grant: Grant, game: str, subject: str, draft: Draft, version: str | None = None
) -> Result[DraftKept]:
    """Put a draft in place of the one with that version, or with None the first.

    If none has that version, the draft is kept beside them. An empty text only discards.
    """
    person = grant.someone
    if not _SUBJECT.fullmatch(subject):
        raise Refusal(f"{names.quoted(subject)} cannot be the subject of a draft")
    if len(draft.text.encode()) > limits.FILE_BYTES:
        raise Refusal(f"a draft is at most {limits.FILE_BYTES:,} bytes long", code="over_limit")
    with locked(grant.store, game) as (drafts, _):
        owned = _read(drafts, person)
        before = owned.get(subject, [])
        place = next((n for n, each in enumerate(before) if version in (None, each.version)), len(before))
        after = [*before[:place], draft, *before[place + 1 :]]
        after = [each for each in dict.fromkeys(after) if each.text]
        if len(after) > len(before) and sum(map(len, owned.values())) >= limits.DRAFTS:
            raise Refusal(
                f"you have {limits.DRAFTS} drafts in this game, which is the limit; discard one",
                code="over_limit",
            )
        _write(drafts, person, subject, after)
    others = [each.view() for each in after if each != draft]
    return Result({"version": draft.version if draft.text else "", "others": others}, untitled())


def drop_sent(store: Store, game: str, person: Person, first_name: str, text: str) -> None:
    """Drop a draft of orders for the power that joined under this name, if it is the text that was sent."""
    with store.connected(write=False) as connection:
        if not Drafts(connection, game).of(person):
            return
    with locked(store, game) as (drafts, _):
        for subject, kept in _read(drafts, person).items():
            meant = OrdersSubject.parse(subject)
            unsent = [each for each in kept if each.text != text]
            if meant and meant.power == first_name and unsent != kept:
                _write(drafts, person, subject, unsent)


def _read(drafts: Drafts, person: Person) -> dict[str, list[Draft]]:
    bodies = {subject: body for subject, body in drafts.of(person).items() if not subject.startswith("#")}
    return {subject: msgspec.json.decode(body, type=list[Draft]) for subject, body in bodies.items()}


def _write(drafts: Drafts, person: Person, subject: str, kept: list[Draft]) -> None:
    if kept:
        drafts.keep(person, subject, msgspec.json.encode(kept))
    else:
        drafts.drop(person, subject)


@contextmanager
def locked(store: Store, game: str) -> Iterator[tuple[Drafts, People]]:
    with store.atomically() as one, one.write(game), one.connected(write=True) as connection:
        yield Drafts(connection, game), People(connection)
