"""The games in one database, and the transactions in which they are read and written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.store import schema
from turnwright.store.database import Database
from turnwright.store.files import new_file
from turnwright.store.location import database_at
from turnwright.store.log import Log
from turnwright.store.tables import games

T = TypeVar("T")

LOCK_WAIT_SECONDS = 600


class Store:
    """Every game's log. Threads may share it, and whatever ails the database comes out as a `Refusal`."""

    def __init__(
        self, database: Database, author: str | None = None, within: Connection | None = None
    ) -> None:
        self._database, self._author, self._within = database, author, within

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

    def signed(self, author: str) -> "Store":
        """The same store, whose logs name this author to whoever writes in them."""
        return Store(self._database, author, self._within)

    def transact(self, work: Callable[["Store"], T]) -> T:
        """All that the work writes is kept, or none of it."""
        with self.atomically() as unit:
            return work(unit)

    @contextmanager
    def atomically(self) -> Iterator["Store"]:
        """The store as one transaction, for one thread: all that is done through it is kept, or none.

        A lock taken through it is held to the end, and writes through it may be nested.
        """
        with self.connected(write=True) as connection:
            yield Store(self._database, self._author, connection)

    @contextmanager
    def connected(self, *, write: bool) -> Iterator[Connection]:
        """A transaction, for the modules of this package that keep tables beside the log."""
        if self._within is None:
            with self._database.transaction(write=write) as connection:
                yield connection
        else:
            with self._within.begin_nested() if write else nullcontext():
                yield self._within

    def games(self) -> list[str]:
        """The games' names, oldest first."""
        with self.connected(write=False) as connection:
            return _names(connection)

    @contextmanager
    def read(self, game: str) -> Iterator[Log]:
        """A game as it is at one moment. This neither waits for a writer nor holds one up."""
        with self.connected(write=False) as connection:
            yield _log(connection, game, lock=False)

    @contextmanager
    def write(self, game: str) -> Iterator[Log]:
        """A game under its lock. All that is written is kept on a clean exit, and none of it otherwise.

        On SQLite all games share one lock, so a write inside another would wait for itself, unless both
        go through `atomically`.
        """
        with self.connected(write=True) as connection:
            yield _log(connection, game, lock=True, author=self._author)

    @contextmanager
    def create(self, game: str) -> Iterator[Log]:
        """As `write`, for a new game, which exists only after a clean exit."""
        with self.together() as transaction:
            yield transaction.create(game)

    @contextmanager
    def together(self) -> Iterator["Transaction"]:
        """One transaction for several new games."""
        with self.connected(write=True) as connection:
            yield Transaction(connection, self._author)

    def backup(self, path: Path) -> None:
        """Write every game, as it is at one moment, to a new SQLite store. Games may run meanwhile."""
        with new_file(path) as draft:
            self._database.copy_to(draft)


class Transaction:
    def __init__(self, connection: Connection, author: str | None) -> None:
        self._connection, self._author = connection, author

    def create(self, game: str) -> Log:
        name = names.checked(game, "game")
        try:
            self._connection.execute(games.insert(), {"key": names.key(name), "name": name})
        except IntegrityError:
            raise Refusal(f"there is already a game {names.quoted(name)}") from None
        return _log(self._connection, name, lock=True, author=self._author)

    def find(self, game: str) -> Log | None:
        """A game that is there already, to read."""
        name = names.same(game, _names(self._connection))
        return _log(self._connection, name, lock=False) if name else None


def _names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(games.c.name).order_by(games.c.id)))


def _log(connection: Connection, game: str, *, lock: bool, author: str | None = None) -> Log:
    key = names.key(game)
    query = select(games.c.id, games.c.name).where(games.c.key == key)
    # No game's name is unprintable, and the drivers cannot even send some text that is.
    if key.isprintable() and (row := connection.execute(query.with_for_update() if lock else query).first()):
        return Log(connection, row.id, row.name, writable=lock, author=author)
    suggestion = names.suggestion(game, _names(connection))
    raise names.UnknownName(f"there is no game {names.quoted(game)}{suggestion}")
