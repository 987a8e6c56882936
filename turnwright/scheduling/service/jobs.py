"""Sharing turns among many processes, by Procrastinate. Importing this needs the `postgres` extra.

A job only says "look at this game". The game's lock and its log make a turn happen once, and its alarm stays
due until then. So jobs may be lost or repeated, and none takes a lock that a killed worker would keep.
"""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from procrastinate import App, PsycopgConnector, SyncPsycopgConnector
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from psycopg import AsyncConnection, Connection, sql
from sqlalchemy import func, select

from turnwright.scheduling.service.processing import process_deadline
from turnwright.store import Store

# As jobs may be lost, Procrastinate's tables are never migrated: each version has a schema of its own.
SCHEMA = f"turnwright_jobs_{hashlib.sha256(SchemaManager.get_schema().encode()).hexdigest()[:8]}"

# It is a statement, and no option of the connection, since PgBouncer refuses or drops such options.
_SEARCH_PATH = sql.SQL("SET search_path = {}").format(sql.Identifier(SCHEMA))
_TASK = "process_deadline"
_SCHEMA_LOCK = int.from_bytes(b"turnjobs")
_RESTART_SECONDS = 5
_SWEEP_SECONDS = 60

logger = logging.getLogger(__name__)


@contextmanager
def dispatching(store: Store) -> Iterator[Callable[[list[str]], None]]:
    connector = SyncPsycopgConnector(conninfo=_prepared(store), configure=_use_schema, min_size=1, max_size=1)
    app = App(connector=connector)

    def dispatch(games: list[str]) -> None:
        queued = {job.queueing_lock for job in app.job_manager.list_jobs(status=Status.TODO.value)}
        for game in (game for game in games if game not in queued):
            with suppress(AlreadyEnqueued):  # by another server, just now
                app.configure_task(_TASK, queueing_lock=game).defer(game=game)

    with app.open():
        yield dispatch


@contextmanager
def working(store: Store) -> Iterator[None]:
    """Take jobs until the block ends, and then finish the one in hand."""
    conninfo, loop, stop = _prepared(store), asyncio.SelectorEventLoop(), asyncio.Event()

    def work() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(_work_until(stop, store, conninfo))

    thread = threading.Thread(target=work, name="worker")
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


async def _work_until(stop: asyncio.Event, store: Store, conninfo: str) -> None:
    work = asyncio.create_task(_keep_working(stop, store, conninfo))
    await stop.wait()
    work.cancel()
    with suppress(asyncio.CancelledError):
        await work


async def _keep_working(stop: asyncio.Event, store: Store, conninfo: str) -> None:
    """Procrastinate's worker stops when it loses the database."""

    def job(game: str) -> None:
        process_deadline(store, game)

    while not stop.is_set():
        connector = PsycopgConnector(conninfo=conninfo, configure=_use_schema_async, min_size=1, max_size=3)
        app = App(connector=connector)
        app.task(name=_TASK)(job)
        try:
            async with app.open_async(), asyncio.TaskGroup() as tasks:
                sweeper = tasks.create_task(_sweep(app))
                logger.info("worker started")
                await app.run_worker_async(install_signal_handlers=False, delete_jobs="always")
                sweeper.cancel()
        except Exception:
            logger.exception("the worker lost the database")
        await asyncio.sleep(0 if stop.is_set() else _RESTART_SECONDS)


async def _sweep(app: App) -> None:
    """Throw away the jobs of workers that have died. Their games have long been given to others."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        for job in await app.job_manager.get_stalled_jobs():
            with suppress(ConnectorException):  # another worker has swept it
                await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)


def _prepared(store: Store) -> str:
    """How to connect to the queue, whose tables are made if they are not there."""
    with store.connected(write=True) as connection:
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        if connection.scalar(select(func.to_regnamespace(SCHEMA))) is None:
            script = f"CREATE SCHEMA {SCHEMA}; SET LOCAL search_path = {SCHEMA}; {SchemaManager.get_schema()}"
            connection.exec_driver_sql(script.replace("%", "%%"))
    assert store.conninfo is not None
    return store.conninfo


def _use_schema(connection: Connection) -> None:
    connection.execute(_SEARCH_PATH)
    connection.commit()


async def _use_schema_async(connection: AsyncConnection) -> None:
    await connection.execute(_SEARCH_PATH)
    await connection.commit()
