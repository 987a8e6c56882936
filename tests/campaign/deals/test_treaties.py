"""Places, units, peace and passage in a deal, with its payments: all of it or none."""

import pytest

from tests.campaign.deals.support import Market
from tests.homebrew.support import Game, sheet
from turnwright.processors.turn import rehearse

RULES = """
land.closed_borders = true
items.Pike.mob = { type = "Infantry" }
items.Cart = {}
[places]
Ash = { owner = "Vale", borders = ["Birch"] }
"Salt and Sand" = { owner = "Vale", borders = ["Ash"] }
Birch = { owner = "Moor", borders = ["Cedar"] }
Cedar = {}
"""
TREATY = "offer Moor peace, Salt and Sand, 2 Pikes and 1 Cart for 30 gold"


@pytest.fixture
def game():
    return Game(
        RULES, sheet(more='home = "Ash"\nitems = { Pike = 3, Cart = 1 }'), sheet("Moor"), sheet("Fen")
    )


def position(game):
    moor = game.show("Moor")
    return moor["places"], moor["batches"], moor["stock"]["gold"], moor["relations"]


def strike(game, offer):
    assert [each.message for each in game.run(offer) if each.status == "refused"] == []
    game.submit("accept deal from Vale", "Moor")
    for power in ("Vale", "Moor"):
        rehearse(power, game.game.context)


def test_a_treaty_is_carried_out_whole(game):
    game.gm("relation Vale to Moor is war: a feud")
    strike(game, TREATY)
    game.run()
    assert position(game) == (["Birch", "Salt and Sand"], {"Pike": 2, "Cart": 1}, 70, {})
    assert game.show()["batches"] == {"Pike": 1}


@pytest.mark.parametrize(
    ("orders", "ruling"),
    [
        ("scrap 2 Pike", ""),
        ("scrap 1 Cart", ""),
        ("cede Salt and Sand to Fen", ""),
        (None, "vacate Salt and Sand: a revolt"),
        (None, "adjust Moor gold to 29: a theft"),
    ],
)
def test_if_one_part_fails_nothing_changes_hands(game, orders, ruling):
    game.gm("relation Vale to Moor is war: a feud")
    strike(game, TREATY)
    if ruling:
        game.gm(ruling)
    before = position(game)
    game.run(orders)
    assert position(game) == before
    assert "nothing changed hands" in game.report("Moor")


def test_a_place_that_is_offered_twice_is_sold_once(game):
    strike(game, "offer Moor Ash for 30 gold\noffer Ash to Fen for 40 gold")
    game.submit("accept deal from Vale", "Fen")
    game.run()
    assert (game.show("Fen")["places"], game.show()["stock"]["gold"]) == (["Ash"], 140)


def test_offers_that_differ_in_a_place_do_not_meet(game):
    game.submit("offer Vale 30 gold for Salt and Sand", "Moor")
    game.run("offer Moor Ash for 30 gold")
    assert game.show("Moor")["places"] == ["Birch"]
    game.run("offer Moor Salt and Sand for 30 gold")
    assert game.show("Moor")["places"] == ["Birch", "Salt and Sand"]


def test_peace_can_have_a_price_or_none(game):
    game.gm("relation Vale to Moor is war: a feud\nrelation Vale to Fen is war: a feud")
    strike(game, "offer peace to Moor for 60 gold\noffer peace to Fen")
    game.run()
    assert (game.show()["relations"], game.show()["stock"]["gold"]) == ({"Fen": "war"}, 160)
    assert game.show()["offers_made"] == {"Fen": "peace"}


def test_accepting_plain_peace_points_to_the_treaty_on_offer(game):
    game.gm("relation Vale to Moor is war: a feud")
    game.run("offer peace to Moor for 60 gold")
    game.run("accept peace from Vale", "Moor")
    assert game.show("Moor")["relations"] == {"Vale": "war"}
    (warning,) = game.warnings("Moor")
    game.run(warning.split("`")[1], "Moor")
    assert position(game)[2:] == (40, {})


@pytest.mark.parametrize(
    ("offer", "why"),
    [
        ("offer Moor Birch for 1 gold", "Vale does not hold Birch"),
        ("offer Moor peace for 1 gold", "not at war"),
    ],
)
def test_what_a_side_cannot_pledge_is_refused(game, offer, why):
    assert why in game.run(offer)[0].message


def test_passage_opens_closed_borders_for_its_term(game):
    assert "no passage" in game.run("move Reserve to Cedar")[0].message
    strike(game, "offer Moor 5 gold for passage for 4 turns")
    game.run()
    game.run("move Reserve to Cedar", turns=3)
    assert game.show()["forces"]["Reserve"]["location"] == "Cedar"
    assert "no passage" in game.run("move Reserve to Ash")[0].message


@pytest.mark.parametrize("system", ["after-ether", "lords-of-ether"])
def test_a_power_cannot_deliver_a_design_that_it_does_not_have(system):
    market = Market(system)
    market.run(Alba="offer Brut 10 coin for 2 batches of Phantom")
    market.run(Brut="accept deal from Alba")
    assert any("Brut could not hand over" in event.tell() for event in market.events)


@pytest.mark.parametrize("offer", ["offer Moor peace for 3 turns", "offer a truce to Moor for 3 turns"])
def test_a_truce_bars_war_for_its_term(game, offer):
    game.gm("relation Vale to Moor is war: a feud")
    strike(game, offer)
    game.run()
    assert [game.run("declare war on Moor")[0].status for _ in range(3)] == ["refused", "refused", "pending"]


def test_war_in_a_truce_is_a_breach(game):
    game.gm("relation Vale to Moor is war: a feud")
    strike(game, "offer peace to Moor for 3 turns")
    game.run()
    game.run("break deal with Moor\ndeclare war on Moor")
    moor = game.show("Moor")
    assert (moor["relations"], len(moor["breaches"])) == ({"Vale": "war"}, 1)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("offer Moor Birrch for 5 gold", "did you mean 'Birch'?"),
        ("offer Fen an alliance for 10 gold", "`offer alliance to POWER`"),
    ],
)
def test_a_near_miss_is_told_what_to_write(game, line, advice):
    assert advice in game.run(line)[0].message
