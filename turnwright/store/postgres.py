"""A store in a PostgreSQL database. Importing this needs the `postgres` extra."""

import logging
from contextlib import closing
from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import URL, Connection, create_engine, func, inspect, select

from turnwright.store import schema
from turnwright.store.database import BUSY, DAMAGED, FULL, READ_ONLY, Database
from turnwright.store.sqlite import SQLite
from turnwright.store.tables import metadata

_DEFAULTS = {"connect_timeout": "10", "client_encoding": "utf8"}
_SCHEMA_LOCK = int.from_bytes(b"turnwrit")
_COPY_ROWS = 200
_FAULTS: dict[type[Exception], str] = {
    psycopg.errors.DataCorrupted: DAMAGED,
    psycopg.errors.DiskFull: FULL,
    psycopg.errors.IndexCorrupted: DAMAGED,
    psycopg.errors.LockNotAvailable: BUSY,
    psycopg.errors.ReadOnlySqlTransaction: READ_ONLY,
}

# psycopg warns of its own cleaning up after an error, which would be printed beside the refusal.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Postgres(Database):
    """One writer at a time for each game. The database may hold other tables too."""

    driver_error = psycopg.Error

    def __init__(self, url: URL, *, lock_wait: float) -> None:
        self._lock_wait = lock_wait
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query}),
            isolation_level="READ COMMITTED",  # a writer that has waited must see what it waited for
            max_overflow=-1,
            pool_pre_ping=True,
            hide_parameters=True,  # a traceback must not quote a secret
        )
        _, arguments = engine.dialect.create_connect_args(engine.url)
        self.conninfo = make_conninfo(**{key: value for key, value in arguments.items() if key != "context"})
        without_secrets = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        super().__init__(engine, str(without_secrets))

    def is_foreign(self, tables: set[str]) -> bool:
        return not tables.isdisjoint(metadata.tables)

    def allow_concurrent_reads(self) -> None:
        """PostgreSQL always does."""

    def lock_schema(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    def keep_before_upgrade(self, connection: Connection, revision: str) -> None:
        """Copy each table within the database, which needs no tool and no disk on this host."""
        connection.exec_driver_sql("LOCK TABLE games IN EXCLUSIVE MODE")
        for table in metadata.tables.keys() & inspect(connection).get_table_names():
            connection.exec_driver_sql(f"CREATE TABLE backup_{revision}_{table} AS TABLE {table}")

    def copy_to(self, path: Path) -> None:
        with closing(SQLite(path, create=True, lock_wait=self._lock_wait)) as copy:
            schema.prepare(copy, create=True)
            with self.transaction(write=False) as source, copy.transaction(write=True) as target:
                for table in metadata.sorted_tables:
                    with source.execute(select(table).execution_options(yield_per=_COPY_ROWS)) as result:
                        for rows in result.mappings().partitions():
                            target.execute(table.insert(), [dict(row) for row in rows])

    def _begin(self, connection: Connection, *, write: bool) -> None:
        if write:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {max(1, round(self._lock_wait * 1000))}")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # An index gives every order that we ask for. Of a game newer than its statistics, the planner
        # would otherwise expect few rows, and fetch and sort them all for each page. A query that must
        # sort all the same is then priced so high that it would be compiled, which takes far longer than it.
        connection.exec_driver_sql("SET LOCAL enable_sort = off; SET LOCAL jit = off")

    def _fault(self, error: Exception) -> str:
        verb = "reached" if isinstance(error, psycopg.OperationalError) else "used"
        first_line = " ".join(str(error).partition("\n")[0].split())
        return _FAULTS.get(type(error), f"cannot be {verb}: {first_line}")
