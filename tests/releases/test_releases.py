"""Whatever a released version stored opens whole, and whatever it offered is still offered."""

import json
import lzma
from pathlib import Path

import pytest

from tests.releases.keep import HEADLINE, LETTER, shown
from tests.releases.surface import surface
from tests.server.support import Caller, Web
from tests.support import Terminal
from turnwright.store import Store
from turnwright.systems import all_systems

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def unpacked(file, folder):
    (folder / file.stem).write_bytes(lzma.decompress(file.read_bytes()))
    return folder / file.stem


def as_kept(release):
    return json.loads(lzma.decompress((release / "shown.json.xz").read_bytes()))


def within(today, then):
    """Today's value, without the fields that have been added since."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {name: within(value, then[name]) for name, value in today.items() if name in then}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return list(map(within, today, then))
    if isinstance(today, str) and isinstance(then, str) and "\n" in then and gained_columns(today, then):
        return then
    return today


def gained_columns(today, then):
    """Whether a page has the same lines, each with all its old words in their order."""
    lines, old_lines = today.splitlines(), then.splitlines()
    return len(lines) == len(old_lines) and all(
        all(word in words for word in old.split())
        for words, old in zip((iter(line.split()) for line in lines), old_lines, strict=True)
    )


def assert_story_and_maps_are_there(tw, games):
    """Release 0.1.0 had neither."""
    if "court" in games:
        assert [each["text"] for each in tw.json("letters court --as Fenmark")["letters"]] == [LETTER]
        assert HEADLINE in tw("bulletin court").text
        tw("map draw painted painted.svg")
        assert "data:image/" in Path("painted.svg").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_its_store_opens_verifies_rebuilds_and_plays_on(release, tmp_path):
    tw, games = Terminal(unpacked(release / "store.db.xz", tmp_path)), as_kept(release)["games"]
    assert_story_and_maps_are_there(tw, games)
    for game, then in games.items():
        assert tw.json(["verify", game])["head"] == then[""]["head"]
        tw(["rebuild", game])
        assert within(shown(tw, game), then) == then
        assert all(tw(["report", game, power]).out for power in then[""]["roster"])
        if game == "painted":
            assert "held back" in tw("run painted", status=1).text
            tw("release painted")
        if not then[""].get("ended"):
            assert tw.json(["run", game])["ran"] == [then[""]["turn"]]
    if release == RELEASES[-1]:
        assert {each[""]["system"] for each in games.values()} == {each.name for each in all_systems()}


def test_its_links_and_schedules_still_work(release, tmp_path):
    with Store.open(str(unpacked(release / "store.db.xz", tmp_path))) as store:
        player = Caller(Web(store).client, as_kept(release)["key"])
        assert player.get("/api/games/demo/powers/Lantern League/orders")["posts"] == ["expand logistics 10"]
        clock = player.get("/api/games/demo/clock")
    assert (clock["zone"], clock["state"], clock["ready"]) == ("Europe/Berlin", "paused", ["Lantern League"])


def test_its_exports_are_imported_whole(release, location, tmp_path):
    tw = Terminal(location)
    for export in release.glob("*.jsonl.xz"):
        tw(["import", unpacked(export, tmp_path)])
    games = as_kept(release)["games"]
    assert_story_and_maps_are_there(tw, games)
    for game, then in games.items():
        assert within(shown(tw, game), then) == then


def test_its_commands_options_routes_and_fields_are_all_still_there(release):
    assert set((release / "surface.txt").read_text(encoding="utf-8").splitlines()) - surface() == set()
