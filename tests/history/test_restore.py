"""A game that goes on from a copy has new dice, in public, however the copy was put back."""

import shutil
from pathlib import Path

import pytest

from tests.releases.test_releases import RELEASES, unpacked
from tests.server.support import serving
from tests.support import Terminal
from turnwright.game import reading
from turnwright.store import Store


def omens(tw, game="g"):
    """A public roll, the GM's and a power's, on dice so large that none repeats by chance."""
    whose = ("", "--secret", "--power Aurelia")
    return {tuple(tw.json(f"roll {game} 3d1000000 --for omens {each}")["faces"]) for each in whose}


def restores(tw, game="g"):
    return len(tw.json(f"log {game} --as Borealis --kind game_restored")["events"])


@pytest.fixture
def seen(tw):
    """The dice of two turns that were played after night.db and night.jsonl were made."""
    tw.start()
    tw("submit g Aurelia -", "expand trade 2")
    tw("backup night.db")
    tw("export g night.jsonl")
    first = omens(tw)
    tw("run g")
    return first | omens(tw)


def check_has_new_dice(tw, seen, game="g"):
    first = omens(tw, game)
    tw(f"run {game}")
    assert seen.isdisjoint(first | omens(tw, game))
    assert restores(tw, game) == 1
    assert "1001-Q1 has new dice" in tw(f"report {game} Borealis").text
    assert tw.json(f"show {game} Aurelia --at 1001-Q1")["stock"]["credits"] == 500 + 500 - 2 * 10
    assert "new dice" in tw.json(f"verify {game}")["warnings"][0]["message"]
    assert tw.json(f"replay {game}")["identical"]


def test_restore_fills_a_new_store(tw, seen, location):
    there, before = Terminal(location), Path("night.db").read_bytes()
    assert there.json("restore night.db")["games"] == ["g"]
    assert restores(there) == 1
    check_has_new_dice(there, seen)
    there("new second --rules after-ether")
    assert Path("night.db").read_bytes() == before


def test_restore_keeps_the_store_that_it_replaces(tw, seen):
    old = Terminal(tw.json("restore night.db")["old_store"])
    assert (old.json("show g")["turn"], tw.json("show g")["turn"]) == ("1001-Q2", "1001-Q1")
    check_has_new_dice(tw, seen)


def test_restore_replaces_a_damaged_store(tw, seen):
    Path(tw.location).write_text("nonsense" * 100)
    assert Path(tw.json("restore night.db")["old_store"]).read_text() == "nonsense" * 100
    assert tw.json("verify g")["valid"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "no backup at 'night.db'"),
        (lambda path: path.write_text("nonsense" * 100), "'night.db' is not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(b""), "no store at 'night.db'"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tw, spoil, message):
    tw.start()("backup night.db")
    spoil(Path("night.db"))
    files, head = sorted(Path().iterdir()), tw.json("show g")["head"]
    assert message in tw("restore night.db", status=1).text
    assert (sorted(Path().iterdir()), tw.json("show g")["head"]) == (files, head)


def test_a_store_in_use_and_a_postgresql_store_with_games_are_not_replaced(tw, postgres_url):
    tw.start()("backup night.db")
    with Store.open(tw.location):
        assert "stop the server" in tw("restore night.db", status=1).text
    there = Terminal(postgres_url).start()
    assert "holds games" in there("restore night.db", status=1).text
    assert (restores(tw), restores(there)) == (0, 0)


@pytest.mark.parametrize(
    "first_write", ["submit g Borealis -", "gm g -", "rewind g --to start --reason again"]
)
def test_a_plain_copy_of_a_backup_gets_new_dice_with_its_first_write(tw, seen, first_write):
    shutil.copy("night.db", tw.location)
    tw(first_write, "announce: Hail." if first_write.startswith("gm") else "pass")
    assert seen.isdisjoint(omens(tw))


def test_a_server_draws_them_as_it_starts_and_old_pages_are_stale(tw, seen):
    lines = {0}
    for _ in range(2):
        shutil.copy("night.db", tw.location)
        with serving(tw.location), Store.open(tw.location) as store, reading(store, "g") as history:
            lines.add(history.place.line)
        for stray in Path().glob("game.db-*"):
            stray.unlink()
    assert len(lines) == 3


def test_a_rewind_cannot_bring_the_copys_hidden_dice_back(tw):
    tw.start()("submit g Aurelia -", "pass")
    undone = tw.json("show g")["event"]
    tw("rewind g --to start --reason again")
    tw("backup night.db")
    seen = omens(tw)
    tw("restore night.db")
    tw(f"rewind g --to {undone} --reason 'that was a mistake'")
    assert seen.isdisjoint(omens(tw))


def test_a_store_put_back_by_other_means_can_be_given_new_dice(tw):
    tw.start()("submit g Aurelia -", "expand trade 2")
    shutil.copy(tw.location, "disk-image.db")
    image = Terminal("disk-image.db")
    image("restore --dice-only")
    check_has_new_dice(image, omens(tw))


def test_the_copy_made_before_an_upgrade_counts_as_a_backup(tmp_path):
    upgraded = Terminal(unpacked(RELEASES[0] / "store.db.xz", tmp_path))
    upgraded("games")
    (copy,) = tmp_path.glob("*.bak")
    for tw, keeps in ((upgraded, True), (Terminal(copy), False)):
        before = tw.json("show demo")["commitment"]
        tw("roll demo d6 --for omens")
        assert (tw.json("show demo")["commitment"] == before) == keeps


def test_an_import_has_new_dice_unless_it_is_a_move(tw, seen):
    tw("import night.jsonl --name old")
    check_has_new_dice(tw, seen, "old")
    tw("import night.jsonl --name moved --keep-dice")
    assert omens(tw, "moved") < seen
