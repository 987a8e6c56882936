"""Writers that name the same turn and then wait for the lock, each in a process of its own."""

import multiprocessing

import pytest

from tests.support import Terminal
from turnwright.commands.actors import Actor
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders, turns
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.unit import Unit


def run(store):
    turns.run(Actor.owner(store), "g")


def submit(store):
    orders.submit(Actor.owner(store), "g", "Aurelia", Source("orders", "expand trade 5"))


def contend(command, location, barrier):
    """Exits with 0 if the command was done, and 3 if refused. None takes the lock before all want it."""
    lock = Unit.lock

    def lock_together(unit):
        Unit.lock = lock
        barrier.wait(60)
        return lock(unit)

    Unit.lock = lock_together
    with Store.open(location, create=False) as store:
        try:
            command(store)
        except Refusal:
            raise SystemExit(3) from None


def race(location, *commands):
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(len(commands))
    processes = [context.Process(target=contend, args=(each, location, barrier)) for each in commands]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


@pytest.fixture
def game(location):
    return Terminal(location).start()


def test_a_turn_is_run_once_and_a_racing_submission_is_in_it_or_refused(game):
    *runs, submitted = race(game.location, run, run, submit)
    assert sorted(runs) == [0, 3]
    assert game.json("show g")["turn"] == "1001-Q2"
    assert game.json("show g Aurelia")["stock"]["credits"] == {0: 1000 - 50, 3: 1000}[submitted]
    assert game.json("status g")["waiting"] == ["Aurelia", "Borealis"]
