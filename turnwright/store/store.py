"""The games in one database, and the transactions in which they are read and written."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import Connection, Row, bindparam, select
from sqlalchemy.exc import IntegrityError

from turnwright.common import names, unicode
from turnwright.common.problems import Refusal
from turnwright.store import schema
from turnwright.store.battles import Battles
from turnwright.store.database import Database
from turnwright.store.files import new_file
from turnwright.store.holding import HeldLog
from turnwright.store.location import database_at
from turnwright.store.log import Log
from turnwright.store.sqlite import mark_as_backup
from turnwright.store.tables import games
from turnwright.store.unit import Conflict, Unit

T = TypeVar("T")

LOCK_WAIT_SECONDS = 600
ATTEMPTS = 4

_GAME = select(games.c.id, games.c.name, games.c.archived).where(games.c.key == bindparam("key"))


def _always(game: str) -> bool:
    return True


class Store:
    """Every game's log. Threads may share it, and whatever ails the database comes out as a `Refusal`."""

    def __init__(
        self,
        database: Database,
        author: str | None = None,
        unit: Unit | None = None,
        sees_held: Callable[[str], bool] = _always,
    ) -> None:
        self._database, self._author, self._unit, self._sees_held = database, author, unit, sees_held

    @classmethod
    def open(cls, location: str, *, create: bool = False, lock_wait: float = LOCK_WAIT_SECONDS) -> Self:
        """The store at a SQLite path or a PostgreSQL URL. An older schema is backed up and upgraded."""
        database = database_at(location, create=create, lock_wait=lock_wait)
        try:
            schema.prepare(database, create=create)
        except BaseException:
            database.close()
            raise
        return cls(database)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def conninfo(self) -> str | None:
        """How libpq reaches the store, password included, if it is on PostgreSQL."""
        return self._database.conninfo

    @property
    def battles(self) -> Battles:
        return Battles(self)

    def signed(self, author: str) -> "Store":
        """The same store, with `author` recorded as the maker of the inputs written through it."""
        return Store(self._database, author, self._unit, self._sees_held)

    def as_published(self, but: Callable[[str], bool] = lambda _: False) -> "Store":
        """The same store, in which a log ends where its results are held back. `but` picks games to spare."""
        return Store(self._database, self._author, self._unit, but)

    def in_full(self) -> "Store":
        """The same store with nothing held back. What is read from it must not reach a player."""
        return Store(self._database, self._author, self._unit)

    def transact(self, work: Callable[["Store"], T]) -> T:
        """Do some work on the store that it is given, and keep all that it writes, or none.

        The work reads one moment of the store and holds no lock until it ends, or writes to a table beside
        the log. If what it used has changed by then, it is done again, and the last time under the lock.
        """
        if self._unit:
            return work(self)
        unit = None
        for _ in range(ATTEMPTS - 1):
            with suppress(Conflict), Unit(self._database, unit) as unit:
                return work(self._within(unit))
        with Unit(self._database, unit, eager=True) as unit:
            return work(self._within(unit))

    @contextmanager
    def atomically(self) -> Iterator["Store"]:
        """The store under its lock, for one thread: all that is done through it is kept, or none."""
        with self._working(lock=True) as unit:
            yield self._within(unit)

    @contextmanager
    def at_one_moment(self) -> Iterator["Store"]:
        """The store as it is now, for one thread to read. Several reads through it share their work."""
        with self._working(lock=False) as unit:
            yield self._within(unit)

    @contextmanager
    def connected(self, *, write: bool) -> Iterator[Connection]:
        """A transaction, for the modules of this package that keep tables beside the log."""
        with self._working(lock=write) as unit:
            yield unit.connection

    def games(self) -> list[str]:
        """The games' names, oldest first."""
        with self.connected(write=False) as connection:
            return _names(connection)

    def archived_games(self) -> set[str]:
        with self.connected(write=False) as connection:
            return set(connection.scalars(select(games.c.name).where(games.c.archived)))

    def game_named(self, text: str) -> str | None:
        """A game's name as the store spells it, if there is such a game."""
        with self._working(lock=False) as unit:
            row = _game(unit, text)
        return row.name if row else None

    @contextmanager
    def read(self, game: str) -> Iterator[Log]:
        """A game as it is at one moment. This neither waits for a writer nor holds one up."""
        with self._working(lock=False) as unit:
            yield self._as_seen(_log(unit, game, writable=False))

    @contextmanager
    def write(self, game: str, audiences: Collection[str] | None = None) -> Iterator[Log]:
        """A game to append to. All that is written is kept on a clean exit, and none of it otherwise.

        Within `transact`, a writer that uses only some audiences' events conflicts with no others. Outside
        it, the game's lock is held throughout, which on SQLite is the lock of every game.
        """
        lock = self._unit is None or self._unit.eager or self._unit.is_locked
        with self._working(lock=lock) as unit, nullcontext() if lock else unit.undoable():
            log = _log(unit, game, writable=True, author=self._author)
            log.open(audiences)
            yield self._as_seen(log)

    @contextmanager
    def create(self, game: str) -> Iterator[Log]:
        """As `write`, for a new game, which exists only after a clean exit."""
        with self.together() as transaction:
            yield transaction.create(game)

    @contextmanager
    def together(self) -> Iterator["Transaction"]:
        """One transaction for several new games."""
        with self._working(lock=True) as unit:
            yield Transaction(unit, self._author)

    def backup(self, path: Path) -> None:
        """Write every game, as it is at one moment, to a new SQLite store. Games may run meanwhile."""
        with new_file(path) as draft:
            self._database.copy_to(draft)
            mark_as_backup(draft)

    def _within(self, unit: Unit) -> "Store":
        return Store(self._database, self._author, unit, self._sees_held)

    def _as_seen(self, log: Log) -> Log:
        hold = None if self._sees_held is _always else log.hold()
        return HeldLog(log, hold) if hold and not self._sees_held(log.name) else log

    @contextmanager
    def _working(self, *, lock: bool) -> Iterator[Unit]:
        """The unit of work that this store is in, or else one for the block alone."""
        if self._unit is None:
            with Unit(self._database) as unit:
                if lock:
                    unit.lock()
                yield unit
        elif lock:
            self._unit.lock()
            with self._unit.undoable():
                yield self._unit
        else:
            yield self._unit


