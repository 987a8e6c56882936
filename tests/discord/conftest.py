"""The real library, run against the stand-in. No test here can reach any other address."""

import logging

import pytest

from tests.discord.loopback import confined, pointed_at
from tests.discord.standin.server import Discord
from tests.discord.table import Table
from tests.scheduling.conftest import time

__all__ = ["time"]


@pytest.fixture(autouse=True)
def allowed_ports():
    with confined() as ports:
        yield ports


@pytest.fixture
def discord(allowed_ports, time):
    with Discord(lambda: time.now) as standin, pointed_at(standin):
        allowed_ports[0].add(standin.port)
        yield standin
    assert standin.crashes == []
    assert [
        each.reply for each in standin.traffic if each.status in (400, 413) and _breaks_a_limit(each)
    ] == []


@pytest.fixture
def table(tw, discord, time, caplog):
    """A guild, and a store with no game yet. The test fails if the bot logs a fault of its own."""
    with Table(tw, discord, time) as made:
        yield made
    faults = [
        each for each in caplog.get_records("call") if each.exc_info and each.levelno >= logging.WARNING
    ]
    assert [f"{each.getMessage()}: {each.exc_info[1]!r}" for each in faults] == []


@pytest.fixture(scope="session")
def _saved():
    return []


@pytest.fixture
def game(table, tw, _saved):
    """The game `g` on Discord, where ann plays Aurelia and bob Borealis. It is made once, then copied."""
    if _saved:
        table.restore(*_saved)
    else:
        tw.start()
        table.set_up()
        table.gm("gm seat", player=table.ann, power="Aurelia")
        table.gm("gm seat", player=table.bob, power="Borealis")
        table.settle()
        _saved += table.saved()
        table.discord.gateway.intents.clear()
    table.start()
    table.await_connection()
    return table


def _breaks_a_limit(exchange):
    return exchange.reply["code"] in (50035, 50006, 40005)
