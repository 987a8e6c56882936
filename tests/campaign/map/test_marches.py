"""Routes, meetings, the sea, sieges, retreats and sight."""

import pytest

from tests.campaign.map.support import EAST, LINE, WEST, MapGame, nation
from turnwright.campaign.map.routes import preview_route
from turnwright.events.base import PUBLIC, audience_of
from turnwright.maps.editing import AddBorder, RemoveBorder

DIAMOND = """
[places]
Ash.borders = ["Yew", "Moor", "Birch"]
Birch.terrain = "hills"
Moor = {}
Yew = {}
Elm.borders = ["Yew", "Moor", "Birch"]
"""

SHORES = """
[places]
Ash.borders = ["Bay", "Inland"]
Inland = {}
Bay = { terrain = "sea", borders = ["Elm"] }
Elm.straits = ["Isle"]
Isle = {}
"""


def route(game, force, place, power="West"):
    return preview_route(game.game.system.mechanics, game.game.context, power, force, place)


def test_the_cheapest_route_is_taken_and_a_tie_goes_by_name():
    preview = route(MapGame(places=DIAMOND), "Van", "Elm")
    assert (preview.places, preview.arrival, preview.order) == (("Moor", "Elm"), "1200-Q2", "move Van to Elm")


def test_a_force_goes_at_its_slowest_pace_and_saves_points_through_a_repeated_order():
    game = MapGame("", nation("West", "Ash", Van="Army = 1, Horse = 1", Riders="Horse = 1"), places=DIAMOND)
    game.turn(West="move Van to Birch\nmove Riders to Elm")
    assert (game.at("West", "Van"), game.at("West", "Riders")) == ("Ash", "Elm")
    game.turn(West="move Van to Birch")
    assert game.at("West", "Van") == "Birch"


def test_a_force_finds_another_way_when_a_border_closes():
    game = MapGame()
    game.turn(West="move Van to Dale")
    game.edit(RemoveBorder("Birch", "Cedar"), AddBorder("Birch", "Dale"))
    game.turn()
    assert game.at("West", "Van") == "Dale"


def test_a_force_stops_at_an_enemy_and_passes_any_other():
    for relation, end in (("war", "Birch"), ("peace", "Dale")):
        game = MapGame("", nation("West", "Ash", Van="Horse = 1"), EAST)
        game.rule("relation West to East is war", "place East Guard at Birch")
        if relation == "peace":
            game.rule("relation West to East is peace")
        game.turn(West="move Van to Dale")
        game.turn()
        assert game.at("West", "Van") == end


def test_enemies_that_would_swap_meet_where_the_weaker_stands():
    game = MapGame("", nation("West", "Ash", Van="Army = 2"), EAST)
    game.at_war("place West Van at Cedar", "place East Guard at Dale")
    game.turn(West="move Van to Elm", East="move Guard to Ash")
    game.turn()
    assert game.at("West", "Van") == game.at("East", "Guard") == "Dale"
    assert game.scene().battles == {"Dale"}


def test_a_force_that_leaves_as_an_equal_enemy_comes_gets_away():
    game = MapGame().at_war("place West Van at Birch", "place East Guard at Cedar")
    game.turn(West="move Van to Cedar", East="move Guard to Dale")
    assert (game.at("West", "Van"), game.at("East", "Guard")) == ("Cedar", "Dale")


@pytest.mark.parametrize(
    ("batches", "place", "refusal"),
    [
        ("Army = 1", "Elm", "no ship"),
        ("Army = 3, Ship = 1", "Elm", "its ships carry 2, and it has 3"),
        ("Ship = 1", "Inland", "Ship cannot go over land"),
    ],
)
def test_land_and_sea_bar_each_others_forces(batches, place, refusal):
    game = MapGame("", nation("West", "Ash", Van=batches), places=SHORES)
    assert refusal in game.turn(West=f"move Van to {place}")["West"][0].message


def test_an_army_crosses_by_ship_or_by_strait():
    game = MapGame("", nation("West", "Ash", Van="Army = 2, Ship = 1"), EAST, places=SHORES)
    game.turn(West="move Van to Elm", East="move Guard to Isle")
    assert (game.at("West", "Van"), game.at("East", "Guard")) == ("Elm", "Isle")


@pytest.mark.parametrize(("siege", "forts", "turns"), [(0, 0, 1), (1, 0, 2), (2, 0, 3), (1, 1, 3)])
def test_a_place_falls_after_its_siege_with_its_buildings(siege, forts, turns):
    game = MapGame(
        f"siege = {siege}", WEST, nation("East", "Birch", "Elm") + f"\nitems.Fort = {forts}"
    ).at_war()
    game.submit("move Van to Birch", "West")
    for _ in range(turns):
        assert game.owners["Birch"] == "East"
        game.turn()
    assert game.owners["Birch"] == "West"
    assert game.scene(PUBLIC).former_owners == {"Birch": "East"}
    assert game.show("East")["home"] == "Elm"
    assert (game.show("West")["items"]["Fort"], game.show("East")["items"]["Fort"]) == (forts, 0)
    game.turn()
    assert game.scene(PUBLIC).former_owners == {}


def test_a_defender_ends_a_siege():
    game = MapGame("siege = 3", WEST, nation("East", "Cedar", "Birch", Guard="Army = 1"))
    game.at_war("place West Van at Birch").turn()
    assert (game.show("East")["besieged"], game.scene().sieges) == ({"Birch": 1}, {"Birch"})
    game.turn(East="move Guard to Birch")
    assert "besieged" not in game.show("East")


def test_a_retreat_prefers_home_ground_and_avoids_the_enemys():
    game = MapGame().at_war("place West Van at Cedar", "award Dale to West")
    game.rule("retreat West Van")
    assert game.at("West", "Van") == "Dale"
    game.rule("place East Guard at Cedar", "retreat West Van")
    assert game.at("West", "Van") == "Dale"


def test_a_reader_sees_only_what_is_in_sight_and_no_route_but_its_own():
    game = MapGame("", nation("West", "Ash", Van="Horse = 1"), EAST, places=LINE + "Far.borders = ['Elm']")
    assert [each.name for each in game.scene(audience_of("East")).forces] == ["Guard"]
    game.turn(West="move Van to Far")
    seen, own = (
        next(each for each in game.scene(audience_of(power)).forces if each.name == "Van")
        for power in ("East", "West")
    )
    assert (seen.place, seen.came_by, seen.route) == ("Dale", (), ())
    assert (own.came_by, own.route) == (("Ash", "Birch", "Cedar"), ("Elm", "Far"))
    assert game.scene(PUBLIC).forces == ()


def test_shared_sight_lasts_as_long_as_the_alliance():
    game = MapGame()

    def east_sees():
        return {each.name for each in game.scene(audience_of("East")).forces}

    game.rule("relation West to East is alliance")
    assert east_sees() == {"Guard"}
    game.turn(West="share sight with East")
    assert east_sees() == {"Guard", "Van"}
    game.rule("relation West to East is peace")
    assert east_sees() == {"Guard"}


def test_an_enemy_next_door_is_in_the_report():
    game = MapGame().at_war("place East Guard at Birch")
    game.turn()
    assert game.show("West")["sightings"]["East"]["Guard"]["place"] == "Birch"


def test_a_colour_is_chosen_unless_it_is_anothers():
    game = MapGame()
    east = game.scene().colours["East"]
    taken, _ = game.turn(West=f"colour {east}\ncolour #102030")["West"]
    assert "too like the colour of East" in taken.message
    assert game.scene().colours == {"West": "#102030", "East": east}
