"""What every test may use: a place for a store on either database, and repeatable Hypothesis runs."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import postgres
from tests.support import Terminal

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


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
