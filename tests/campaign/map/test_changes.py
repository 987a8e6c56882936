"""Adopting and editing a map in every campaign, and explaining who holds a place."""

import pytest

from tests.campaign.map.support import EAST, HEAD, LINE, WEST, MapGame, chain, nation
from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.support import Sandbox
from turnwright.campaign.map.events import MapEdited, OwnersPainted
from turnwright.campaign.map.state import Territory, owners_of
from turnwright.common.problems import Refusal
from turnwright.maps.colours import PALETTE
from turnwright.maps.editing import MergePlace, RemovePlace, RenamePlace

DESIGNS = {"after-ether": "Regular Infantry", "lords-of-ether": "Infantry, 5 PP"}


def on_a_line(system):
    """Aurelia at Ash, with a force, and Borealis at Cedar."""
    game = Sandbox(*map(CAMPAIGNS[system].sheet, ("Aurelia", "Borealis")), rules=system)
    if system in DESIGNS:
        game.run(f"design Levy: {DESIGNS[system]}")
    game.gm(f"because: a test\ngive Aurelia 1 {'Levy' if system in DESIGNS else 'Rifle Division'}")
    starts = {"Aurelia": "Ash", "Borealis": "Cedar"}
    game.game.play(chain("Ash", "Birch", "Cedar", owners={v: k for k, v in starts.items()}, capitals=starts))
    return game


@in_every_campaign
def test_forces_march_besiege_and_conquer_on_an_adopted_map(system):
    game = on_a_line(system)
    game.gm("because: a test\nrelation Aurelia to Borealis is war")
    misspelt, _ = game.run("move Reserve to Ceder\nmove Reserve to Cedar")
    assert "did you mean 'Cedar'" in misspelt.message
    assert game.show()["forces"]["Reserve"]["location"] == "Birch"
    game.run(turns=2)
    assert game.show()["places"] == ["Ash", "Cedar"]


@in_every_campaign
def test_renames_and_merges_carry_owners_homes_forces_and_routes(system):
    game = on_a_line(system)
    game.run("move Reserve to Cedar")
    game.game.play(
        MapEdited((MergePlace("Ash", "Birch"), RenamePlace("Birch", "Oak"), RenamePlace("Cedar", "Fir")))
    )
    assert owners_of(game.game.context.world) == {"Oak": "Aurelia", "Fir": "Borealis"}
    assert game.game.context["Aurelia"].military.home == "Oak"
    assert game.show()["forces"]["Reserve"]["location"] == "Oak"
    game.run()
    assert game.show()["forces"]["Reserve"]["location"] == "Fir"


@pytest.mark.parametrize("powers", [3, 20])
def test_a_recorded_map_gives_the_same_colours_when_it_is_played_again(powers):
    """Past 14 powers, colours are shared. A replay must not take those for wishes, and move them apart."""

    def colours_after(adoption):
        game = MapGame("", *(nation(f"Power {number}") for number in range(powers)))
        game.game.play(chain("Ash", colours={"Power 2": "wine"}))
        [recorded, *_] = game.game.play(adoption)
        return recorded, list(Territory.of(game.game.context.world).colours.items())

    recorded, colours = colours_after(chain("Oak", "Fir", colours={"Power 0": "navy"}))
    assert (len(colours), dict(colours)["Power 2"]) == (powers, PALETTE["wine"])
    assert colours_after(recorded) == (recorded, colours)


def test_a_renamed_place_keeps_its_yield_and_answers_to_orders_already_sent():
    game = MapGame(places=LINE.replace("Ash = {", "Ash = { yields = { gold = 7 },"))
    game.submit("move Van to Birch", "West")
    game.edit(RenamePlace("Ash", "Oak"), RenamePlace("Birch", "Fir"))
    game.turn()
    assert (game.gold("West"), game.at("West", "Van")) == (107, "Fir")


def test_a_place_with_a_force_in_it_cannot_be_removed():
    with pytest.raises(Refusal, match="West has something at Ash"):
        MapGame().edit(RemovePlace("Ash"))


