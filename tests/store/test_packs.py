"""Long runs of private events are stored compressed, and nobody who reads the log can tell."""

import sqlite3
from contextlib import closing

import pytest

from tests.store.support import add, record, sql, stored
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.holding import HeldLog


def private(seq):
    body = b'{"event":"%d","text":"%s"}\n\x00\xff' % (seq, b"the same words " * 20)
    return record(seq, kind=f"k{seq % 7}", audience=f"power:{seq % 3}", body=body)


# Runs of 200, 5 and 92 private events, between public ones.
GAME = [record(n, audience="public") if n in (1, 202, 208) else private(n) for n in range(1, 301)]
EDGES = [0, 1, 2, 128, 129, 130, 201, 202, 205, 208, 209, 299, 300, 301]


@pytest.fixture
def packed(path):
    with Store.open(str(path), create=True) as store, store.create("Ether") as log:
        log.append(GAME)
    return path


def test_any_stretch_comes_back_exactly(store):
    add(store, "Ether", GAME)
    with store.read("Ether") as log:
        assert (log.head(), log.last("k0")) == (GAME[-1], GAME[293])
        for after in EDGES:
            for upto in EDGES:
                wanted = GAME[after:upto]
                assert list(log.bodies(after=after, upto=upto)) == [each.body for each in wanted]
                assert list(log.records(after=after, upto=upto, backwards=True)) == wanted[::-1]
        few = [each for each in GAME if each.kind in ("k1", "k2") and each.audience == "power:0"]
        assert list(log.records(kinds=["k1", "k2"], audiences=["power:0"])) == few


def test_a_hold_cuts_a_pack_short(store):
    add(store, "Ether", GAME)
    with store.read("Ether") as log:
        held = HeldLog(log, GAME[49])
        assert list(held.bodies()) == [each.body for each in GAME[:50]]
        assert list(held.records()) == GAME[:50]
        assert not list(held.bodies(after=60))


def test_bodies_that_are_alike_take_a_fraction_of_their_bytes(packed):
    with closing(sqlite3.connect(packed)) as database:
        query = "SELECT (SELECT sum(length(body)) FROM events) + (SELECT sum(length(data)) FROM packs)"
        (size,) = database.execute(query).fetchone()
    assert size < sum(len(each.body) for each in GAME) / 5


@pytest.mark.parametrize("statement", ["UPDATE packs SET first = 1", "DELETE FROM packs"])
def test_a_pack_cannot_be_changed_or_removed(store, location, statement):
    add(store, "Ether", GAME)
    with pytest.raises(Exception, match="cannot be changed"):
        sql(location, statement)
    assert stored(store, "Ether") == GAME


def test_packs_go_with_their_game_and_no_other(store):
    add(store, "Ether", GAME)
    with store.create("Other") as log:
        log.append(GAME)
    with store.write("Other") as log:
        log.delete()
    with store.create("Other") as log:
        log.append(GAME[:40])
    assert (stored(store, "Ether"), stored(store, "Other")) == (GAME, GAME[:40])


def test_a_damaged_pack_loses_only_its_own_bodies(packed):
    sql(packed, "DROP TRIGGER packs_no_update")
    sql(packed, "UPDATE packs SET data = 'forged' WHERE first = 209")
    wanted = [each.body for each in GAME[:208]] + [b""] * 92
    with Store.open(str(packed)) as store, store.read("Ether") as log:
        assert [each.body for each in log.records()] == list(log.bodies()) == wanted


def test_a_pack_that_was_slipped_in_over_other_events_is_refused(packed):
    sql(packed, "INSERT INTO packs SELECT game, seq - 5, first - 5, data FROM packs WHERE first = 209")
    with Store.open(str(packed)) as store, store.read("Ether") as log, pytest.raises(Refusal, match="twice"):
        list(log.bodies())
