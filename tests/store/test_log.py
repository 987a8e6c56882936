"""Reading and writing one game's records and snapshots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.store.support import add, make_store, record, records, sql, stored
from turnwright.events.record import Record
from turnwright.store import Store

TURNS, KINDS, AUDIENCES = ["Q1", "Q2", "Q3"], ["a", "b", "c", "d"], ["public", "gm", "Zoë"]


@pytest.fixture(autouse=True)
def _small_chunks(monkeypatch):
    monkeypatch.setattr("turnwright.store.log.CHUNK", 4)


def test_the_head_is_the_games_own_last_record(store):
    with store.create("Longer") as log:
        log.append(records(1, 9))
    with store.write("Ether") as log:
        log.append([])
        assert log.head() is None
        log.append(iter(records(1, 5)))
        assert log.head() == record(5)


def test_bytes_come_back_exactly(store):
    odd = [
        Record(1, "", "k", "Zoë 🚀", bytes(range(256)) * 1_000, b"\0\0", b"\xff\xfe"),
        Record(2, "1", "k", "", b"", b"", b"\\x00"),
    ]
    add(store, "Ether", odd)
    assert stored(store, "Ether") == odd
    with store.read("Ether") as log:
        assert {type(body) for body in log.bodies()} == {bytes}


def test_text_edited_into_a_body_still_comes_back_as_bytes(path):
    make_store(path, count=1)
    sql(path, "DROP TRIGGER events_no_update")
    sql(path, "UPDATE events SET body = 'forged'")
    with Store.open(str(path)) as store:
        assert stored(store, "Ether") == [record(1, body=b"forged")]


def test_filters_choose_what_a_list_comprehension_would(store):
    # Turns recur, as they do after a rewind.
    game = [
        record(n, turn=TURNS[n // 10 % 3], kind=KINDS[n * n % 7 % 4], audience=AUDIENCES[n % 3])
        for n in range(1, 61)
    ]
    add(store, "Ether", game)
    with store.create("Other") as other:
        other.append(game)

    @given(
        after=st.just(0) | st.integers(-2, 62),
        upto=st.none() | st.integers(-2, 62),
        audiences=st.none() | st.frozensets(st.sampled_from(AUDIENCES)),
        kinds=st.none() | st.lists(st.sampled_from(KINDS)),
        turn=st.none() | st.sampled_from(TURNS),
    )
    def check(after, upto, audiences, kinds, turn):
        seen = [r for r in game if r.seq > after and (upto is None or r.seq <= upto)]
        assert list(log.bodies(after=after, upto=upto)) == [r.body for r in seen]
        seen = [r for r in seen if audiences is None or r.audience in audiences]
        chosen = [r for r in seen if (kinds is None or r.kind in kinds) and turn in (None, r.turn)]
        wanted = {"after": after, "upto": upto, "audiences": audiences, "kinds": kinds, "turn": turn}
        assert list(log.records(**wanted)) == chosen
        assert list(log.records(**wanted, backwards=True)) == chosen[::-1]

    with store.read("Ether") as log:
        check()


def test_bounds_may_be_any_integer(store):
    with store.write("Ether") as log:
        log.append(records(1, 2))
        assert list(log.records(after=-(10**30), upto=10**30)) == records(1, 2)
        assert list(log.records(after=10**30)) == []
        assert log.snapshot("v", upto=10**30) is None


def test_other_calls_work_while_an_iterator_is_open_or_abandoned(store):
    with store.write("Ether") as log:
        log.append(records(1, 10))
        open_one, abandoned = log.records(upto=10), log.bodies()
        assert (next(open_one), next(abandoned)) == (record(1), b"1")
        log.append(records(11, 12))
        log.save_snapshot(12, "v", b"state")
        assert list(open_one) == records(2, 10)
    assert stored(store, "Ether") == records(1, 12)


def test_the_latest_snapshot_of_a_version_is_found(store):
    with store.write("Ether") as log:
        for seq, version in [(5, "v1"), (9, "v1"), (2, "v1"), (12, "v2")]:
            log.save_snapshot(seq, version, b"\0\xff%d" % seq)
        assert log.snapshot("v1") == log.snapshot("v1", upto=9) == (9, b"\0\xff9")
        assert log.snapshot("v1", upto=8) == (5, b"\0\xff5")
        assert log.snapshot("v1", upto=0) is log.snapshot("v3") is None
        assert list(log.snapshots("v1")) == [(seq, b"\0\xff%d" % seq) for seq in (2, 5, 9)]


def test_snapshots_are_replaced_and_dropped_in_their_own_game_only(store):
    with store.create("Other") as log:
        log.save_snapshot(5, "v2", b"other")
    with store.write("Ether") as log:
        log.save_snapshot(5, "v1", b"old")
        log.save_snapshot(5, "v2", b"new")
        assert (log.snapshot("v1"), log.snapshot("v2")) == (None, (5, b"new"))
        log.drop_snapshots()
        assert log.snapshot("v2") is None
    with store.read("Other") as log:
        assert log.snapshot("v2") == (5, b"other")


def test_snapshots_are_compressed_and_a_damaged_one_is_passed_over(store, location):
    state = b"state" * 1_000
    with store.write("Ether") as log:
        log.save_snapshot(1, "v", state)
        log.save_snapshot(2, "v", state)
    assert sql(location, "SELECT max(length(data)) FROM snapshots")[0][0] < len(state) / 10
    sql(location, "UPDATE snapshots SET data = 'rubbish' WHERE seq = 2")
    with store.read("Ether") as log:
        assert log.snapshot("v") == (1, state)
        assert list(log.snapshots("v")) == [(1, state)]
