"""Seeing that a database holds the current schema, and making or upgrading it if not."""

from sqlalchemy import Connection, column, inspect, select, table

from turnwright import migrations
from turnwright.common.problems import Refusal
from turnwright.store.database import DAMAGED, FOREIGN, Database
from turnwright.store.restoring import mark_all

_VERSION = select(table(migrations.VERSION_TABLE, column("version_num")))


def prepare(database: Database, *, create: bool) -> None:
    """Make the database ready for use, or refuse it untouched."""
    with database.transaction(write=False) as connection:
        revision = _revision(database, connection)
    if revision is None and not create:
        raise Refusal(f"there is no store at {database.label}")
    database.allow_concurrent_reads()
    if revision != migrations.HEAD:
        _upgrade(database)


def _upgrade(database: Database) -> None:
    with database.transaction(write=True) as connection:
        database.lock_schema(connection)
        revision = _revision(database, connection)  # another process may have got here first
        if revision == migrations.HEAD:
            return
        if revision is not None:
            database.keep_before_upgrade(connection, revision)
        migrations.upgrade(connection)
        if database.is_backup(connection):  # one of an older schema had no place for the mark
            mark_all(connection)


def _revision(database: Database, connection: Connection) -> str | None:
    """The store's revision, which is one that this version knows; None if there is room for a new store."""
    tables = set(inspect(connection).get_table_names())
    if migrations.VERSION_TABLE not in tables:
        if database.is_foreign(tables):
            raise database.refusal(FOREIGN)
        return None
    revision = connection.scalar(_VERSION)
    if not isinstance(revision, str):
        raise database.refusal(DAMAGED)
    if not (revision.isdecimal() and migrations.FIRST <= revision <= migrations.HEAD):
        raise database.refusal(
            f"was written by a newer Turnwright (its schema is {revision!r}, and this one reads up to "
            f"{migrations.HEAD!r}); upgrade Turnwright to use it"
        )
    return revision
