"""What a person is at each game. A seat at a campaign is a seat at its battles."""

from collections.abc import Iterator

from turnwright.campaign.war.events import BattleJoined
from turnwright.commands.actors import Access
from turnwright.commands.permissions import secrets_are_open
from turnwright.common import names
from turnwright.game import reading
from turnwright.store import Store
from turnwright.store.people import People, Person, Seat


def access_to(store: Store, game: str, person: Person | None) -> Access | None:
    """A person's access to a game. None means that they may not even know whether it exists."""
    if person and person.is_host:
        name = names.same(game, store.games())
        return Access(name, "gm") if name else None
    key, origin = names.key(game), store.battles.origin_of(game)
    seats = _seats(store, person)
    found = [access_by(_seen_from(seat, store), seat) for seat in seats if names.key(seat.game) == key]
    if not found and origin and (campaign := access_to(store, origin.campaign, person)):
        seen = store if campaign.role == "gm" else store.as_published()
        found = [each for each in battles_of(seen, campaign) if names.key(each.game) == key]
    return next(iter(found or (each for each in _public(store) if names.key(each.game) == key)), None)


def access_by(store: Store, seat: Seat) -> Access:
    """The access that a seat gives. It has no power if a rewind undid that power's joining."""
    if seat.power is None:
        return Access(seat.game, seat.role)
    with reading(store, seat.game) as history:
        hold = history.log.hold()  # a seat keeps its power's old name until a new one is published
        power = history.name_now(seat.power, hold.seq) if hold else seat.power
        stands = history.power_id(power) == seat.power_id
    return Access(seat.game, seat.role, power if stands else None)


def games_of(store: Store, person: Person | None) -> list[Access]:
    """The games that a person has a seat at, and then those that anyone may watch."""
    if person and person.is_host:
        return [Access(name, "gm") for name in store.games()]
    own = [access_by(_seen_from(seat, store), seat) for seat in _seats(store, person)]
    return own + [each for each in _public(store) if all(each.game != seat.game for seat in own)]


def may_create(store: Store, person: Person | None) -> bool:
    return person is not None and (person.is_host or any(each.role == "gm" for each in _seats(store, person)))


def battles_of(store: Store, campaign: Access) -> Iterator[Access]:
    games = store.battles.games_of(campaign.game)
    for joined, ally in _battles_and_names(store, campaign):
        if joined.battle in games and campaign.role == "gm":
            yield Access(games[joined.battle], "gm")
        elif joined.battle in games and ally in joined.sides:
            yield Access(games[joined.battle], "player", joined.sides[ally], ally)
        elif joined.battle in games and secrets_are_open(store, campaign.game):
            yield Access(games[joined.battle], "onlooker")


def battles_joined(store: Store, game: str) -> list[BattleJoined]:
    return [joined for joined, _ in _battles_and_names(store, Access(game, "gm"))]


def _battles_and_names(store: Store, campaign: Access) -> list[tuple[BattleJoined, str | None]]:
    """Each battle, with the name that the seat's power had when it was joined, and keeps within it."""
    with reading(store, campaign.game) as history:
        return [
            (entry.event, campaign.power and history.name_at(campaign.power, entry.seq))
            for entry in history.entries(kinds=["battle_joined"])
            if isinstance(entry.event, BattleJoined)
        ]


def _seen_from(seat: Seat, store: Store) -> Store:
    return store if seat.role == "gm" else store.as_published()


def _seats(store: Store, person: Person | None) -> list[Seat]:
    if person is None:
        return []
    with store.connected(write=False) as connection:
        return People(connection).seats_of(person)


def _public(store: Store) -> list[Access]:
    with store.connected(write=False) as connection:
        return [Access(name, "onlooker") for name in People(connection).public_games()]
