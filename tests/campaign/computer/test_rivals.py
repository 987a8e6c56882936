"""The computer player among other powers: offers, war, and orders with a target."""

import pytest

from tests.campaigns import CAMPAIGNS
from tests.homebrew.support import Game, sheet
from tests.support import Sandbox
from turnwright.campaign.computer.player import computer_post
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.map.state import owners_of

SCORED = '[victory]\nscore = "people + PLACES() * 5"\n'
ROAD = """
items.Guard = { cost = { gold = 500 }, mob = { type = "Infantry", power = 10 } }
items.Fort = { cost = { gold = 500 }, speed = 0, mob = { type = "Infantry", power = 10 } }
places.West = { borders = ["Ford"] }
places.Ford = { borders = ["Pass"] }
places.Pass = { borders = ["East"] }
places.East = {}
battle.decided_by = "formula"
"""


def plan(game):
    return computer_post("Vale", game.game.context).text


def run(game, turns=1):
    for _ in range(turns):
        assert "refused" not in [verdict.status for verdict in game.run()]


def neighbours(temperament, vale="Guard = 6", moor="Guard = 0", rules=""):
    game = Game(
        rules + ROAD + SCORED,
        sheet("Vale", f'places = ["West", "Ford"]\nitems = {{ {vale} }}'),
        sheet("Moor", f'places = ["East", "Pass"]\nitems = {{ {moor} }}'),
    )
    game.gm(f"control Vale by computer as {temperament}: no player")
    return game


def relation(game):
    return relation_between(game.game.context.world, "Vale", "Moor")


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("offer Vale 50 gold for 5 gold", "accept"),
        ("offer Vale 5 gold for 50 gold", "decline"),
        ("offer Vale 1 food for 100 gold", "decline"),
        ("offer Vale 10 gold", "accept"),
        ("offer Vale Pass for 10 gold", "accept"),
        ("offer Vale 10 gold for Ford", "decline"),
        ("offer Vale 50 gold: you will be my vassal", "decline"),
        ("lend Vale 50 gold for 500 gold after 30 turns", "decline"),
        ("lend Vale 50 gold for 3 gold a turn for 40 turns", "decline"),
        ("borrow 100 gold from Vale for 9000 gold after 2 turns", "decline"),  # too much to take on trust
    ],
)
def test_it_accepts_only_an_offer_that_does_it_good(offer, answer):
    game = neighbours("balanced")
    (verdict,) = game.run(offer, "Moor")
    assert verdict.status == "pending", verdict.message
    assert plan(game) == f"{answer} deal 1200-Spring/1 from Moor"
    run(game)


def test_it_accepts_an_alliance():
    game = neighbours("balanced")
    game.run("offer alliance to Vale", "Moor")
    run(game)
    assert relation(game) == "alliance"


def test_a_militarist_conquers_a_weak_neighbour_and_a_balanced_power_does_not():
    warlike, peaceful = neighbours("militarist"), neighbours("balanced")
    run(warlike, 6)
    run(peaceful)
    assert set(owners_of(warlike.game.context.world).values()) == {"Vale"}
    assert relation(peaceful) == "peace"


def test_it_leaves_behind_what_cannot_move():
    game = neighbours("militarist", vale="Guard = 6, Fort = 1")
    run(game, 3)
    assert owners_of(game.game.context.world)["Pass"] == "Vale"


def test_it_goes_by_a_neighbour_s_forces_only_if_it_can_see_them():
    hidden, shown = (neighbours("militarist", moor="Guard = 9", rules=r) for r in ("", "books.open = true\n"))
    assert "declare war on Moor" in plan(hidden)
    assert plan(shown) == "pass"


def test_it_meets_an_invader_that_would_otherwise_take_its_land():
    for control, owner in (("computer", "Vale"), ("gm", "Moor")):
        game = neighbours("thrifty", moor="Guard = 1")
        game.gm(f"control Vale by {control}: no player")
        game.run("declare war on Vale\nmove Reserve to Ford", "Moor")
        run(game, 3)
        assert owners_of(game.game.context.world)["Ford"] == owner


def test_it_makes_peace_unless_it_is_winning():
    for guards, outcome in ((0, "peace"), (6, "war")):
        game = neighbours("militarist", vale=f"Guard = {guards}")
        game.gm("relation Vale to Moor is war: an old feud")
        game.submit("offer peace to Vale", "Moor")
        run(game)
        assert relation(game) == outcome


PLOTS = """
[orders.Raid]
form = "raid {target}"
cost = { gold = 5 }
limit = 1
roll = "d6"
results.Loot = { from = 5, gives = { people = 3 }, target_gives = { people = -3 } }
[orders.Gift]
form = "send settlers to {target}"
cost = { gold = 5 }
results.Settled = { target_gives = { people = 3 } }
"""


def test_it_gives_a_targeted_order_that_pays_only_on_a_good_roll_and_spares_its_allies():
    game = Game(PLOTS + SCORED)
    game.gm("control Vale by computer: no player")
    assert plan(game) == "raid Moor"
    run(game)
    game.gm("relation Vale to Moor is alliance: a wedding")
    assert plan(game) == "pass"


def test_it_uses_a_rival_s_private_figure_only_once_it_has_been_found_out():
    game = Game(PLOTS.replace('"d6"', '"d6 + stability - target.stability"') + SCORED)
    game.gm("control Vale by computer: no player\nadjust Moor stability by +9: a golden age")
    assert plan(game) == "raid Moor"
    game.gm("reveal Moor stability to Vale: a defector")
    assert plan(game) == "pass"


def test_it_gives_an_order_that_harms_a_rival_only_in_time():
    rules = """each_turn.people = "farms"
[orders.Blight]
form = "blight {target}"
cost = { gold = 5 }
limit = 1
results.Blighted = { target_gives = { farms = -3 } }
"""
    assert plan(Game(rules + SCORED)) == "blight Moor"


@pytest.mark.parametrize("system", ["after-ether", "lords-of-ether"])
def test_it_gives_a_house_rule_s_targeted_order(system):
    raid = """{ form = "raid {target}", limit = 1, results = { Loot = { gives = { ether = 50 }, \
target_gives = { ether = -50 } } } }"""
    game = Sandbox(*map(CAMPAIGNS[system].sheet, ("Vale", "Moor")), rules=system, orders__Raid=raid)
    assert "raid Moor" in plan(game).splitlines()
