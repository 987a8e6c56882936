"""Keys: the secret in a person's link, and the sessions that a browser gets for it. Only digests are kept."""

import secrets
import time
from collections.abc import Collection
from hashlib import sha256
from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.reports.model import Code
from turnwright.store import Store
from turnwright.store.people import KeyKind, People, Person

HOST = "the host"  # who installed Turnwright, and is a GM of every game

_DAY = 24 * 60 * 60
LIFETIMES: dict[KeyKind, int | None] = {"link": None, "pass": _DAY, "session": 180 * _DAY}
_NOTES = {
    "link": "This link makes you the GM of every game here. Keep it: it is shown only now.",
    "pass": "The GM's link that you kept still works. This one does too, for a day.",
}
_MOST: dict[KeyKind, int] = {"link": 1, "pass": 20, "session": 20}


class HostLink(TypedDict):
    link: str


class Identity(TypedDict):
    person: int
    name: str
    is_host: bool


def issue(people: People, person: Person, kind: KeyKind) -> str:
    key, lifetime = secrets.token_urlsafe(32), LIFETIMES[kind]
    people.give_key(person, _digest(key), kind, lifetime and int(time.time()) + lifetime, _MOST[kind])
    return key


def renew(people: People, person: Person) -> str:
    """A new link, which ends the old one and signs every browser out."""
    people.take_keys(person)
    return issue(people, person, "link")


def holder(store: Store, key: str, kinds: Collection[KeyKind]) -> Person | None:
    with store.connected(write=False) as connection:
        return People(connection).holder(_digest(key), kinds, int(time.time()))


def sign_in(store: Store, link: str) -> str | None:
    """A session for whoever holds this link."""
    if holder(store, link, ("link", "pass")) is None:  # so that a guess never waits for the lock
        return None
    with store.connected(write=True) as connection:
        people = People(connection)
        person = people.holder(_digest(link), ("link", "pass"), int(time.time()))
        return issue(people, person, "session") if person else None


def new_session(store: Store, person: Person) -> str:
    with store.connected(write=True) as connection:
        return issue(People(connection), person, "session")


@command(Permission.SIGNED_IN, repeatable=True, atomic=False)
def sign_out(grant: Grant, session: str) -> Result[Nothing]:
    with grant.store.connected(write=True) as connection:
        People(connection).take_key(_digest(session))
    return Result({}, untitled("Signed out."))


@query(Permission.SIGNED_IN)
def identity(grant: Grant) -> Result[Identity]:
    person = grant.someone
    return Result(
        {"person": person.id, "name": person.name, "is_host": person.is_host}, untitled(person.name)
    )


@command(Permission.STORE_OWNER, atomic=False)
def host_link(grant: Grant, base_url: str, anew: bool = False) -> Result[HostLink]:
    key, kind = host_key(grant.store, anew)
    link = link_for(key, base_url)
    return Result({"link": link}, untitled(_NOTES[kind], Code(link)))


def host_key(store: Store, anew: bool = False) -> tuple[str, KeyKind]:
    """A key for the host: a link the first time or if `anew`, and otherwise a pass.

    Only a link's digest is stored, so an existing link cannot be shown again.
    """
    with store.connected(write=True) as connection:
        people = People(connection)
        host = people.host() or people.add(HOST, is_host=True)
        if anew or not people.has_link(host):
            return renew(people, host), "link"
        return issue(people, host, "pass"), "pass"


def link_for(key: str, base_url: str) -> str:
    return f"{base_url.rstrip('/')}/k/{key}"


def _digest(key: str) -> bytes:
    """A key has 256 random bits, so it needs neither salt nor a slow hash."""
    return sha256(key.encode(errors="replace")).digest()
