"""What the store needs of a database, so that the rest of it need not know which it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from turnwright.common.problems import Refusal, Unavailable

BUSY = "is busy: something else has held its lock for too long; try again later"
DAMAGED = "is damaged; restore it from a backup"
FOREIGN = "holds another program's tables; choose another place for it"
FULL = "cannot be written: the disk is full"
IN_DOUBT = (
    "was cut off as the change was being kept, so it may or may not have been; "
    "look at the game before you try again"
)
READ_ONLY = "is read-only"
REPLACED = (
    "was deleted or replaced while it was open, so nothing more can be kept in it; "
    "stop the server, and put a backup back with `turnwright restore`"
)


class Database(ABC):
    """A pool of connections to one database. `label` names it in messages, and holds no password."""

    driver_error: type[Exception]
    conninfo: str | None = None

    def __init__(self, engine: Engine, label: str) -> None:
        self._engine = engine
        self.label = label

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """A transaction that commits on a clean exit. One that only reads sees a single moment."""
        with self._refusing(), self._engine.begin() as connection:
            self._begin(connection, write=write)
            yield connection
            if write:
                self._commit(connection)

    def refusal(self, fault: str) -> Refusal:
        return Unavailable(f"the store at {self.label} {fault}")

    def close(self) -> None:
        self._engine.dispose()

    def is_backup(self, connection: Connection) -> bool:
        """Whether this is a backup, put back as it was made."""
        return False

    @abstractmethod
    def is_foreign(self, tables: set[str]) -> bool:
        """Whether these tables, found with no store beside them, forbid making one here."""

    @abstractmethod
    def allow_concurrent_reads(self) -> None:
        """See that readers and writers will not wait for each other."""

    @abstractmethod
    def lock_schema(self, connection: Connection) -> None:
        """Keep others from making or upgrading the schema until this write ends."""

    @abstractmethod
    def keep_before_upgrade(self, connection: Connection, revision: str) -> None:
        """Save a copy of the store before its schema is upgraded."""

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Write the store, as it is at one moment, to a new SQLite file."""

    @abstractmethod
    def _begin(self, connection: Connection, *, write: bool) -> None: ...

    @abstractmethod
    def _fault(self, error: Exception) -> str:
        """What the driver's error means, as the end of a sentence about the store."""

    def _commit(self, connection: Connection) -> None:
        """Commit. A lost connection is reported as in doubt, lest the GM run the next turn too."""
        try:
            connection.commit()
        except DBAPIError as error:
            if error.connection_invalidated:
                raise self.refusal(IN_DOUBT) from error
            raise

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        # Errors become refusals only once their transaction is over, so that code inside it which
        # catches a Refusal cannot carry on with one that the database has already given up.
        try:
            yield
        except DBAPIError as error:
            if not isinstance(error.orig, self.driver_error):
                raise
            raise self.refusal(self._fault(error.orig)) from error
        except self.driver_error as error:  # the log fetches its rows from the driver itself
            raise self.refusal(self._fault(error)) from error
