"""Which person a Discord account is. It is one person at each game, so no GM's word counts at another's."""

from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple, TypedDict

from turnwright.commands.actors import Access, Actor, Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.discord import rooms
from turnwright.commands.inputs import Source
from turnwright.commands.people import applications, keys, seating
from turnwright.commands.people.access import access_to
from turnwright.commands.permissions import Forbidden, Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.base import GM
from turnwright.notifications.notices import Notice
from turnwright.store import Store
from turnwright.store.discord_games import DiscordGame, Room, games_in
from turnwright.store.people import People, Person, Role, Seat


class Account(NamedTuple):
    """A user of Discord."""

    id: int
    name: str


class Whereabouts(NamedTuple):
    game: str
    person: Person | None  # None if the account has no seat
    room: Room | None  # the one that they are in


class SiteLink(TypedDict):
    link: str | None


@query(Permission.STORE_OWNER)
def locate(grant: Grant, guild: int, channel: int, account: int) -> Whereabouts:
    """The game that is meant: the channel's, or the server's only one, or the account's only one there.

    An archived game is meant only in its own channels, or if there is no other.
    """
    found = []
    with grant.store.connected(write=False) as connection:
        is_archived = games_in(connection, guild)
        for game in is_archived:
            here = (room for room in DiscordGame(connection, game).rooms() if room.discord_id == channel)
            seat = _seat_of(grant.store, game, account)
            found.append(Whereabouts(game, seat.person if seat else None, next(here, None)))
    if not found:
        raise Refusal("no game is on this server yet: its GM begins with /gm setup", code="not_found")
    going = [each for each in found if not is_archived[each.game]] or found
    for fitting in ([each for each in found if each.room], going, [each for each in going if each.person]):
        if len(fitting) == 1:
            return fitting[0]
    raise Refusal("this server has several games: do that in a channel of the one you mean", code="ambiguous")


@query(Permission.GM)
def power_of(grant: Grant, game: str, account: Account) -> str:
    seat = _seat_of(grant.store, game, account.id)
    access = seat and access_to(grant.store, game, seat.person)
    if not (access and access.power):
        raise Refusal(f"{account.name} plays no power in {game}")
    return access.power


@query(Permission.GM)
def tied_to(grant: Grant, game: str, person: int) -> int | None:
    """A person's account, if they came by way of Discord."""
    with grant.store.connected(write=False) as connection:
        accounts = DiscordGame(connection, game).accounts()
    return next((account for account, each in accounts.items() if each.id == person), None)


@command(Permission.GM)
def seat(
    grant: Grant, game: str, account: Account, role: Role, power: str | None, alone: bool = False
) -> Result[seating.PersonId]:
    """`alone` hands the power over: its other players lose their seats."""
    old = _seat_of(grant.store, game, account.id)
    if old and old.person == grant.person:
        raise Refusal("you would no longer be the GM; to give a power's orders, use /gm orders")
    before = seating.seats.using(grant, game).data["seats"]
    person = _seat_account(grant, game, account, role, power, alone)
    after = {each["person"]: each for each in seating.seats.using(grant, game).data["seats"]}
    power = after[person.id]["power"]
    lines = [f"{person.name} {f'plays {power} in' if power else 'is a GM of'} {game}."]
    if ousted := [each["name"] for each in before if each["person"] not in after]:
        lines.append(f"That ends the seat of {listed(ousted)}.")
    if others := [
        each["name"] for id, each in after.items() if id != person.id and power and each["power"] == power
    ]:
        lines.append(f"They share it with {listed(others)}. To leave them alone with it, use /gm handover.")
    return Result({"person": person.id}, untitled(" ".join(lines)))


@command(Permission.GM)
def unseat(grant: Grant, game: str, account: Account) -> Result[seating.PersonId]:
    old = _seat_of(grant.store, game, account.id)
    if old is None:
        raise Refusal(f"{account.name} has no seat at {game}")
    if old.person == grant.person:
        raise Refusal("you cannot end your own seat from here")
    return seating.dismiss.using(grant, game, old.person.id)


@command(Permission.STORE_OWNER)
def apply(grant: Grant, game: str, account: Account, sheet: Source) -> Result[applications.SheetSent]:
    """Send the GM a sheet. A newcomer gets a seat with no power, unless the sheet is refused."""
    old = _seat_of(grant.store, game, account.id)
    person = old.person if old else _seat_account(_as_gm(grant, game), game, account, "player", None)
    applicant = applications.apply.authorize(Actor.of(grant.store, person), game)
    earlier = applications.own.using(applicant, game)
    sent = applications.apply.using(applicant, game, sheet)
    if earlier is None or earlier.version != sent.data["version"]:
        news = f"{person.name} has sent the sheet of {sent.data['power']}."
        notice = Notice(f"{game}: a sheet waits for you", news, topic=f"{rooms.SHEET} {person.id}")
        rooms.post(grant.store, game, GM, notice)
    return sent


@command(Permission.MEMBER, repeatable=True)
def site_link(grant: Grant, game: str, base_url: str) -> Result[SiteLink]:
    """It lasts a day, and leaves any other link of theirs working."""
    with grant.store.connected(write=True) as connection:
        link = keys.link_for(keys.issue(People(connection), grant.someone, "pass"), base_url)
    return Result({"link": link}, untitled("This link signs you in, and works for a day. Give it to nobody."))


def seat_as_gm(grant: Grant, game: str, account: Account, asker: Person | None) -> None:
    """Make an account the GM who asked for its code. For the host it gets a seat, at this game alone."""
    access = asker and access_to(grant.store, game, asker)
    if asker and not (access and access.role == "gm"):
        raise Forbidden(f"that code was made by someone who is no longer a GM of {game}")
    old = _seat_of(grant.store, game, account.id)
    if old and old.power:
        raise Refusal(f"you play {old.power}, and a GM sees every secret, so a GM cannot also play a power")
    with grant.store.connected(write=True) as connection:
        if old:
            seating.take_seat(grant.store, People(connection), old._replace(role="gm"))
        elif asker and not asker.is_host:
            DiscordGame(connection, game).tie(account.id, asker)
        else:
            _seat_account(_as_gm(grant, game), game, account, "gm", None)


def _seat_account(
    grant: Grant, game: str, account: Account, role: Role, power: str | None, alone: bool = False
) -> Person:
    old = _seat_of(grant.store, game, account.id)
    guest = old.person.id if old else _free_name(grant.store, game, account.name)
    seated = seating.invite.using(grant, game, guest, role, power, "", alone).data
    with grant.store.connected(write=True) as connection:
        person = seating.seat_of(People(connection), game, seated["person"]).person
        DiscordGame(connection, game).tie(account.id, person)
    return person


def _seat_of(store: Store, game: str, account: int) -> Seat | None:
    with store.connected(write=False) as connection:
        person = DiscordGame(connection, game).accounts().get(account)
        seats = People(connection).seats_of(person) if person else []
    return next((each for each in seats if each.game == game), None)


def _free_name(store: Store, game: str, name: str) -> str:
    with store.connected(write=False) as connection:
        taken = [each.person.name for each in People(connection).seats_at(game)]
    tries = chain([name] if names.key(name) else [], (f"{name} {number}" for number in count(2)))
    return next(each for each in tries if not names.same(each, taken))


def _as_gm(grant: Grant, game: str) -> Grant:
    return replace(grant, game_access=Access(game, "gm"))
