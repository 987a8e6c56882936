"""The starter games, and the map that a rulebook generates."""

import pytest

from tests.homebrew.support import Game, faults
from tests.support import Sandbox
from turnwright.campaign.map.state import holdings_of
from turnwright.common.problems import Refusal

SMALL_MAP = '[map]\nseed = "test"\nplaces = 8\nstarts = 2\n'


def nations(*names):
    return [f'name = "{name}"' for name in names]


def test_nations_take_a_generated_map_s_starts_while_they_last():
    played = Game(SMALL_MAP + '[derived]\nfolk = "TOTAL(people)"', *nations("Vale", "Moor", "Fen"))
    vale, moor, fen = (list(holdings_of(played.game.context.world, each)) for each in ("Vale", "Moor", "Fen"))
    assert (len(vale), len(moor), fen) == (1, 1, [])
    assert vale != moor
    assert played.game.context["Vale"].military.home == vale[0]
    assert played.show("Moor")["derived"]["folk"] == 8  # as every start has


def test_a_generated_map_cannot_be_changed_in_play_or_be_too_small():
    with pytest.raises(Refusal, match="made only as a game begins"):
        Game(SMALL_MAP).gm("set map.places = 9: more room")
    assert faults(SMALL_MAP.replace("2", "3")) == [
        (7, "map.places: a map with 3 starts needs at least 9 places")
    ]


def test_landfall_begins_on_its_map_and_keeps_its_artwork(tw):
    tw("new g --rules landfall --set map.starts=2 --set map.places=8")
    tw("join g -", 'name = "Vale"')
    [home] = [name for name, each in tw.json("map show g")["places"].items() if each["owner"] == "Vale"]
    tw("submit g Vale -", f"settle {home}")
    tw("run g")
    assert tw.json("map show g")["places"][home]["figures"]["people"] == 8 + 1
    tw("map draw g map.svg")
    tw("verify g")


def test_masquerade_is_won_by_the_court_that_courts_the_electors():
    played = Sandbox(*nations("Vale", "Moor"), rules="masquerade", start="1731")
    played.run("every turn: hold a ball\nevery turn: spy on Moor", "Vale", turns=16)
    assert played.game.system.presenter.world_view(played.game.context)["winners"] == ["Vale"]


def test_every_starter_can_be_copied_and_previewed(tw):
    for name, title in (("landfall", "Landfall"), ("masquerade", "Masquerade")):
        copy = tw.write("mine.toml", tw(f"rules {name} --toml").out)
        assert f"Under {title}" in tw(f"preview {copy} --turns 2").text
