"""Who may come in: people, their keys, and their seats at games."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, or_, select

from turnwright.store.tables import game_id, games, keys, people, public_games, seats

Role = Literal["gm", "player"]
KeyKind = Literal["link", "pass", "session"]


class Person(NamedTuple):
    id: int
    name: str
    is_host: bool


class Seat(NamedTuple):
    game: str
    person: Person
    role: Role
    power: str | None  # a player has none until their sheet is approved
    power_id: str = ""  # which tells that power from a namesake


class People:
    """These tables, within one transaction. A key is known here only by its digest."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, name: str, *, is_host: bool = False) -> Person:
        added = people.insert().values(name=name, is_host=is_host).returning(people.c.id)
        return Person(self._connection.execute(added).scalar_one(), name, is_host)

    def host(self) -> Person | None:
        row = self._connection.execute(select(people).where(people.c.is_host).order_by(people.c.id)).first()
        return Person(*row) if row else None

    def holder(self, digest: bytes, kinds: Collection[KeyKind], now: int) -> Person | None:
        """The person whose key this is, if it has not expired."""
        live = or_(keys.c.expires.is_(None), keys.c.expires > now)
        query = select(people).join(keys).where(keys.c.digest == digest, keys.c.kind.in_(kinds), live)
        row = self._connection.execute(query).first()
        return Person(*row) if row else None

    def give_key(self, person: Person, digest: bytes, kind: KeyKind, expires: int | None, most: int) -> None:
        """Past `most` keys of one kind, those that would expire first are taken back."""
        held = select(keys.c.digest).where(keys.c.person == person.id, keys.c.kind == kind)
        surplus = list(self._connection.scalars(held.order_by(keys.c.expires.desc()).offset(most - 1)))
        self._connection.execute(keys.delete().where(keys.c.digest.in_(surplus)))
        self._connection.execute(
            keys.insert().values(digest=digest, person=person.id, kind=kind, expires=expires)
        )

    def take_key(self, digest: bytes) -> None:
        self._connection.execute(keys.delete().where(keys.c.digest == digest))

    def take_keys(self, person: Person) -> None:
        self._connection.execute(keys.delete().where(keys.c.person == person.id))

    def has_link(self, person: Person) -> bool:
        query = select(keys.c.digest).where(keys.c.person == person.id, keys.c.kind == "link")
        return self._connection.execute(query).first() is not None

    def seats_of(self, person: Person) -> list[Seat]:
        return self._seats(seats.c.person == person.id)

    def seats_at(self, game: str) -> list[Seat]:
        return self._seats(seats.c.game == game_id(game))

    def seat(self, seat: Seat) -> None:
        self.unseat(seat)
        self._connection.execute(
            seats.insert().values(
                game=game_id(seat.game),
                person=seat.person.id,
                role=seat.role,
                power=seat.power,
                power_id=seat.power_id,
            )
        )

    def unseat(self, seat: Seat) -> None:
        self._connection.execute(
            seats.delete().where(seats.c.game == game_id(seat.game), seats.c.person == seat.person.id)
        )

    def public_games(self) -> list[str]:
        return list(self._connection.scalars(select(games.c.name).join(public_games).order_by(games.c.id)))

    def publish(self, game: str, public: bool) -> None:
        self._connection.execute(public_games.delete().where(public_games.c.game == game_id(game)))
        if public:
            self._connection.execute(public_games.insert().values(game=game_id(game)))

    def _seats(self, wanted: ColumnElement[bool]) -> list[Seat]:
        query = select(games.c.name, seats.c.role, seats.c.power, seats.c.power_id, people).select_from(
            seats.join(games).join(people)
        )
        rows = self._connection.execute(query.where(wanted).order_by(games.c.id, people.c.id))
        return [Seat(game, Person(*person), role, power, id) for game, role, power, id, *person in rows]
