"""The computer player's choices, in games small enough to know the best move."""

import pytest

from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.homebrew.support import Game, sheet
from tests.support import AURELIA, Sandbox
from turnwright.campaign.computer.player import computer_post

SCORED = '[victory]\nscore = "people"\n'
SHOP = """
[items.Town]
cost = { gold = 60 }
gives = { people = 10 }
[items.Folly]
cost = { gold = 10 }
"""


def plan(game, temperament="balanced"):
    game.gm(f"control Vale by computer as {temperament}: no player")
    return computer_post("Vale", game.game.context).text


def test_it_buys_what_scores_and_only_what_it_can_pay_for():
    game = Game(SHOP + SCORED)
    assert plan(game) == "build 1 Town"
    assert [verdict.status for verdict in game.run()] == ["done"]
    assert game.show()["ratings"]["people"] == 30


def test_it_gives_an_order_that_the_rulebook_defines():
    rules = """
[orders.Settle]
form = "invite settlers"
cost = { gold = 10 }
limit = 1
roll = "1"
results.Come = { from = 1, gives = { people = 5 } }
"""
    assert plan(Game(rules + SCORED)) == "invite settlers"


def test_it_passes_when_nothing_is_worth_having():
    assert plan(Game("items.Folly.cost = { gold = 10 }\n" + SCORED)) == "pass"


def test_it_invests_unless_the_game_ends_too_soon_to_gain():
    rules = 'each_turn.gold = "COUNT(Mine) * 20"\nitems.Mine = { cost = { gold = 60 } }\n' + SCORED
    assert plan(Game(rules)) == "build 1 Mine"
    assert plan(Game(rules + 'last_turn = "1200-Summer"')) == "pass"


def test_its_temperament_decides_what_the_score_does_not():
    rules = (
        'items.Guard = { cost = { gold = 60 }, mob = { type = "Infantry", power = 10 } }\n'
        "places.Heath = {}\nland.claim = { gold = 60 }\n" + SCORED
    )
    plans = [plan(Game(rules), each) for each in ("militarist", "expansionist", "thrifty")]
    assert plans == ["build 1 Guard", "claim Heath", "pass"]


def test_a_line_that_needs_the_turn_s_income_is_skipped_and_not_refused_if_that_fails():
    rules = 'each_turn.gold = "d100"\nitems.Town = { cost = { gold = 140 }, gives = { people = 90 } }\n'
    statuses = set()
    for seed in "abcd":
        game = Game(rules + SCORED, seed=seed)
        assert plan(game) == "if gold >= 140: build 1 Town"
        statuses |= {verdict.status for verdict in game.run()}
    assert statuses == {"done", "skipped"}


def test_it_does_not_see_that_a_rival_has_the_better_claim():
    rules = 'places.Heath = {}\nland = { claim = { gold = 10 }, contest = "people" }\n'
    game = Game(rules + 'victory.score = "PLACES()"')
    game.gm("adjust Moor people by +50: a boom")
    game.submit("claim Heath", "Moor")
    assert plan(game) == "claim Heath"


@pytest.mark.parametrize("name", ["Town at Sea", "Bread, and Games", "Mill 2"])
def test_an_awkward_name_is_no_obstacle(name):
    game = Game(
        f'items."{name}" = {{ cost = {{ gold = 60 }}, gives = {{ people = 10 }} }}\n' + SCORED, sheet()
    )
    plan(game)
    game.run()
    assert game.show()["ratings"]["people"] == 30


@in_every_campaign
def test_it_plays_every_campaign_with_no_refused_line(system):
    game = Sandbox(AURELIA if system == "after-ether" else CAMPAIGNS[system].sheet("Aurelia"), rules=system)
    game.gm("control Aurelia by computer: no player")
    verdicts = game.run()
    assert {verdict.status for verdict in verdicts} <= {"done", "pending", "skipped"}
    assert any(verdict.understood != "pass" for verdict in verdicts)


def test_a_militarist_does_not_build_past_its_logistics():
    ratings = "population = 50, economy = 100, industry = 900, ether = 900, logistics = 100"
    game = Sandbox(f'name = "Aurelia"\nratings = {{ {ratings} }}')
    game.gm("control Aurelia by computer as militarist: no player")
    game.run()
    game.gm("control Aurelia by gm: to see what comes of those orders")
    game.run(turns=8)
    nation = game.game.context["Aurelia"]
    assert 0 < nation["load"] <= nation.rating("logistics")
