"""A real PostgreSQL server that lasts for one test run, and listens only on a socket of its own."""

import importlib.util
import itertools
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

_UNPRIVILEGED = "nobody"  # PostgreSQL will not run as root
_SETTINGS = """
listen_addresses = ''
unix_socket_directories = '{folder}'
port = 5432
fsync = off
autovacuum = off
"""
_POOLER = """
[databases]
* = host={folder} port=5432 user=turnwright
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 6432
auth_type = any
pool_mode = session
"""


class Unavailable(Exception):
    """Something that the server needs is not installed."""


class Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers = itertools.count(1)

    @contextmanager
    def database(self) -> Iterator[str]:
        """The URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name}")
        yield self._url(name)
        self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def pooled(self, url: str) -> Iterator[str]:
        """The URL of the same database behind PgBouncer in session mode, on a socket of its own."""
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if program is None:
            raise Unavailable("PgBouncer is missing: apt or brew install pgbouncer")
        settings = self._folder / "pgbouncer.ini"
        settings.write_text(_POOLER.format(folder=self._folder))
        with subprocess.Popen([program, "--quiet", settings], user=_user(), cwd=self._folder) as pooler:
            try:
                while not (self._folder / ".s.PGSQL.6432").exists():
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.05)
                yield url.replace("port=5432", "port=6432")
            finally:
                pooler.terminate()

    def _url(self, database: str) -> str:
        return f"postgresql://turnwright@/{database}?host={quote(str(self._folder))}&port=5432"

    def _execute(self, statement: str) -> None:
        import psycopg

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)


@contextmanager
def running() -> Iterator[Server]:
    if importlib.util.find_spec("psycopg") is None:
        raise Unavailable("psycopg is missing: pip install -e '.[postgres]'")
    programs = _programs()
    user = _user()
    # Not pytest's folder, which other users cannot enter and whose path can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="turnwright-pg-") as name:
        folder, data = Path(name), Path(name, "data")
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [programs / program, "--pgdata", data, *arguments]
            done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True)
            if done.returncode:
                logs = "".join(log.read_text() for log in folder.glob("log"))
                raise RuntimeError(f"{program} failed:\n{done.stderr}{logs}")

        run("initdb", "--username=turnwright", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS.format(folder=folder))
        try:
            run("pg_ctl", "start", "--wait", "--log=log")
            yield Server(folder)
        finally:
            if (data / "postmaster.pid").exists():
                run("pg_ctl", "stop", "--wait", "--mode=immediate")


def _user() -> str | None:
    return _UNPRIVILEGED if os.name == "posix" and os.geteuid() == 0 else None


def _programs() -> Path:
    for folder in _likely_folders():
        if all(shutil.which(program, path=folder) for program in ("initdb", "pg_ctl")):
            return folder
    raise Unavailable("PostgreSQL is missing: install its server (apt or brew install postgresql)")


def _likely_folders() -> Iterator[Path]:
    if initdb := shutil.which("initdb"):
        yield Path(initdb).parent
    if pg_config := shutil.which("pg_config"):
        yield Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True).stdout.strip())
    yield from sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
