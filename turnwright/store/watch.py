"""Noticing that a SQLite store was deleted, renamed over or copied over while it was open.

SQLite itself goes on writing to the file that it opened, and reports success. So each write is counted in
the file's header, as its `user_version`, and each backup holds a negative number there instead.
"""

import secrets
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from turnwright.store.files import uri_of

_MOST = 2**31 - 1  # that the header holds


def count_write(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {min(max(_count(connection), 0) + 1, _MOST)}")


def stamp_as_backup(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {-1 - secrets.randbelow(_MOST)}")


def is_backup(connection: sqlite3.Connection) -> bool:
    """Whether the store is a backup to which nothing has yet been written."""
    return _count(connection) < 0


class Watch:
    """Watches one file. Its open connection stops SQLite from removing the write-ahead log in normal use."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._connection = path, connection
        self._log = Path(f"{path.resolve()}-wal")
        self._lock = threading.Lock()
        self._is_replaced = False
        _count(connection)  # the first read opens the write-ahead log
        self._files, self._changed = self._look()
        self._count = self._count_in_file()

    def is_replaced(self) -> bool:
        with self._lock:
            self._is_replaced = self._is_replaced or not self._is_same()
            return self._is_replaced

    def close(self) -> None:
        self._connection.close()

    def _is_same(self) -> bool:
        files, changed = self._look()
        if files != self._files:
            return False
        if changed != self._changed:
            # A checkpoint moves writes from the log into the file, so the count there can only catch up.
            count = self._count_in_file()
            if count != self._count and not max(self._count, 0) < count <= _count(self._connection):
                return False
            self._changed, self._count = changed, count
        return True

    def _look(self) -> tuple[object, object]:
        """Which files bear the names of the store and its log, and a sign of the store's last change."""
        try:
            file = self._path.stat()
        except FileNotFoundError:
            return None, None
        try:
            log = self._log.stat().st_ino
        except FileNotFoundError:
            log = None
        return (file.st_dev, file.st_ino, log), (file.st_mtime_ns, file.st_ctime_ns, file.st_size)

    def _count_in_file(self) -> int:
        """Read through SQLite, since closing a file opened in another way drops the process's locks on it."""
        with closing(sqlite3.connect(f"{uri_of(self._path)}?mode=ro&immutable=1", uri=True)) as file_alone:
            file_alone.execute("PRAGMA writable_schema = ON")  # or a checkpoint under way reads as damage
            return _count(file_alone)


def _count(connection: sqlite3.Connection) -> int:
    ((count,),) = connection.execute("PRAGMA user_version").fetchall()
    return int(count)
