from tests.homebrew.support import Game, sheet

LAND = """
[places]
Ford = { yields = { gold = 5 } }
Keep = { owner = "Moor" }
[land]
claim = { gold = "30 + 10 * PLACES()" }
contest = "stability"
[items.Levy]
mob = { type = "Infantry" }
"""
LEVIES = "items = { Levy = 2 }"


def test_a_claimed_place_yields_from_the_next_turn_and_can_be_ceded():
    game = Game(LAND)
    assert game.run("claim Keep\nclaim the ford")[0].message == "Keep is held by Moor"
    game.run("cede Ford to Moor")
    game.run()
    assert [game.show(name)["stock"]["gold"] for name in ("Vale", "Moor")] == [100 - 30 + 5, 105]
    assert game.world()["places"] == {"Ford": "Moor", "Keep": "Moor"}


def test_rival_claims_go_to_the_higher_or_to_neither():
    game = Game(LAND)
    game.submit("claim Ford", "Moor")
    game.run("claim Ford")
    assert game.world()["places"]["Ford"] is None
    assert "Moor and Vale were evenly matched" in game.report()
    game.gm("adjust Vale stability by 1: luck")
    game.submit("claim Ford", "Moor")
    game.run("claim Ford")
    assert game.world()["places"]["Ford"] == "Vale"
    assert [game.show(name)["stock"]["gold"] for name in ("Vale", "Moor")] == [70, 100]


def test_a_force_takes_a_place_after_a_whole_turn_unopposed():
    game = Game(LAND, sheet(more=LEVIES), sheet("Moor"))
    game.run("declare war on Moor\nmove Reserve to keep")
    assert game.world()["places"]["Keep"] == "Moor"
    assert game.warnings("Moor") == ["An enemy stands at Keep, and will take it if it stays unopposed."]
    game.run()
    assert "Vale took Keep from Moor." in game.report("Moor")


def test_a_force_sent_in_time_saves_a_place():
    game = Game(LAND, sheet(more=LEVIES), sheet("Moor", LEVIES))
    game.run("declare war on Moor\nmove Reserve to Keep")
    game.run("move Reserve to Keep", "Moor", turns=2)
    assert game.world()["places"]["Keep"] == "Moor"


def test_the_gm_awards_and_vacates_places():
    game = Game(LAND + '[derived]\nland = "PLACES()"')
    game.gm("award Keep to Vale: a treaty")
    assert [game.show(name)["derived"]["land"] for name in ("Vale", "Moor")] == [1, 0]
    game.gm("vacate Keep: a plague")
    assert game.world()["places"]["Keep"] is None


def test_items_that_fight_serve_in_forces_and_can_be_sent():
    game = Game(LAND)
    game.run("form Host\nbuild 3 Levies into Host")
    game.run("send 1 Levy to Moor")
    assert game.show()["forces"]["Host"]["batches"] == game.show()["items"] == {"Levy": 2}
    assert game.show("Moor")["batches"] == {"Levy": 1}
