"""A store in one SQLite file."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, FromClause, QueuePool, create_engine
from sqlalchemy.dialects.sqlite.base import SQLiteCompiler
from sqlalchemy.exc import OperationalError

from turnwright.common.problems import Refusal
from turnwright.store import watch
from turnwright.store.database import BUSY, DAMAGED, FULL, READ_ONLY, REPLACED, Database
from turnwright.store.files import new_file, uri_of

_POLL_SECONDS = 0.01
_KEPT_OPEN = 16  # connections: a new one must read the schema, and prepare each statement anew
_SETTINGS = """
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL;
    PRAGMA temp_store = MEMORY;
    PRAGMA page_size = 8192;  -- of a new file: a table without rowids does best with 20 rows or more a page
"""
_FAULTS = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check the permissions of the file and its folder",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full or failing",
    sqlite3.SQLITE_NOTADB: "is not a database, or is damaged",
    sqlite3.SQLITE_READONLY: f"{READ_ONLY}; check the permissions of the file and its folder",
}


class _Compiler(SQLiteCompiler):
    """Writes a table's hint after its name, where SQLAlchemy's own compiler drops it."""

    def get_from_hint_text(self, table: FromClause, text: str | None) -> str | None:
        return text


class SQLite(Database):
    """One writer at a time, for all games; readers go on beside it, through the write-ahead log."""

    driver_error = sqlite3.Error

    def __init__(self, path: Path, *, create: bool, lock_wait: float) -> None:
        _check_place(path, create=create)
        self.path = path.absolute()
        self._mode = "rwc" if create else "rw"
        self._lock_wait = lock_wait
        self._line = threading.Lock()
        self._watch: watch.Watch | None = None
        engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=QueuePool,
            pool_size=_KEPT_OPEN,
            pool_use_lifo=True,
            max_overflow=-1,
            hide_parameters=True,
        )
        engine.dialect.statement_compiler = _Compiler
        super().__init__(engine, f"'{path}'")

    def close(self) -> None:
        if self._watch:
            self._watch.close()
            self._watch = None
        super().close()

    def is_backup(self, connection: Connection) -> bool:
        return watch.is_backup(_driver(connection))

    def is_foreign(self, tables: set[str]) -> bool:
        return bool(tables)

    def allow_concurrent_reads(self) -> None:
        with self._refusing(), self._engine.connect() as connection:
            self._wait_to_run(connection, "PRAGMA journal_mode = WAL")
            self._watch = self._watch or watch.Watch(self.path, self._connect())

    def lock_schema(self, connection: Connection) -> None:
        """Every write has the whole file to itself already."""

    def keep_before_upgrade(self, connection: Connection, revision: str) -> None:
        paths = (Path(f"{self.path}.{revision}-{number}.bak") for number in count(1))
        with new_file(next(path for path in paths if not path.exists())) as draft:
            self.copy_to(draft)

    def copy_to(self, path: Path) -> None:
        with self.transaction(write=False) as connection:
            try:
                with closing(sqlite3.connect(path)) as copy:
                    _driver(connection).backup(copy)
                    watch.stamp_as_backup(copy)
                    (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            except sqlite3.Error as error:
                raise self.refusal(f"could not be backed up: {error}") from error
        if verdict != "ok":
            raise self.refusal(DAMAGED)

    def _begin(self, connection: Connection, *, write: bool) -> None:
        self._check_in_place()
        if write:
            self._wait_to_run(connection, "BEGIN IMMEDIATE")
            connection.info["changes"] = _driver(connection).total_changes
        else:
            connection.exec_driver_sql("BEGIN")

    def _commit(self, connection: Connection) -> None:
        self._check_in_place()
        if _driver(connection).total_changes != connection.info["changes"]:
            watch.count_write(_driver(connection))
        super()._commit(connection)
        self._check_in_place()

    def _check_in_place(self) -> None:
        try:
            if self._watch and self._watch.is_replaced():
                raise self.refusal(REPLACED)
        except OSError as error:
            raise self.refusal(f"cannot be reached: {error.strerror}") from error

    def _fault(self, error: Exception) -> str:
        return _FAULTS.get(_code(error), f"cannot be used: {error}")

    def _connect(self) -> sqlite3.Connection:
        self._check_in_place()  # or a deleted store would be made anew, empty
        connection = sqlite3.connect(
            f"{uri_of(self.path)}?mode={self._mode}",
            uri=True,
            timeout=self._lock_wait,
            isolation_level=None,  # the driver would begin only at the first change, after the reads
            check_same_thread=False,
        )
        try:
            connection.executescript(_SETTINGS)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the bytes of a damaged schema
            connection.close()
            raise self.refusal(DAMAGED) from error
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _wait_to_run(self, connection: Connection, statement: str) -> None:
        """Run a statement that takes the lock.

        SQLite's own wait is deaf to Ctrl-C, and a change of journal mode can fail without using it.
        """
        deadline = time.monotonic() + self._lock_wait
        connection.exec_driver_sql("PRAGMA busy_timeout = 0").close()
        with self._next_in_line():
            while True:
                try:
                    connection.exec_driver_sql(statement).close()
                    break
                except OperationalError as error:
                    if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                        connection.invalidate()
                        raise
                time.sleep(_POLL_SECONDS)
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {self._lock_wait * 1000:.0f}").close()

    @contextmanager
    def _next_in_line(self) -> Iterator[None]:
        """One thread asks for the lock at a time, or many would slow the one that has it."""
        is_next = self._line.acquire(timeout=self._lock_wait)  # after a timeout, it still tries once
        try:
            yield
        finally:
            if is_next:
                self._line.release()


def mark_as_backup(path: Path) -> None:
    """See that each game in a new copy will get new dice, however the copy is put back."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as copy:
            copy.execute("UPDATE games SET restored = TRUE")
            watch.stamp_as_backup(copy)
    except sqlite3.Error as error:
        raise Refusal(f"the backup cannot be written: {error}") from error


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _code(error: BaseException | None) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _check_place(path: Path, *, create: bool) -> None:
    try:
        if path.is_dir():
            raise Refusal(f"'{path}' is a folder, and a store is a file")
        if path.exists():
            if not path.is_file():
                raise Refusal(f"'{path}' is not an ordinary file, as a store must be")
        elif not create:
            raise Refusal(f"there is no store at '{path}'")
        elif not path.parent.is_dir():
            raise Refusal(f"there is no folder '{path.parent}' to keep the store in")
    except OSError as error:
        raise Refusal(f"the store at '{path}' cannot be opened: {error.strerror}") from error
