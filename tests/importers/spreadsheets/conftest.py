import pytest

from tests.importers.spreadsheets.support import Mover


@pytest.fixture
def move(tw):
    return Mover(tw)
