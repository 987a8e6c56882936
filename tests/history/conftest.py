import pytest

from tests.support import Terminal

ORDERS = """\
design Nightjar: Fast Bombers, +Stealth
build 1 Nightjar
expand industry 20
"""


def play(tw):
    """Three quarters. Aurelia pays 400 credits in the first: 20 points at 10, doubled for reaching 10%."""
    tw.start()
    tw("submit g Aurelia -", ORDERS)
    tw("run g --turns 3")
    return tw


def credits(tw, game="g", power="Aurelia", at="now"):
    return tw.json(f"show {game} {power} --at {at}")["stock"]["credits"]


@pytest.fixture
def played(tw):
    return play(tw)


@pytest.fixture
def either(location, tmp_path, monkeypatch):
    """The same game, on each database."""
    monkeypatch.chdir(tmp_path)
    return play(Terminal(location))
