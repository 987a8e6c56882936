import pytest

from tests.census.support import Mover


@pytest.fixture
def move(tw):
    return Mover(tw)