def test_a_state_that_no_one_plays_holds_its_land_until_a_power_joins_as_it():
    game = MapGame("claim = { gold = 1 }", WEST)
    game.game.play(
        chain("Ash", "Oak", "Fir", owners={"Oak": "Gaul", "Fir": "Gaul"}, capitals={"Gaul": "Fir"})
    )
    assert "held by Gaul" in game.turn(West="claim Oak")["West"][0].message
    game.join('name = "GAUL"')
    assert (game.show("GAUL")["places"], game.show("GAUL")["home"]) == (["Oak", "Fir"], "Fir")
    assert game.owners["Ash"] == "West"


def test_land_that_is_handed_out_before_the_first_turn_is_not_marked_as_changed():
    game = MapGame('claim = { gold = "1" }')
    game.rule("award Birch to West")
    assert game.scene().former_owners == {}
    game.turn(West="claim Cedar")
    assert game.scene().former_owners == {"Cedar": None}
    game.rule("award Birch to East")
    assert game.scene().former_owners == {"Cedar": None, "Birch": "West"}


def test_no_one_can_be_given_the_sea():
    game = MapGame()
    game.game.play(chain("Ash", "Bay", "Elm", sea=["Bay"]))
    with pytest.raises(Refusal, match="Bay is sea"):
        game.game.play(OwnersPainted({"Bay": "West"}))


def test_explain_says_why_a_place_has_its_owner_and_keeps_the_order_to_its_writer(tw):
    tw.write("rules.toml", HEAD + "land.claim = { gold = 1 }" + LINE)
    tw("new g --rules rules.toml")
    for name, sheet in (("west.toml", WEST), ("east.toml", EAST)):
        tw.write(name, sheet)
        tw(f"join g {name}")
    tw("submit g West -", "claim Birch")
    tw("run g")
    tw("gm g -", "because: a treaty\naward Birch to East")
    claim, award = tw.json("explain g Birch")["steps"]
    assert (claim["after"], award["before"], award["after"]) == ("West", "West", "East")
    assert "claim Birch" in claim["origins"][0]["text"]
    assert tw.json("explain g Birch --as East")["steps"][0]["origins"] == []
    assert tw.json("replay g")["identical"]


def test_explain_gives_the_dice_of_a_tie_to_all_and_a_deal_to_its_parties(tw):
    tw("new g --rules -", HEAD + 'land = { claim = { gold = 1 }, reach = 2, ties = "dice" }' + LINE)
    for sheet in (WEST, EAST, nation("South")):
        tw("join g -", sheet)
    tw("submit g West -", "claim Cedar\noffer East Ash for 7 gold in secret")
    tw("submit g East -", "claim Cedar")
    tw("run g")
    tw("submit g East -", "accept deal from West")
    tw("run g")
    assert "tied for Cedar, and 1d2 shows" in tw("explain g Cedar --as South").text
    knows = ["7 gold" in tw(f"explain g Ash {viewer}").text for viewer in ("", "--as East", "--as South")]
    assert knows == [True, True, False]


def test_the_dice_that_break_a_tie_are_verified(tw):
    tw.write("rules.toml", HEAD + "land = { claim = { gold = 1 }, reach = 2, ties = 'dice' }" + LINE)
    tw("new g --rules rules.toml")
    for name, sheet in (("West", WEST), ("East", EAST)):
        tw.write(name, sheet)
        tw(f"join g {name}")
        tw(f"submit g {name} -", "claim Cedar")
    tw("run g")
    assert tw.json("verify g")["rolls"] == 1


def test_the_beaten_side_retreats_when_its_battle_is_settled(tw):
    tw.write("rules.toml", HEAD + LINE)
    tw("new g --rules rules.toml --seed test")
    for name, sheet in (("West", nation("West", "Ash", Van="Horse = 6")), ("East", EAST)):
        tw.write(name, sheet)
        tw(f"join g {name}")
    tw(
        "gm g -",
        "because: war\nrelation West to East is war\nplace West Van at Dale\nplace East Guard at Dale",
    )
    battle = tw.json("battle engage g Dale --fight")["battle"]
    orders = tw.json(f"battle result g {battle}")["orders"]
    assert "retreat East Guard" in orders
    assert "retreat West" not in orders
    tw(f"battle settle g {battle}")
