"""What a person is at each game. A seat at a campaign is a seat at its battles."""

from collections.abc import Iterator, Sequence

from turnwright.campaign.war.events import BattleJoined
from turnwright.commands.actors import Access, AccessRole
from turnwright.commands.permissions import secrets_are_open
from turnwright.game import reading
from turnwright.history import History
from turnwright.store import Store
from turnwright.store.people import People, Person, Seat


def access_to(store: Store, game: str, person: Person | None) -> Access | None:
    """A person's access to a game. None means that they may not even know whether it exists."""
    with store.at_one_moment() as moment:
        return _access_to(moment, game, person)


def _access_to(store: Store, game: str, person: Person | None) -> Access | None:
    if person and person.is_host:
        name = store.game_named(game)
        return Access(name, "gm") if name else None
    with store.connected(write=False) as connection:
        people = People(connection)
        if person and (seat := people.seat_at(game, person)):
            return access_by(_seen_from(seat, store), seat)
        if (name := store.game_named(game)) is None:
            return None
        onlooker = Access(name, "onlooker") if people.is_public(name) else None
    origin = store.battles.origin_of(name)
    if origin and (campaign := _access_to(store, origin.campaign, person)):
        seen = store if campaign.role == "gm" else store.as_published()
        return next((each for each in battles_of(seen, campaign) if each.game == name), onlooker)
    return onlooker


def access_by(store: Store, seat: Seat) -> Access:
    """The access that a seat gives. It has no power if a rewind undid that power's joining."""
    if seat.power is None:
        return Access(seat.game, seat.role)
    with reading(store, seat.game) as history:
        return Access(seat.game, seat.role, power_of(seat, history))


def power_of(seat: Seat, history: History) -> str | None:
    if seat.power is None:
        return None
    hold = history.log.hold()  # a seat keeps its power's old name until a new one is published
    power = history.name_now(seat.power, hold.seq) if hold else seat.power
    return power if history.power_id(power) == seat.power_id else None


def powers_of(seats: Sequence[Seat], history: History) -> dict[Seat, str | None]:
    def find() -> dict[Seat, str | None]:
        history.read_all_joinings()
        return {seat: power_of(seat, history) for seat in seats}

    return history.read_once(tuple(seats), find)


def roles_of(store: Store, person: Person | None) -> dict[str, AccessRole]:
    """What a person is at the games where they have a seat, and then at those that anyone may watch."""
    if person and person.is_host:
        return dict.fromkeys(store.games(), "gm")
    roles: dict[str, AccessRole] = {seat.game: seat.role for seat in _seats(store, person)}
    with store.connected(write=False) as connection:
        for game in People(connection).public_games():
            roles.setdefault(game, "onlooker")
    return roles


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
