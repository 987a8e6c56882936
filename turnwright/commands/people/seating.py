"""Who sits at a game: inviting people, handing a power on, and taking a link back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from turnwright.commands.actors import Access, Grant
from turnwright.commands.clock import deadlines
from turnwright.commands.declaring import command, query
from turnwright.commands.people import keys
from turnwright.commands.people.access import access_by, battles_of, powers_of
from turnwright.commands.people.handover import seat_vacated
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.versions import check_version, version_of
from turnwright.common.wording import listed
from turnwright.game import reading, revising
from turnwright.history import History
from turnwright.reports.model import Code, Table
from turnwright.store import Store
from turnwright.store.people import People, Person, Role, Seat

_ONCE = "Send it to nobody else. It is shown only now, and if it is lost it can be renewed."
_CHANGED = "the seats have changed since you looked, so nothing was done"


class SeatView(TypedDict):
    person: int
    name: str
    role: Role
    power: str | None
    undone: str | None


class Seats(TypedDict):
    game: str
    seats: list[SeatView]
    public: bool
    version: str


class Invited(TypedDict):
    game: str
    person: int
    name: str
    role: Role
    power: str | None
    link: str | None
    version: str


class PersonId(TypedDict):
    person: int


class LinkRenewed(TypedDict):
    person: int
    link: str | None


class Publicity(TypedDict):
    public: bool


@query(Permission.GM)
def seats(grant: Grant, game: str) -> Result[Seats]:
    with reading(grant.store, game) as history, grant.store.connected(write=False) as connection:
        people = People(connection)
        powers = powers_of(people.seats_at(history.name), history)
        found = [_seat_view(seat, power) for seat, power in powers.items()]
        public = people.is_public(history.name)
        version = _version(history, people)
    rows = [[seat["name"], seat["role"], seat["power"] or ""] for seat in found]
    data: Seats = {"game": history.name, "seats": found, "public": public, "version": version}
    return Result(data, untitled(Table(["Name", "Role", "Power"], rows)))


def _seat_view(seat: Seat, power: str | None) -> SeatView:
    """`undone` names the seat's power while a rewind has undone its joining."""
    return {
        "person": seat.person.id,
        "name": seat.person.name,
        "role": seat.role,
        "power": power,
        "undone": None if power else seat.power,
    }


@command(Permission.GM)
def invite(
    grant: Grant,
    game: str,
    guest: str | int,
    role: Role,
    power: str | None,
    base_url: str,
    alone: bool = False,
    version: str | None = None,
    keep_power: bool = False,
) -> Result[Invited]:
    """Seat a new person, by name, or a known one, by number. `alone` unseats a power's other players.

    With `keep_power`, a player is given the power that they have now, whatever `power` is.
    """
    who = guest if isinstance(guest, str) else _acquaintance(grant, guest)
    with _seating(grant.store, game) as (history, people):
        if alone or not isinstance(who, str):
            check_version(version, _version(history, people), _CHANGED)
        if keep_power and role == "player":
            own = (seat for seat in people.seats_at(history.name) if seat.person == who)
            power = next((access_by(grant.store, seat).power for seat in own), None)
        if power is not None and role == "gm":
            raise Refusal("a GM sees every secret, so a GM cannot also play a power")
        power = power and power_named(power, history.view(""))
        power_id = (history.power_id(power) or "") if power else ""
        others = [seat for seat in people.seats_at(history.name) if seat.person != who]
        playing = [seat for seat in others if power and (seat.power, seat.power_id) == (power, power_id)]
        ousted = playing if alone else []
        others = [seat for seat in others if seat not in ousted]
        if len(others) >= limits.SEATS:
            raise Refusal(f"a game has at most {limits.SEATS:,} seats", code="over_limit")
        name = _unused(who if isinstance(who, str) else who.name, others)
        person = people.add(name) if isinstance(who, str) else who
        seat = Seat(history.name, person, role, power, power_id)
        is_new = seat not in people.seats_of(person)
        ended = [sentence for each in ousted for sentence in _unseat(grant.store, people, each)]
        ended += take_seat(grant.store, people, seat)
        if power and is_new and (alone or not playing):
            _unready(grant, Access(seat.game, role, power))
        if power and is_new and alone and not ousted:
            ended += seat_vacated(grant.store, None, Access(seat.game, role, power), power_id)
        link = keys.link_for(keys.renew(people, person), base_url) if isinstance(who, str) else None
        version = _version(history, people)
    part = "is a GM of" if role == "gm" else f"plays {power} in" if power else "may send a sheet to"
    lost = f" {listed(seat.person.name for seat in ousted)} no longer does." if ousted else ""
    news = f"{name} {part} {history.name}.{lost}"
    data: Invited = {
        "game": history.name,
        "person": person.id,
        "name": name,
        "role": role,
        "power": power,
        "link": link,
        "version": version,
    }
    if link is None:
        return Result(data, untitled(f"{news} The link that they have opens this game too.", *ended))
    return Result(data, untitled(f"{news} This is their link:", Code(link), _ONCE, *ended))


