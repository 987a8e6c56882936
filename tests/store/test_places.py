"""Where a store may be, and the refusal for each thing that can be wrong there."""

import sys
import traceback
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from sqlalchemy import Pool, event

from tests.store.support import add, make_store, record, records, sql, stored
from turnwright.common.problems import Refusal
from turnwright.store import Store

PASSWORD = "hunter2"


def refusal_at(location, *, create=True):
    with pytest.raises(Refusal) as caught:
        Store.open(str(location), create=create)
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


@contextmanager
def sqlite_under(pragma):
    """Have SQLite itself raise the error that a real disk would cause."""

    def apply(connection, _):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(Pool, "connect", apply)
    try:
        yield
    finally:
        event.remove(Pool, "connect", apply)


def test_looking_for_a_store_does_not_make_one(location, tmp_path):
    for _ in range(2):
        assert "there is no store at" in refusal_at(location, create=False)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_file_can_become_a_store(path):
    path.touch()
    assert "there is no store at" in refusal_at(path, create=False)
    assert path.read_bytes() == b""
    make_store(path)


def test_a_path_may_hold_what_a_url_would_escape(tmp_path):
    make_store(tmp_path / "Zoë's 100%20 #1?.db")
    assert [file.name for file in tmp_path.iterdir()] == ["Zoë's 100%20 #1?.db"]


def test_a_sqlite_url_means_its_path(path):
    make_store(f"sqlite:///{path}")
    assert sql(path, "SELECT name FROM games") == [("Ether",)]


def test_every_spelling_of_a_postgres_url_means_the_same(postgres_url):
    make_store(postgres_url)
    for scheme in ("postgres", "postgresql+psycopg"):
        url = postgres_url.replace("postgresql://turnwright", f"{scheme}://turnwright:100%25%40")
        with Store.open(url) as store:
            assert store.games() == ["Ether"]


def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path):
    assert "is a folder" in refusal_at(tmp_path)
    assert "no folder" in refusal_at(tmp_path / "missing" / "turnwright.db")
    assert "cannot be opened" in refusal_at(tmp_path / ("long" * 100))
    for nowhere in ("", ":memory:", "sqlite://", "a\0b"):
        assert "needs a place" in refusal_at(nowhere)
    assert list(tmp_path.iterdir()) == []


def test_someone_elses_file_is_refused_untouched(tmp_path):
    text, database = tmp_path / "orders.txt", tmp_path / "recipes.db"
    text.write_text("build 2 Lancer\n")
    sql(database, "CREATE TABLE recipes (name TEXT)")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert "not a database" in refusal_at(text)
    assert "another program's tables" in refusal_at(database)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_postgres_database_may_be_shared_unless_names_clash(postgres_url):
    sql(postgres_url, "CREATE TABLE events (name TEXT)")
    assert "another program's tables" in refusal_at(postgres_url)
    sql(postgres_url, "ALTER TABLE events RENAME TO parties")
    make_store(postgres_url)


@pytest.mark.parametrize(
    "url",
    [
        f"mysql://gm:{PASSWORD}@/games",
        f"postgresql+psycopg2://gm:{PASSWORD}@/games",
        f"postgresql:/gm:{PASSWORD}@/games",
        f"postgresql://gm:{PASSWORD}",
        f"postgresql://gm:at@{PASSWORD}@/games",
        f"postgresql://gm:{PASSWORD}@../games",
        f"://gm:{PASSWORD}@/games",
    ],
)
def test_a_bad_url_is_refused(url):
    assert "the store's URL" in refusal_at(url)


def test_a_missing_driver_is_refused_with_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "turnwright.store.postgres", raising=False)
    assert "turnwright[postgres]" in refusal_at(f"postgresql:///games?host={quote(str(tmp_path))}")


def test_a_server_that_is_down_or_lacks_the_database_is_refused(postgres_url, tmp_path):
    down = f"postgresql://gm:{PASSWORD}@/games?host={quote(str(tmp_path))}&password={PASSWORD}"
    assert "cannot be reached" in refusal_at(down)
    assert "does not exist" in refusal_at(postgres_url.replace("/test_", "/missing_"))


def test_a_lost_connection_refuses_only_the_write_that_it_cuts_short(postgres_url):
    def disconnect():
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        sql(postgres_url, f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {others}")

    make_store(postgres_url)
    with Store.open(postgres_url) as store:
        with pytest.raises(Refusal, match="may or may not have been"), store.write("Ether"):
            disconnect()
        add(store, "Ether", records(4, 4))
        disconnect()
        assert stored(store, "Ether") == records(1, 4)


def test_a_read_only_server_can_be_read(postgres_url):
    make_store(postgres_url)
    with Store.open(f"{postgres_url}&options=-cdefault_transaction_read_only%3Don") as store:
        with pytest.raises(Refusal, match="read-only"):
            add(store, "Ether", records(4, 4))
        assert stored(store, "Ether") == records(1, 3)


@pytest.mark.parametrize(
    ("pragma", "message"), [("query_only = ON", "read-only"), ("max_page_count = 1", "disk is full")]
)
def test_a_file_that_cannot_be_written_can_be_read(path, pragma, message):
    make_store(path)
    with sqlite_under(pragma), Store.open(str(path)) as store:
        with pytest.raises(Refusal, match=message):
            add(store, "Ether", [record(4), record(5, body=bytes(100_000))])
        assert stored(store, "Ether") == records(1, 3)


def test_damage_is_refused_wherever_it_is_met(path):
    make_store(path, count=500)
    whole = path.read_bytes()
    [(page, size)] = sql(
        path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'events'"
    )

    path.write_bytes(whole[: (page - 1) * size] + bytes(size) + whole[page * size :])
    with Store.open(str(path)) as store:
        with pytest.raises(Refusal, match="damaged"):
            stored(store, "Ether")
        with pytest.raises(Refusal, match=r"damaged|malformed"):
            store.backup(path.with_name("copy.db"))
    assert list(path.parent.iterdir()) == [path]

    for damaged in (
        whole[: len(whole) // 2],
        whole.replace(b"CREATE TABLE games", b"CREATE \xff\xfeBLE games"),
    ):
        path.write_bytes(damaged)
        assert "damaged" in refusal_at(path)
