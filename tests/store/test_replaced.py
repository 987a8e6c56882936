"""A store whose file is taken away keeps nothing more, and says so."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from tests.server.support import Web
from tests.store.support import add, make_store, records, sql, stored
from turnwright.common.problems import Unavailable
from turnwright.store import Store
from turnwright.store.files import uri_of


def delete_all(path, _):
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()


MISHAPS = {
    "deleted": delete_all,
    "deleted and put back": lambda path, backup: (delete_all(path, backup), shutil.copy(backup, path)),
    "its log deleted": lambda path, _: Path(f"{path}-wal").unlink(),
    "renamed over": lambda path, backup: backup.replace(path),
    "copied over": lambda path, backup: shutil.copy(backup, path),
    "emptied": lambda path, _: path.write_bytes(b""),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_server_acknowledges_nothing_and_is_not_healthy(path, mishap):
    with Store.open(str(path), create=True) as store:
        web = Web(store).start()
        sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
        store.backup(backup := path.with_name("night.db"))
        order = {"text": "expand trade 1"} | web.ann.place()
        web.ann.post("/api/games/g/powers/Aurelia/orders", **order)
        MISHAPS[mishap](path, backup)
        web.ann.post("/api/games/g/powers/Aurelia/orders", 503, **order)
        assert "deleted or replaced" in web.stranger.get("/health", 503)["problems"][0]["message"]


def test_a_write_under_way_is_not_reported_as_kept(path):
    make_store(path)
    with (
        Store.open(str(path)) as store,
        pytest.raises(Unavailable, match="replaced"),
        store.write("Ether") as log,
    ):
        delete_all(path, log)


def test_an_earlier_copy_of_the_file_itself_is_noticed(path):
    make_store(path)
    earlier = path.read_bytes()
    with Store.open(str(path)) as store:
        add(store, "Ether", records(4, 5))
        sql(path, "PRAGMA wal_checkpoint")
        assert store.games() == ["Ether"]
        path.write_bytes(earlier)
        with pytest.raises(Unavailable, match="replaced"):
            add(store, "Ether", records(6, 7))


def test_other_writers_checkpoints_and_backups_are_no_replacement(path):
    make_store(path.with_name("first.db"))
    with Store.open(str(path.with_name("first.db"))) as first:
        first.backup(path)
    with Store.open(str(path)) as store:
        for seq, chore in enumerate(
            ["PRAGMA wal_checkpoint", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"], 4
        ):
            with Store.open(str(path)) as other:
                add(other, "Ether", records(seq, seq))
                other.backup(path.with_name(f"{seq}.db"))
            sql(path, chore)
            path.touch()
            assert stored(store, "Ether") == records(1, seq)


@pytest.mark.parametrize(
    ("place", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my war.db"), "file:////nas/games/my%20war.db"),
        (PureWindowsPath(r"C:\games\war.db"), "file:///C:/games/war.db"),
        (PurePosixPath("/games/war?#%.db"), "file:///games/war%3F%23%25.db"),
    ],
)
def test_a_path_is_named_to_sqlite_with_no_host(place, uri):
    assert uri_of(place) == uri


def test_sqlite_opens_a_path_that_begins_with_two_slashes(path):
    make_store(path)
    with closing(sqlite3.connect(f"{uri_of(PurePosixPath(f'/{path}'))}?mode=rw", uri=True)) as connection:
        assert connection.execute("SELECT name FROM games").fetchall() == [("Ether",)]