@command(Permission.GM)
def dismiss(grant: Grant, game: str, person: int, version: str | None = None) -> Result[PersonId]:
    with _seating(grant.store, game) as (history, people):
        check_version(version, _version(history, people), _CHANGED)
        seat = seat_of(people, history.name, person)
        ended = _unseat(grant.store, people, seat)
    return Result(
        {"person": person}, untitled(f"{seat.person.name} no longer has a seat at {history.name}.", *ended)
    )


@command(Permission.GM)
def renew(grant: Grant, game: str, person: int, base_url: str) -> Result[LinkRenewed]:
    """Give a person a new link. The asker sees it, and so must be a GM of every game that it opens."""
    asker = grant.someone
    with _seating(grant.store, game) as (history, people):
        owner = seat_of(people, history.name, person).person
        run = {seat.game for seat in people.seats_of(asker) if seat.role == "gm"}
        if not asker.is_host and (owner.is_host or any(s.game not in run for s in people.seats_of(owner))):
            raise Refusal(
                f"{owner.name}'s link opens other GMs' games too, so only the host can renew it",
                code="forbidden",
            )
        return _renewed(people, owner, base_url)


@command(Permission.SIGNED_IN)
def renew_own(grant: Grant, base_url: str) -> Result[LinkRenewed]:
    with grant.store.connected(write=True) as connection:
        return _renewed(People(connection), grant.someone, base_url)


def _renewed(people: People, person: Person, base_url: str) -> Result[LinkRenewed]:
    link = keys.link_for(keys.renew(people, person), base_url)
    news = f"The old link of {person.name} is dead, and every browser is signed out. This is the new one:"
    return Result({"person": person.id, "link": link}, untitled(news, Code(link), _ONCE))


@command(Permission.GM, repeatable=True)
def publish(grant: Grant, game: str, public: bool) -> Result[Publicity]:
    with _seating(grant.store, game) as (history, people):
        people.publish(history.name, public)
    who = "Anyone" if public else "Only those with a seat"
    return Result({"public": public}, untitled(f"{who} may read the bulletins of {history.name}."))


@query(Permission.SIGNED_IN)
def acquaintances(grant: Grant, most: int | None = None) -> dict[Person, list[str]]:
    """The people that a GM may seat at another game, each with the games that they are known from.

    `most` keeps only those who came to the site last.
    """
    known: dict[Person, list[str]] = {}
    with grant.store.connected(write=False) as connection:
        for seat in People(connection).seats_under(grant.someone, most):
            known.setdefault(seat.person, []).append(seat.game)
    return known


def _acquaintance(grant: Grant, number: int) -> Person:
    for person in acquaintances.using(grant):
        if person.id == number:
            return person
    raise names.UnknownName(f"nobody with the number {number} has a seat at a game of yours")


def seat_of(people: People, game: str, person: int) -> Seat:
    for seat in people.seats_at(game):
        if seat.person.id == person:
            return seat
    raise names.UnknownName(f"nobody with the number {person} has a seat at {game}")


def take_seat(store: Store, people: People, seat: Seat) -> list[str]:
    """Seat a person in place of any seat that they had at the game, and say what ended with that one."""
    old = next((each for each in people.seats_of(seat.person) if each.game == seat.game), seat)
    people.seat(seat)
    return [] if old == seat else _vacated(store, old)


@contextmanager
def _seating(store: Store, game: str) -> Iterator[tuple[History, People]]:
    """The game's history and its people, under the game's lock. Use it within an `atomic` command."""
    with revising(store, game) as history, store.connected(write=True) as connection:
        yield history, People(connection)


def _version(history: History, people: People) -> str:
    """The version of a game's seats. A rewind changes it too, since that can free a power's name."""
    return version_of(people.seats_at(history.name), history.place.line)


def _unseat(store: Store, people: People, seat: Seat) -> list[str]:
    people.unseat(seat)
    if not seat.person.is_host and not people.seats_of(seat.person):
        people.take_keys(seat.person)
    return _vacated(store, seat)


def _vacated(store: Store, seat: Seat) -> list[str]:
    return seat_vacated(store, seat.person, Access(seat.game, seat.role, seat.power), seat.power_id)


def _unready(grant: Grant, campaign: Access) -> None:
    """Take a power's ready marks away, here and in its battles, since its new player did not make them."""
    for access in (campaign, *battles_of(grant.store, campaign)):
        as_player = replace(grant, game_access=access)
        ready = deadlines.show.using(as_player, access.game).data["ready"]
        if access.power and (access.power in ready or access.ally in ready):
            deadlines.mark_ready.using(as_player, access.game, access.power, ready=False)


def _unused(name: str, seated: list[Seat]) -> str:
    """A new person's name, refused if it is taken, since the log identifies authors by name."""
    name = names.checked(name, "person")
    if names.same(name, (seat.person.name for seat in seated)):
        raise Refusal(f"someone called {name} has a seat already; give this person another name")
    if names.same(name, [keys.HOST, "the command line", "the deadline"]):
        raise Refusal(f"{names.quoted(name)} is a name that Turnwright uses itself")
    return name
