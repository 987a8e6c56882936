"""Claims along borders, their prices and their ties, and what places yield."""

import pytest

from tests.campaign.map.support import EAST, HEAD, LINE, WEST, MapGame, nation
from tests.homebrew.support import faults

TWO = "claims = 2\nclaim = { gold = 10 }\n"


def test_a_claim_needs_a_border_or_a_claim_above_it():
    game = MapGame("claims = 3\nclaim = { gold = '10 * PLACE(people)' }")
    far, near, then = game.turn(West="claim Cedar\nclaim Birch\nclaim Cedar")["West"]
    assert "does not border" in far.message
    assert near.status == then.status != "refused"
    assert game.gold("West") == 100 - 20 - 30


def test_reach_lets_a_claim_go_further_and_distance_prices_it():
    game = MapGame("reach = 2\nclaim = { gold = '10 * DISTANCE()' }")
    too_far, _ = game.turn(West="claim Dale\nclaim Cedar")["West"]
    assert "more than 2 borders" in too_far.message
    assert (game.owners["Cedar"], game.gold("West")) == ("West", 80)


def test_a_claim_falls_with_the_one_that_it_rests_on_and_troubles_no_rival():
    game = MapGame(TWO, WEST, nation("East", "Dale"), nation("North"))
    game.turn(West="claim Birch\nclaim Cedar", North="claim Birch", East="claim Cedar")
    assert game.owners == {"Ash": "West", "Dale": "East", "Cedar": "East"}
    assert (game.gold("West"), game.gold("North"), game.gold("East")) == (100, 100, 90)


def test_a_second_claim_contests_a_rivals_first():
    game = MapGame(TWO, WEST, nation("East", "Dale"))
    game.turn(West="claim Birch\nclaim Cedar", East="claim Cedar")
    assert game.owners == {"Ash": "West", "Birch": "West", "Dale": "East"}


def test_claims_that_wait_on_each_other_go_to_the_nearer():
    game = MapGame(TWO, WEST, nation("East", "Dale"))
    game.turn(West="claim Birch\nclaim Cedar", East="claim Cedar\nclaim Birch")
    assert (game.owners["Birch"], game.owners["Cedar"]) == ("West", "East")
    assert game.gold("West") == game.gold("East") == 90


@pytest.mark.parametrize(
    ("ties", "winners"),
    [("refund", {None}), ("gm", {None}), ("smallest", {"East"}), ("dice", {"West", "East"})],
)
def test_a_tie_ends_as_the_rulebook_says(ties, winners):
    game = MapGame(f"{TWO}ties = '{ties}'", nation("West", "Ash", "Birch"), nation("East", "Dale"))
    game.turn(West="claim Cedar", East="claim Cedar")
    assert (winner := game.owners.get("Cedar")) in winners
    assert game.gold("West") + game.gold("East") == (190 if winner else 200)
    assert any(event.kind == "flagged" for event in game.events) == (ties == "gm")


def test_a_nation_with_no_land_claims_anywhere_and_its_forces_come_there():
    game = MapGame(TWO, WEST, nation("North", Band="Army = 1"))
    game.turn(North="claim Dale")
    assert game.show("North")["home"] == game.at("North", "Band") == "Dale"


def test_every_place_yields_by_its_own_figures_and_buildings():
    game = MapGame(
        "yields = { gold = 'PLACE(people) ^ 2 + 10 * PLACE(Fort)' }", nation("West", "Ash", "Birch")
    )
    game.turn(West="build 1 Fort at Birch")
    game.turn()
    assert game.gold("West") == 100 + (16 + 4) + (16 + 4 + 10)


@pytest.mark.parametrize(
    ("formula", "income"),
    [
        ("2 * PLACE(people) - 1", 2 * 21 - 6),
        ("PLACE(people) / 7", 3),
        ("60 / PLACE(people)", 60 + 30 + 20 + 15 + 12 + 10),
        ("PLACE(people) * PLACE(people)", 91),
        ("MAX(PLACE(people), 5)", 31),
        ("PLACE(people) > 4", 2),
    ],
)
def test_yields_add_up_over_many_places(formula, income):
    places = "[places]\n" + "\n".join(f"P{n}.figures.people = {n}" for n in range(1, 7))
    game = MapGame(
        f"yields.gold = '{formula}'", nation("West", *(f"P{n}" for n in range(1, 7))), places=places
    )
    game.turn()
    assert game.gold("West") == 100 + income


def test_a_building_needs_a_held_place_with_room():
    game = MapGame()
    abroad, first, second = game.turn(West="build 1 Fort at Elm\nbuild 1 Fort\nbuild Fort at Ash")["West"]
    assert "do not hold Elm" in abroad.message
    assert "Ash has 1 built or building" in second.message
    assert first.status != "refused"
    assert game.show("West")["buildings"] == {"Ash": {"Fort": 1}}
    game.turn(West="scrap 1 Fort")
    assert "buildings" not in game.show("West")


def test_a_sheet_cannot_put_its_home_off_the_map():
    with pytest.raises(Exception, match="did you mean 'Cedar'"):
        MapGame("", EAST, 'name = "West"\nhome = "Ceder"')


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ("derived.x = 'PLACE(people)'" + LINE, "not about one place"),
        ("derived.x = 'TOTAL(peeple)'" + LINE, "did you mean 'people'"),
        ("land.yields.gold = 'DISTANCE()'", "needs a place to measure to"),
        ("places.Ash.borders = ['Birsh']\nplaces.Birch = {}", "did you mean 'Birch'"),
        ("places.Ash.borders = ['Ash']", "cannot border itself"),
        ("places.Ash.terrain = 'hils'", "did you mean 'hills'"),
    ],
)
def test_a_rulebook_names_the_fault_in_its_map(tables, fault):
    ((line, message),) = faults(tables, HEAD)
    assert fault in message
    assert line == HEAD.count("\n") + 1
