from collections.abc import Iterator

import pytest

from turnwright.store import Store


@pytest.fixture
def store(location: str) -> Iterator[Store]:
    """A store that holds the game Ether, with no events."""
    with Store.open(location, create=True) as store:
        with store.create("Ether"):
            pass
        yield store


@pytest.fixture
def path(tmp_path):
    """A place for a SQLite store."""
    return tmp_path / "turnwright.db"
