"""Making, recognising and upgrading the schema."""

import shutil
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from tests.store.support import is_postgres, make_store, records, sql, stored
from turnwright import migrations
from turnwright.common.problems import Refusal
from turnwright.store import Store
from turnwright.store.tables import metadata

NOW = migrations.HEAD
VERSION = f"SELECT version_num FROM {migrations.VERSION_TABLE}"
LATER = """
from alembic import op

revision, down_revision = "9000", "{now}"

def upgrade():
    op.execute("UPDATE games SET name = 'Upgraded'")
    op.execute("{last_step}")
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Become a later version, with one more migration."""

    def release(last_step="SELECT 1"):
        folder = tmp_path / "100% later"
        shutil.copytree(migrations.FOLDER, folder, ignore=shutil.ignore_patterns("__pycache__"))
        (folder / "versions" / "9000_later.py").write_text(LATER.format(now=NOW, last_step=last_step))
        monkeypatch.setattr(migrations, "FOLDER", folder)
        monkeypatch.setattr(migrations, "HEAD", "9000")

    return release


def test_revisions_are_numbered_in_order_from_first_to_head():
    scripts = ScriptDirectory(str(migrations.FOLDER))
    assert (scripts.get_bases(), scripts.get_heads()) == ([migrations.FIRST], [migrations.HEAD])
    newest_first = [script.revision for script in scripts.walk_revisions()]
    assert newest_first == [f"{number:04}" for number in range(int(NOW), 0, -1)]


def test_the_migrations_make_the_tables_as_defined(store, location):
    url = location.replace(":", "+psycopg:", 1) if is_postgres(location) else f"sqlite:///{location}"
    with create_engine(url, poolclass=NullPool).connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_opening_a_current_store_imports_neither_alembic_nor_psycopg(path):
    make_store(path)
    script = "import sys, turnwright.store as s; s.Store.open(sys.argv[1], create=True); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert {"alembic", "psycopg"}.isdisjoint(imported)


def test_an_older_store_is_backed_up_and_upgraded(location, release):
    make_store(location)
    release()
    with Store.open(location) as store:
        assert store.games() == ["Upgraded"]
        assert stored(store, "Ether") == records(1, 3)
    assert sql(location, VERSION) == [("9000",)]

    backup, prefix = (
        (location, f"backup_{NOW}_") if is_postgres(location) else (f"{location}.{NOW}-1.bak", "")
    )
    assert sql(backup, f"SELECT name FROM {prefix}games") == [("Ether",)]
    assert sql(backup, f"SELECT count(*) FROM {prefix}events") == [(3,)]


def test_an_upgrade_that_fails_changes_nothing_and_can_be_tried_again(location, release):
    make_store(location)
    release(last_step="DROP TABLE missing")
    for _ in range(2):
        with pytest.raises(Refusal, match="missing"):
            Store.open(location)
    assert sql(location, VERSION) == [(NOW,)]
    assert sql(location, "SELECT name FROM games") == [("Ether",)]


def test_a_newer_store_is_refused_untouched(location):
    make_store(location)
    sql(location, f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9000'")
    with pytest.raises(Refusal, match="newer Turnwright"):
        Store.open(location, create=True)
    assert sql(location, VERSION) == [("9000",)]


def test_a_store_that_has_lost_its_revision_is_damaged(location):
    make_store(location)
    sql(location, f"DELETE FROM {migrations.VERSION_TABLE}")
    with pytest.raises(Refusal, match="damaged"):
        Store.open(location, create=True)