class Transaction:
    def __init__(self, unit: Unit, author: str | None) -> None:
        self._unit, self._connection, self._author = unit, unit.connection, author

    def create(self, game: str) -> Log:
        name = names.checked(game, "game")
        try:
            self._connection.execute(games.insert(), {"key": names.key(name), "name": name})
        except IntegrityError:
            raise Refusal(f"there is already a game {names.quoted(name)}") from None
        return _log(self._unit, name, writable=True, author=self._author)

    def find(self, game: str) -> Log | None:
        """A game that is there already, to read."""
        name = names.same(game, _names(self._connection))
        return _log(self._unit, name, writable=False) if name else None


def _names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(games.c.name).order_by(games.c.id)))


def _game(unit: Unit, name: str) -> "Row[*tuple[Any, ...]] | None":
    key = names.key(name)
    if not unicode.is_printable(key):  # no game's name is, and the drivers cannot even send some such text
        return None
    return unit.read_once((_GAME, key), lambda: unit.connection.execute(_GAME, {"key": key}).first())


def _log(unit: Unit, game: str, *, writable: bool, author: str | None = None) -> Log:
    if row := _game(unit, game):
        return Log(unit, row.id, row.name, writable=writable, author=author, archived=row.archived)
    suggestion = names.suggestion(game, _names(unit.connection))
    raise names.UnknownName(f"there is no game {names.quoted(game)}{suggestion}")
