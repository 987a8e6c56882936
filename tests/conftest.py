"""What every test may use: a place for a store on either database, and repeatable Hypothesis runs."""

import gc
import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Connection, inspect

from tests import postgres
from tests.support import Terminal
from turnwright import migrations

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_finish() -> None:
    """Keep the garbage collector from going through every test and library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_new_stores() -> Iterator[None]:
    """The migrations are slow, so each new SQLite store after the first gets a copy of what they made."""
    upgrade, statements = migrations.upgrade, list[str]()

    def copy_or_upgrade(connection: Connection) -> None:
        if connection.dialect.name != "sqlite" or inspect(connection).get_table_names():
            upgrade(connection)
        elif statements:
            for statement in statements:
                connection.exec_driver_sql(statement)
        else:
            upgrade(connection)
            _begin, *made, _commit = connection.connection.driver_connection.iterdump()
            statements.extend(made)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "upgrade", copy_or_upgrade)
        yield


@pytest.fixture(scope="session")
def _postgres_server() -> Iterator[postgres.Server]:
    try:
        with postgres.running() as server:
            yield server
    except postgres.Unavailable as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture
def postgres_url(_postgres_server: postgres.Server) -> Iterator[str]:
    """A fresh, empty PostgreSQL database."""
    with _postgres_server.database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def location(request: pytest.FixtureRequest, tmp_path: Path) -> str:
    """A place with no store in it yet, on each database in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "turnwright.db")
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def tw(tmp_path, monkeypatch):
    """The command line, in an empty folder with a store of its own."""
    monkeypatch.chdir(tmp_path)
    return Terminal(tmp_path / "game.db")
