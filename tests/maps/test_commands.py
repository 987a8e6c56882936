"""A map's way through the command line: in, edited, drawn, and carried with the game's history."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from tests.maps.samples import EAST, NAMES, RULES, WEST, geojson


@pytest.fixture
def game(tw):
    tw("new g --rules - --seed test", RULES)
    tw("map import g - --figure people=POP --adopt", geojson())
    tw("join g -", WEST)
    tw("join g -", EAST)
    return tw


def places(tw, options=""):
    return tw.json(f"map show g {options}")["places"]


def drawn(tw, game="g", options=""):
    tw(f"map draw {game} map.svg {options}")
    return Path("map.svg").read_text(encoding="utf-8")


def sql(tw, statement):
    with closing(sqlite3.connect(tw.location)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_preview_and_a_damaged_file_change_nothing(tw):
    tw("new g --rules -", RULES)
    head = tw.json("show g")["head"]
    read = tw.json("map import g - --figure people=POP --picture preview.png", geojson(Ash="Rome"))["places"]
    assert (read["Birch"]["borders"], read["Birch"]["figures"]) == (["Ash", "Cedar"], {"people": 2})
    assert read["Ash"]["owner"] == "Rome"
    assert Path("preview.png").read_bytes().startswith(b"\x89PNG")
    assert "standard input" in tw("map import g - --adopt", geojson()[:-20], status=1).text
    assert (tw.json("show g")["head"], sql(tw, "SELECT * FROM attachments")) == (head, [])


def test_a_files_owners_become_powers_all_or_none(tw):
    tw("new g --rules -", RULES)
    file = geojson(Ash="Rome", Birch="Rome", Dale="Carthage")
    tw(f"map import g - --adopt --powers --sheet {tw.write('rest.toml', 'stock.silver = 5')}", file, status=1)
    assert places(tw) == {}
    tw(f"map import g - --adopt --powers --sheet {tw.write('rest.toml', 'stock.gold = 5')}", file)
    assert sorted(tw.json("show g")["roster"]) == ["Carthage", "Rome"]
    assert tw.json("show g Rome")["stock"]["gold"] == 5
    assert [places(tw)[name]["owner"] for name in NAMES] == ["Rome", "Rome", None, "Carthage"]


def test_each_power_gets_a_start_on_a_generated_map(tw):
    tw("new g --rules -", RULES)
    tw("join g -", 'name = "West"')
    tw("join g -", 'name = "East"')
    assert "each needs a start" in tw("map generate g --powers 1", status=1).text
    starts = tw.json("map generate g --places 20 --powers 3 --adopt")["starts"]
    assert [places(tw)[start]["owner"] for start in starts] == ["East", "West", None]


def test_edits_are_made_together_from_the_version_that_was_seen(game):
    seen = game.json("map show g")["version"]
    game("map edit g --merge Birch Cedar --owner Cedar Atlantis", status=1)
    game(
        f"map edit g --merge Birch Cedar --rename Cedar Wood --strait Ash Dale --owner Wood East "
        f"--version {seen}"
    )
    wood = places(game)["Wood"]
    assert (wood["borders"], wood["figures"], wood["owner"]) == (["Ash", "Dale"], {"people": 2 + 3}, "East")
    assert places(game)["Ash"]["straits"] == ["Dale"]
    assert game.json(f"map edit g --vacate Wood --version {seen}", status=1)["problems"][0]["code"] == "stale"


def test_an_added_place_is_drawn(game):
    game("map edit g --add Elm --border Elm Dale")
    assert 'data-place="Elm"' in drawn(game)


def test_artwork_is_stored_once(game):
    game("map import g - --adopt", geojson())
    game("run g --turns 2")
    assert sql(game, "SELECT count(*) FROM attachments") == [(1,)]


@pytest.mark.parametrize(
    "steps",
    [
        ["fork g copy"],
        ["replay g --into copy"],
        ["export g g.jsonl", "verify --file g.jsonl", "import g.jsonl --name copy"],
    ],
)
def test_a_copy_of_the_game_has_the_artwork(game, steps):
    game("run g")
    for step in steps:
        game(step)
    sql(game, "DELETE FROM attachments WHERE game = 1")
    assert 'data-place="Cedar"' in drawn(game, "copy")
    game("verify copy")
    assert "attachment that is missing" in game("verify g", status=1).text
    assert "missing or damaged" in game("map draw g map.png", status=1).text


def test_a_rewind_brings_the_old_map_back(game):
    game("run g")
    before = drawn(game)
    event = game.json("show g")["event"]
    game("map generate g --places 12 --adopt")
    game("run g")
    assert "Birch" not in drawn(game)
    game(f"rewind g --to {event} --reason 'the wrong map'")
    assert drawn(game) == before
    game("verify g")


def test_a_rewind_keeps_the_turns_map_edits_with_its_rulings(game):
    event = game.json("show g")["event"]
    game("map edit g --rename Birch Beech --owner Beech West")
    game("run g")
    game(f"rewind g --to {event} --reason again --keep-rulings")
    assert places(game)["Beech"]["owner"] == "West"


def test_each_report_has_the_map_that_its_reader_may_see(game):
    game("run g")
    written = game.json("reports g out --format html")
    forces = {
        Path(file).stem.rpartition("-")[2]: [
            name for name in ("Vanguard", "Guard") if name in Path(file).read_text("utf-8")
        ]
        for file in written["maps"]
        if file.endswith(".svg")
    }
    assert forces == {
        "bulletin": [],
        "summary": ["Vanguard", "Guard"],
        "West": ["Vanguard"],
        "East": ["Guard"],
    }
    for file in map(Path, written["files"]):
        assert file.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
        assert '<img src="data:image/png;base64,' in file.read_text(encoding="utf-8")
    assert "base64" not in game("bulletin g").out


def test_a_time_lapse_has_the_start_and_every_turn(game):
    game("run g --turns 2")
    game("map draw g all.gif --size 300")
    with Image.open("all.gif") as gif:
        assert gif.n_frames == 1 + 2 + 1  # the last is repeated, to linger


@pytest.mark.parametrize(
    ("options", "status", "fault"),
    [
        ("map.jpg", 2, ".png"),
        ("map.png --size 99999", 1, "pixels"),
        ("map.png --colour-by peple", 1, "people"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused(game, options, status, fault):
    assert fault in game(f"map draw g {options}", status=status).text
    assert not list(Path().glob("map.*"))


def test_a_mend_plays_the_turns_again_on_the_same_map(game):
    game("run g")
    game("map edit g --rename Cedar Wood")
    game("run g")
    game("mend g West --sheet - --reason typo --adopt", f"{WEST}stock.gold = 5")
    assert 'data-place="Wood"' in drawn(game)
    game("verify g")


def test_a_map_adopted_after_the_joins_is_there_at_the_start(tw):
    tw("new g --rules -", RULES)
    tw("join g -", 'name = "West"')
    tw("map import g - --figure people=POP --adopt", geojson())
    tw("map edit g --owner Ash West")
    tw("run g")
    tw("map edit g --vacate Ash")
    assert places(tw, "--at start")["Ash"]["owner"] == "West"
