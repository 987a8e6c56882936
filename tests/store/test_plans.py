"""The queries that every command makes go straight to their rows, however long the game."""

import pytest
from sqlalchemy import Engine, event

from tests.store.support import add, is_postgres, record, sql
from turnwright.store import Store

INDEXES = [
    (lambda log: log.head(), "events_pkey"),
    (lambda log: log.last("rare"), "events_by_kind"),
    (lambda log: log.snapshot("old"), "snapshots_by_version"),
    (lambda log: list(log.records(kinds=["rare"])), "events_by_kind"),
    (lambda log: list(log.records(kinds=["rare", "unknown"], after=5, upto=2_500)), "events_by_kind"),
    (lambda log: list(log.records(kinds=["k1", "k2"], turn="20")), "events_by_turn_and_kind"),
    (lambda log: list(log.records(kinds=["k1"], turn="20", upto=2_500)), "events_by_turn_and_kind"),
    (lambda log: list(log.records(turn="20", audiences=["public"], upto=2_500)), "events_by_turn"),
]


def plans(store, call):
    """The plan of each query that the call makes, asked for in the call's own transaction."""
    queries = []

    def note(connection, cursor, statement, parameters, *_):
        queries.append((connection, statement, parameters))

    with store.read("Ether") as log:
        event.listen(Engine, "before_cursor_execute", note)
        try:
            call(log)
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        for connection, statement, parameters in queries:
            explain = "EXPLAIN QUERY PLAN" if connection.dialect.name == "sqlite" else "EXPLAIN"
            yield " ".join(
                row[-1] for row in connection.exec_driver_sql(f"{explain} {statement}", parameters)
            )


@pytest.mark.parametrize("analysed", [False, True])
def test_each_query_reads_its_index_in_order(store, location, analysed):
    kinds = {n: "rare" if n % 1_000 == 0 else f"k{n % 10}" for n in range(1, 3_001)}
    add(store, "Ether", [record(n, turn=str(n // 100), kind=kind) for n, kind in kinds.items()])
    with store.write("Ether") as log:
        for seq in range(30):
            log.save_snapshot(seq, "new", b"state")
    if analysed:
        sql(location, "ANALYZE")
    for call, index in INDEXES:
        name = "PRIMARY KEY" if index == "events_pkey" and not is_postgres(location) else index
        found = list(plans(store, call))
        assert found
        for plan in found:
            assert f" {name} " in plan
            assert "Sort" not in plan
            assert "TEMP B-TREE" not in plan


def test_bodies_are_read_by_the_primary_keys(store, location):
    add(store, "Ether", [record(n, audience="gm" if n % 100 else "public") for n in range(1, 1_001)])
    keys = ["events_pkey", "packs_pkey"] if is_postgres(location) else ["PRIMARY KEY", "autoindex_packs"]
    found = list(plans(store, lambda log: list(log.bodies(after=10, upto=500))))
    assert [key in plan and "Sort" not in plan for key, plan in zip(keys, found, strict=True)] == [True, True]


def test_a_query_that_must_sort_is_not_compiled(postgres_url):
    with Store.open(postgres_url, create=True) as store, store.connected(write=False) as connection:
        plan = connection.exec_driver_sql("EXPLAIN SELECT id FROM channels ORDER BY failures").scalars().all()
    assert "Sort" in plan[0]
    assert "JIT:" not in plan
