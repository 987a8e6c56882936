"""A battle belongs to one campaign, and follows what becomes of it there."""

import lzma
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import astuple

from tests.campaign.war.support import at_war, force
from tests.support import Terminal
from turnwright.scheduling import wall
from turnwright.store import Store

SUNK = "because: a test\nadjust Small Warship 1 power to 0\nend in a draw"
CLOSED = "The battle is closed"


@pytest.fixture
def engaged(tw):
    at_war(tw)("run g")
    tw("battle engage g Prime --name b")
    return tw


def copy_by(tw, how):
    if how == "import":
        return tw.json("import - --name copy", tw("export g -").out)
    return tw.json("fork g copy" if how == "fork" else "replay g --into copy")


@pytest.mark.parametrize("how", ["fork", "import", "replay"])
def test_a_copy_fights_and_settles_a_battle_of_its_own(engaged, how):
    assert copy_by(engaged, how)["battles"] == ["copy-b"]
    engaged("gm copy-b -", SUNK)
    engaged("battle settle copy copy-b")
    assert engaged.json("show copy Aurelia")["forces"]["Fleet"]["batches"] == {"Lancer": 1}
    assert not engaged.json("battle result g b")["ended"]
    engaged("battle submit b Aurelia -", "stance hold")
    engaged("verify copy")
    engaged("verify --file -", engaged("export copy -").out)


def test_a_forks_battle_has_its_own_dice_and_answers_to_either_name(engaged):
    engaged("fork g copy")
    assert engaged.json("show b")["commitment"] != engaged.json("show copy-b")["commitment"]
    assert engaged.json("battle call-off copy b")["battle"] == "copy-b"
    assert not engaged.json("show b")["ended"]
    assert engaged.json("fork copy again")["battles"] == ["again-b"]


def test_a_fork_of_the_past_has_the_battle_as_it_was_then(engaged, monkeypatch):
    engaged("battle run b")
    engaged("run g")
    began = wall.now()
    monkeypatch.setattr(wall, "now", lambda: began + timedelta(days=1))
    engaged("run g")
    monkeypatch.setattr(wall, "now", lambda: began + timedelta(days=2))
    engaged("battle submit b Aurelia -", "stance hold # a later secret")
    engaged("battle call-off g b")
    engaged("fork g copy --at 1001-Q2")
    shown = engaged.json("show copy-b")
    assert (shown["turn"], shown["ended"]) == ("round-2", False)
    assert "a later secret" not in engaged("export copy -").out
    assert engaged.json("fork g early --at 1001-Q1")["battles"] == []


def test_a_called_off_battle_takes_nothing_more_until_that_is_undone(engaged):
    engaged("run g")
    engaged("battle call-off g b")
    assert CLOSED in engaged("battle submit b Aurelia -", "stance hold", status=1).text
    assert CLOSED in engaged("battle run b", status=1).text
    engaged("rewind b --to start --reason slip")
    assert engaged.json("show b")["ended"]
    engaged("fork b alone")
    engaged("battle run alone")
    engaged("rewind g --to 1001-Q2 --reason slip")
    engaged("battle run b")
    assert force(engaged)["battle"] == "b"


def test_a_battle_whose_opening_is_rewound_is_closed_until_it_is_taken_up(engaged):
    engaged("rewind g --to 1001-Q1 --reason slip")
    assert CLOSED in engaged("battle run b", status=1).text
    engaged("battle engage g Prime --name b")
    engaged("battle run b")


def test_a_battle_that_a_mend_prevents_is_closed(tw):
    at_war(tw)("run g")
    tw("battle engage g Prime --name b")
    tw("mend g Aurelia --turn 1001-Q1 --orders - --reason slip --adopt", "move Fleet to Elsewhere")
    assert CLOSED in tw("battle run b", status=1).text


def test_a_result_that_was_saved_before_the_battle_went_on_does_not_stand(engaged):
    saved = engaged("battle result g b").out
    engaged("gm b -", SUNK)
    assert "fought further" in engaged("battle settle g b -", saved, status=1).text
    assert force(engaged)["battle"] == "b"


def test_a_report_shows_the_units_with_the_rulings_since_the_round(engaged):
    engaged("battle run b")
    engaged("gm b -", "place Small Warship 1 at 77,66: a test")
    for command in ("battle report b Aurelia", "summary b"):
        rows = [
            line for line in engaged(command).out.splitlines() if line.strip().startswith("Small Warship 1  ")
        ]
        assert "77,66" in rows[0]


def test_an_upgrade_gives_an_old_fork_its_own_battle_without_the_open_orders(engaged, tmp_path):
    engaged("battle run b")
    engaged("fork g copy")
    engaged("battle submit b Aurelia -", "stance hold # a secret")
    old = tmp_path / "old.db"
    as_revision_3(tmp_path / "game.db", old, ["g", "b", "copy"])
    upgraded = Terminal(old)
    assert upgraded.json("battle result g b")["battle"] == "b"
    assert upgraded.json("battle result copy b")["battle"] == "copy-b"
    assert upgraded.json("show copy-b")["turn"] == "round-2"
    assert "a secret" in upgraded("export g -").out
    assert "a secret" not in upgraded("export copy -").out
    upgraded("verify copy")


def as_revision_3(store, path, games):
    """Some of a store's games, in the schema of 0.1.0, where a fork has no battle of its own."""
    path.write_bytes(lzma.decompress((Path(__file__).parents[2] / "releases/0.1.0/store.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("ATTACH ? AS new", [str(store)])
        for game in games:
            old.execute("INSERT INTO games SELECT id + 100, key, name FROM new.games WHERE name = ?", [game])
            (id,) = old.execute("SELECT id FROM main.games WHERE name = ?", [game]).fetchone()
            with Store.open(str(store)) as new, new.read(game) as log:
                rows = [(id, *astuple(record)) for record in log.records()]
            old.executemany("INSERT INTO main.events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
