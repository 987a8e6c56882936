"""The games in one database, and the transactions in which they are read and written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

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

LOCK_WAIT_SECONDS = 600


class Store:
    """Every game's log. Threads may share it, and whatever ails the database comes out as a `Refusal`."""

    def __init__(self, database: Database) -> None:
        self._database = database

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

    def games(self) -> list[str]:
        """The games' names, oldest first."""
        with self._database.transaction(write=False) as connection:
            return _names(connection)

    @contextmanager
    def read(self, game: str) -> Iterator[Log]:
        """A game as it is at one moment. This neither waits for a writer nor holds one up."""
        with self._database.transaction(write=False) as connection:
            yield _log(connection, game, lock=False)

    @contextmanager
    def write(self, game: str) -> Iterator[Log]:
        """A game under its lock. All that is written is kept on a clean exit, and none of it otherwise.

        On SQLite all games share one lock, so a write inside another would wait for itself.
        """
        with self._database.transaction(write=True) as connection:
            yield _log(connection, game, lock=True)

    @contextmanager
    def create(self, game: str) -> Iterator[Log]:
        """As `write`, for a new game, which exists only after a clean exit."""
        with self.together() as transaction:
            yield transaction.create(game)

    @contextmanager
    def together(self) -> Iterator["Transaction"]:
        """One transaction for several new games."""
        with self._database.transaction(write=True) as connection:
            yield Transaction(connection)

    def backup(self, path: Path) -> None:
        """Write every game, as it is at one moment, to a new SQLite store. Games may run meanwhile."""
        with new_file(path) as draft:
            self._database.copy_to(draft)


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, game: str) -> Log:
        name = names.checked(game, "game")
        try:
            self._connection.execute(games.insert(), {"key": names.key(name), "name": name})
        except IntegrityError:
            raise Refusal(f"there is already a game {names.quoted(name)}") from None
        return _log(self._connection, name, lock=True)

    def find(self, game: str) -> Log | None:
        """A game that is there already, to read."""
        name = names.same(game, _names(self._connection))
        return _log(self._connection, name, lock=False) if name else None


def _names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(games.c.name).order_by(games.c.id)))


def _log(connection: Connection, game: str, *, lock: bool) -> Log:
    key = names.key(game)
    query = select(games.c.id, games.c.name).where(games.c.key == key)
    # No game's name is unprintable, and the drivers cannot even send some text that is.
    if key.isprintable() and (row := connection.execute(query.with_for_update() if lock else query).first()):
        return Log(connection, row.id, row.name, writable=lock)
    suggestion = names.suggestion(game, _names(connection))
    raise names.UnknownName(f"there is no game {names.quoted(game)}{suggestion}")
