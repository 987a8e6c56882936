import pytest

from tests.support import Sandbox


@pytest.fixture
def game(tw):
    """The command line, with the game `g` open at 1001-Q1. Aurelia has 500 credits, and earns 500 a turn."""
    return tw.start()


@pytest.fixture
def sandbox():
    """The same game, in memory."""
    return Sandbox()
