"""A backup is a whole SQLite store, or is not there at all."""

import errno

import pytest

from tests.store.support import add, records, sql, stored
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.files import new_file


@pytest.fixture
def target(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "copy.db"


def test_a_backup_made_during_a_write_holds_all_that_was_committed(store, target):
    add(store, "Ether", records(1, 450))
    with store.create("Other") as log:
        log.append(records(1, 2))
        log.save_snapshot(2, "v", b"state")
    with store.write("Ether") as log:
        log.append(records(451, 460))
        store.backup(target)

    assert list(target.parent.iterdir()) == [target]
    with Store.open(str(target)) as copy:
        assert copy.games() == ["Ether", "Other"]
        assert stored(copy, "Ether") == records(1, 450)
        with copy.read("Other") as other, copy.create("Third") as third:
            third.append(other.records())
            assert other.snapshot("v") == (2, b"state")
    with pytest.raises(Exception, match="a correction is a new event"):
        sql(target, "DELETE FROM events")


def test_a_backup_needs_a_free_name_in_a_folder_that_exists(store, target):
    with pytest.raises(Refusal, match="cannot be written"):
        store.backup(target / "copy.db")
    for taken in (target, target.with_name("copy.db-wal")):
        taken.write_text("precious")
        with pytest.raises(Refusal, match="never overwrites"):
            store.backup(target)
        assert [file.read_text() for file in target.parent.iterdir()] == ["precious"]
        taken.unlink()


def test_a_backup_that_fails_leaves_nothing(target):
    def fill_the_disk():
        with new_file(target) as draft:
            draft.write_text("half")
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Refusal, match="No space left"):
        fill_the_disk()
    assert list(target.parent.iterdir()) == []


def test_a_file_that_appears_meanwhile_is_not_overwritten(target):
    def race():
        with new_file(target) as draft:
            draft.write_text("backup")
            target.write_text("precious")

    with pytest.raises(Refusal, match="never overwrites"):
        race()
    assert target.read_text() == "precious"


def test_a_file_system_without_hard_links_takes_a_backup(target, monkeypatch):
    def link(*_):
        raise PermissionError

    monkeypatch.setattr("os.link", link)
    with new_file(target) as draft:
        draft.write_text("backup")
    assert target.read_text() == "backup"
