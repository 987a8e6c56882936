"""Putting a backup in the place of a store. Neither the backup nor what was there is harmed."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from turnwright.common.problems import Refusal
from turnwright.store import schema
from turnwright.store.database import Database
from turnwright.store.files import uri_of
from turnwright.store.location import database_at
from turnwright.store.sqlite import SQLite
from turnwright.store.store import LOCK_WAIT_SECONDS, Store
from turnwright.store.tables import LOG, games, metadata

_COPY_ROWS = 200


def put_back(backup: Path, location: str, prepare: Callable[[Store], object]) -> Path | None:
    """`prepare` works on a copy, before that becomes the store. Gives where the old store now is, if any."""
    with closing(database_at(location, create=True, lock_wait=LOCK_WAIT_SECONDS)) as target:
        beside = target.path.resolve().parent if isinstance(target, SQLite) else None
        try:
            with TemporaryDirectory(prefix=".turnwright-", dir=beside) as folder:
                draft = Path(folder, "restored.db")
                with _sound_copy(backup, draft) as copy:
                    prepare(Store(copy))
                    if not isinstance(target, SQLite):
                        _fill(target, copy)
                        return None
                return _swap(draft, target.path.resolve())
        except OSError as error:
            raise Refusal(f"'{backup}' cannot be restored: {error.strerror}") from error


def _sound_copy(backup: Path, draft: Path) -> closing[SQLite]:
    """A copy with today's schema. The backup is never opened as a store, since that may write beside it."""
    if not backup.is_file():
        raise Refusal(f"there is no backup at '{backup}'")
    unchecked = draft.with_name("unchecked.db")
    shutil.copyfile(backup, unchecked)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{backup}-wal", f"{unchecked}-wal")
    with closing(_opened(unchecked, backup)) as source:
        source.copy_to(draft)
    return closing(_opened(draft, backup))


def _opened(path: Path, backup: Path) -> SQLite:
    database = SQLite(path, create=False, lock_wait=LOCK_WAIT_SECONDS)
    database.label = f"'{backup}'"
    try:
        schema.prepare(database, create=False)
    except BaseException:
        database.close()
        raise
    return database


def _swap(draft: Path, path: Path) -> Path | None:
    names = (Path(f"{path}.before-restore-{number}.bak") for number in count(1))
    aside = next(name for name in names if not (name.exists() or Path(f"{name}-wal").exists()))
    existed = path.exists()
    if existed:
        _check_unused(path)
        shutil.copymode(path, draft)
        with suppress(OSError, AttributeError):  # only root may, and Windows has no owners of this kind
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    for ending in ("", "-wal", "-journal"):  # SQLite would apply a stray log to the new file
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    draft.rename(path)
    return aside if existed else None


def _check_unused(path: Path) -> None:
    """SQLite leaves write-ahead mode only if nothing else has the file open. A damaged store passes."""
    try:
        with closing(sqlite3.connect(f"{uri_of(path)}?mode=rw", uri=True, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise Refusal(f"the store at '{path}' is in use; stop the server, and restore it then") from None


def _fill(target: Database, copy: SQLite) -> None:
    """Copy every row to PostgreSQL, where no event can be deleted to make room."""
    schema.prepare(target, create=True)
    with copy.transaction(write=False) as source, target.transaction(write=True) as connection:
        connection.exec_driver_sql("LOCK TABLE games IN EXCLUSIVE MODE")
        if connection.scalar(select(func.count()).select_from(games)):
            raise Refusal(f"the store at {target.label} holds games; restore into a new database")
        for table in reversed(metadata.sorted_tables):
            if table not in LOG:
                connection.execute(table.delete())
        for table in metadata.sorted_tables:
            with source.execute(select(table).execution_options(yield_per=_COPY_ROWS)) as result:
                for rows in result.mappings().partitions():
                    connection.execute(table.insert(), [dict(row) for row in rows])
            if (numbered := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, numbered.name)
                connection.execute(select(func.setval(sequence, func.max(numbered))))
