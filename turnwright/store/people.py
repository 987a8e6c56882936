"""Who may come in: people, their keys, and their seats at games."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Select, bindparam, or_, select

from turnwright.common import names
from turnwright.common.unicode import is_printable
from turnwright.store.tables import game_id, games, keys, people, public_games, seats

Role = Literal["gm", "player"]
KeyKind = Literal["link", "pass", "session"]

# Every request asks these. Each is built once, since building one takes longer than running it.
_HOLDER = (
    select(people, keys.c.kind)
    .join(keys)
    .where(
        keys.c.digest == bindparam("digest"), or_(keys.c.expires.is_(None), keys.c.expires > bindparam("now"))
    )
)
_SEATS = (
    select(games.c.name, seats.c.role, seats.c.power, seats.c.power_id, people)
    .select_from(seats.join(games).join(people))
    .order_by(games.c.id, people.c.id)
)
_SEATS_OF = _SEATS.where(seats.c.person == bindparam("person"))
_SEATS_AT = _SEATS.where(games.c.key == bindparam("game"))
_SEAT_AT = _SEATS_OF.where(games.c.key == bindparam("game"))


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
        row = self._connection.execute(_HOLDER, {"digest": digest, "now": now}).first()
        return Person(*row[:-1]) if row and row.kind in kinds else None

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
        return self._seats(_SEATS_OF, person=person.id)

    def seats_at(self, game: str) -> list[Seat]:
        return self._seats(_SEATS_AT, game=names.key(game))

    def seat_at(self, game: str, person: Person) -> Seat | None:
        if not is_printable(key := names.key(game)):  # the drivers cannot send some such text
            return None
        return next(iter(self._seats(_SEAT_AT, person=person.id, game=key)), None)

    def seats_under(self, gm: Person, most: int | None = None) -> list[Seat]:
        """The seats at the games that someone runs. `most` keeps those of the people who came last."""
        query = _SEATS
        if not gm.is_host:
            own = seats.alias()
            runs = select(own).where(own.c.game == seats.c.game, own.c.person == gm.id, own.c.role == "gm")
            query = query.where(runs.exists())
        if most is not None:
            newest = query.with_only_columns(seats.c.person).distinct().order_by(None)
            latest = newest.order_by(seats.c.person.desc()).limit(most)
            query = query.where(seats.c.person.in_(list(self._connection.scalars(latest))))
        return self._seats(query)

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

    def is_public(self, game: str) -> bool:
        query = select(public_games).where(public_games.c.game == game_id(game))
        return self._connection.execute(query).first() is not None

    def publish(self, game: str, public: bool) -> None:
        self._connection.execute(public_games.delete().where(public_games.c.game == game_id(game)))
        if public:
            self._connection.execute(public_games.insert().values(game=game_id(game)))

    def _seats(self, query: "Select[*tuple[Any, ...]]", **values: object) -> list[Seat]:
        rows = self._connection.execute(query, values).all()
        return [Seat(game, Person(*person), role, power, id) for game, role, power, id, *person in rows]
