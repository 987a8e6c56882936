"""What can befall real processes at work on a real store, on SQLite and on PostgreSQL."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from shutil import chown
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests import postgres
from trials.mishaps import connections, disks, kills, races

DATABASES = ("SQLite", "PostgreSQL")


class Mishap(NamedTuple):
    """`befall` is given an empty place for a store, a number of times, and chance."""

    befall: Callable[..., Counter[str]]
    times: int
    databases: tuple[str, ...] = DATABASES


MISHAPS = {
    "kill-turns": Mishap(kills.kill_turns, 200),
    "kill-submissions": Mishap(kills.kill_submissions, 50),
    "run-twice": Mishap(races.run_twice, 50),
    "submit-against-run": Mishap(races.submit_against_run, 50),
    "drop-connections": Mishap(connections.drop_connections, 240, ("PostgreSQL",)),
    "limit-file-size": Mishap(disks.limit_file_size, 30, ("SQLite",)),
    "fill-disk": Mishap(disks.fill_disk, 30),
}


def suffer(name: str, database: str, times: int | None = None) -> Counter[str]:
    befall, times = MISHAPS[name].befall, times or MISHAPS[name].times
    with ExitStack() as stack:
        is_small = befall is disks.fill_disk
        folder = Path(stack.enter_context(disks.small_disk() if is_small else TemporaryDirectory()))
        location = str(folder / "game.db")
        if database == "PostgreSQL":
            location = stack.enter_context(stack.enter_context(postgres.running()).database())
            if is_small:
                _keep_tables_in(folder / "tables", location)
        return (partial(befall, disk=folder) if is_small else befall)(location, times, Random(0))


def _keep_tables_in(folder: Path, url: str) -> None:
    """The rest of the server, with its write-ahead log, stays where it is."""
    import psycopg

    folder.mkdir(mode=0o700)
    with psycopg.connect(url, autocommit=True) as connection:
        [(data,)] = connection.execute("SHOW data_directory")
        chown(folder, Path(data).owner())
        connection.execute(f"CREATE TABLESPACE small LOCATION '{folder}'")
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET default_tablespace = small")
