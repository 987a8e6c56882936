"""Games, their names, and what a transaction keeps."""

import pytest

from tests.store.support import add, is_postgres, record, records, sql, stored
from turnwright.common.names import UnknownName
from turnwright.common.problems import Refusal
from turnwright.store import Store


def test_a_name_is_kept_as_typed_and_matches_however_it_is_typed(store):
    with store.create("Zoë’s  Große War"):
        pass
    with store.read("zoë's GROSSE war") as log:
        assert log.name == "Zoë’s Große War"
    assert store.games() == ["Ether", "Zoë’s Große War"]


def test_a_taken_or_bad_name_is_refused(store):
    for name, message in [("ETHER", "already a game"), ("a:b", "cannot hold"), (" ", "needs a name")]:
        with pytest.raises(Refusal, match=message), store.create(name):
            pass
    assert store.games() == ["Ether"]


def test_an_unknown_game_is_refused_with_the_nearest_spelling(store):
    for begin in (store.read, store.write):
        for name in ("Ehter", "Ethers", "Ether\0", "Ether\udcff"):
            with pytest.raises(UnknownName, match="did you mean 'Ether'"), begin(name):
                pass


def test_a_write_outlasts_the_store(store, location):
    add(store, "Ether", records(1, 3))
    store.close()
    with Store.open(location) as reopened:
        assert stored(reopened, "Ether") == records(1, 3)


def test_an_exception_undoes_a_write_or_a_creation(store):
    def interrupt(transaction):
        with transaction as log:
            log.append(records(1, 3))
            log.save_snapshot(3, "v", b"state")
            raise KeyboardInterrupt

    for transaction in (store.write("Ether"), store.create("Other")):
        with pytest.raises(KeyboardInterrupt):
            interrupt(transaction)
    assert store.games() == ["Ether"]
    with store.read("Ether") as log:
        assert (log.head(), log.snapshot("v")) == (None, None)


def test_a_seq_cannot_be_used_twice(store):
    add(store, "Ether", records(1, 2))
    with pytest.raises(Refusal):
        add(store, "Ether", [record(3), record(2, body=b"other")])
    assert stored(store, "Ether") == records(1, 2)


def test_a_read_cannot_write(store):
    with store.read("Ether") as log, pytest.raises(RuntimeError, match="not for writing"):
        log.append(records(1, 1))


def test_a_fork_streams_from_one_game_into_another(store):
    add(store, "Ether", records(1, 1_200))
    with store.read("Ether") as parent, store.create("Fork") as fork:
        fork.append(parent.records(upto=1_100))
    assert stored(store, "Fork") == records(1, 1_100)
    assert stored(store, "Ether") == records(1, 1_200)


def test_events_cannot_be_changed_from_outside(store, location):
    add(store, "Ether", records(1, 2))
    row = "INTO events SELECT game, seq, turn, 'forged', audience, body, salt, hash FROM events WHERE true"
    statements = [
        "UPDATE events SET kind = 'forged'",
        "DELETE FROM events",
        "DELETE FROM events WHERE seq = 2",
    ]
    statements += [f"INSERT {row} ON CONFLICT (game, seq) DO UPDATE SET kind = 'forged'"]
    if is_postgres(location):
        statements += ["TRUNCATE events", "TRUNCATE games CASCADE"]
    else:
        statements += [f"INSERT OR REPLACE {row}"]
    for statement in statements:
        with pytest.raises(Exception, match="a correction is a new event"):
            sql(location, statement)
    assert stored(store, "Ether") == records(1, 2)
