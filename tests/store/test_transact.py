"""Work is decided with no lock, and done again if what it used has changed by the time that it is kept."""

import pytest

from tests.store.support import add, record, stored
from turnwright.common.problems import Refusal
from turnwright.events import chain
from turnwright.store.store import ATTEMPTS

MINE, THEIRS = "power:Mine", "power:Theirs"


class Work:
    """Appends one record. Each time that it has decided, the next of `rivals` is appended by someone else."""

    def __init__(self, store, rivals, audiences=None):
        self.store, self.rivals, self.audiences, self.saw = store, list(rivals), audiences, []

    def __call__(self, unit):
        with unit.write("Ether", self.audiences) as log:
            self.saw.append(last := log.head().seq)
            log.append([record(last + 1, audience=MINE, body=b"mine")])
        if self.rivals:
            add(self.store, "Ether", [record(last + 1, audience=self.rivals.pop(0), body=b"rival")])


@pytest.fixture
def store(store):
    add(store, "Ether", [record(1)])
    return store


def test_a_write_to_another_audience_is_no_conflict_and_the_chain_goes_on_from_it(store):
    store.transact(work := Work(store, [THEIRS], ["public", MINE]))
    _, rival, mine = stored(store, "Ether")
    assert work.saw == [1]
    assert (rival.body, mine.body, mine.seq) == (b"rival", b"mine", 3)
    assert mine.hash == chain.link(rival.hash, False, chain.digest(mine.salt, mine.body))


@pytest.mark.parametrize(("rival", "audiences"), [("public", ["public", MINE]), (THEIRS, None)])
def test_work_is_done_again_on_what_has_changed(store, rival, audiences):
    store.transact(work := Work(store, [rival], audiences))
    assert work.saw == [1, 2]
    assert [each.body for each in stored(store, "Ether")] == [b"1", b"rival", b"mine"]


def test_work_that_is_always_overtaken_is_at_last_done_under_the_lock(store):
    store.transact(work := Work(store, ["public"] * (ATTEMPTS - 1)))
    assert work.saw == list(range(1, ATTEMPTS + 1))
    assert [each.body for each in stored(store, "Ether")].count(b"mine") == 1


def test_work_reads_what_it_has_appended_and_nobody_else_does(store):
    def work(unit):
        with unit.write("Ether") as log:
            log.append([record(2, kind="new")])
        return [each.seq for each in stored(unit, "Ether")], len(stored(store, "Ether"))

    assert store.transact(work) == ([1, 2], 1)
    assert len(stored(store, "Ether")) == 2


def test_a_refused_step_leaves_nothing_and_the_work_goes_on(store):
    def refused(unit):
        with unit.write("Ether") as log:
            log.append([record(2, body=b"refused")])
            raise Refusal("no")

    def work(unit):
        with pytest.raises(Refusal):
            refused(unit)
        add(unit, "Ether", [record(2, body=b"kept")])

    store.transact(work)
    assert [each.body for each in stored(store, "Ether")] == [b"1", b"kept"]
