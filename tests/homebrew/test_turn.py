from decimal import Decimal

import pytest

from tests.homebrew.support import HEAD, YEAR, Game, sheet
from turnwright.common.problems import Refusal
from turnwright.events import dice


def test_a_year_of_gold_food_and_stability():
    game = Game(YEAR)
    game.run("build 1 Farm", turns=4)
    shown = game.show()
    assert shown["stock"] == {"gold": 100 + 4 * 40 - 50, "food": 8 - 5 - 5 - 2 - 2}
    assert shown["ratings"] == {"people": 22, "farms": 6, "stability": 2}
    assert shown["batches"] == {"Farm": 1}


def test_an_item_is_paid_when_ordered_and_delivered_in_its_last_turn():
    game = Game(YEAR)
    first, second = game.run("build 2 Farms\nbuild a Farm")
    assert (first.understood, first.price) == ("build 2 Farm", {"gold": 100})
    assert "needs 50 gold, and at that point there will be only 40" in second.message
    assert [(p["design"], p["paid"], p["cost"], p["due"]) for p in game.show()["projects"]] == [
        ("Farm", 50, 50, "1200-Summer")
    ] * 2
    game.run("cancel 1 Farm")
    assert (game.show()["ratings"]["farms"], game.show()["stock"]["gold"]) == (6, 80)


def test_figures_are_exact_decimals():
    game = Game('[each_turn]\ngold = 0.1\nfood = "food * 2.5%"')
    game.run(turns=2)
    assert game.show()["stock"] == {"gold": Decimal("100.2"), "food": Decimal("8.405")}


def test_a_stock_in_debt_pays_for_nothing():
    game = Game("[each_turn]\ngold = -150")
    assert [v.status for v in game.run("send 1 gold to Moor\nsend 8 food to Moor")] == ["refused", "pending"]
    assert (game.show()["stock"], game.show("Moor")["stock"]["food"]) == ({"gold": -50, "food": 0}, 16)


def test_a_rating_is_held_at_once_and_a_stock_as_the_turn_ends():
    game = Game(
        '[each_turn]\nstability = 9\ngold = "stability * 10"\nfood = -20\n'
        '[figures]\nstability = { max = 10 }\ngold = { max = "people * 7" }\nfood = { min = 0 }'
    )
    game.run("send 55 gold to Moor")
    assert game.show()["ratings"]["stability"] == 10
    assert game.show()["stock"] == {"gold": 140, "food": 0}
    assert "Above the limit on gold -5" in game.report()
    assert "Above the limit on gold -115" in game.report("Moor")


def test_a_rating_with_no_limit_may_fall_below_0_and_modifiers_reach_formulas():
    game = Game('[each_turn]\ngold = "stability + people"')
    game.gm("adjust Vale stability to -3: riots\nmodify Vale people -50% for 1 turn: plague")
    game.run(turns=2)
    assert game.show()["stock"]["gold"] == 100 + (-3 + 10) + (-3 + 20)


def test_a_derived_figure_is_always_up_to_date():
    game = Game('[derived]\nhungry = "food < 0"\n[each_turn]\nfood = -10\nstability = "-hungry"')
    game.run()
    assert (game.show()["ratings"]["stability"], game.show()["derived"]) == (4, {"hungry": 1})
    game.gm("give Vale 5 food: relief")
    assert game.show()["derived"] == {"hungry": 0}


def test_a_derived_figure_is_rounded_only_where_it_is_shown():
    game = Game('[derived]\ntithe = "1 / 3"\n[each_turn]\ngold = "FLOOR((people + 10) * tithe)"')
    game.run()
    assert game.show()["stock"]["gold"] == 100 + 30 // 3
    assert str(game.show()["derived"]["tithe"]) == "0.333333"


def test_a_formula_with_no_value_does_nothing_and_the_turn_goes_on():
    game = Game('[each_turn]\ngold = "1 / (farms - 5)"\nfood = 1\n[items.Hut]\ncost = { gold = "1 / 0" }')
    [verdict] = game.run("build 1 Hut")
    assert game.show()["stock"] == {"gold": 100, "food": 9}
    assert game.warnings() == [
        "each_turn.gold, 1 / (farms - 5), has no value because it divides by 0, so it did nothing."
    ]
    assert "divides by 0; ask the GM" in verdict.message


def test_no_figure_grows_past_the_limit():
    game = Game('[each_turn]\ngold = "MIN(gold * gold, 10^18)"')
    game.run(turns=6)
    assert game.show()["stock"]["gold"] == 10**18


WORKS = """
[items.Market]
each_turn = { gold = 5 }
upkeep = { food = 3 }
limit = "people / 10"
[items.Bank]
requires = ["Market", "Rich"]
when = "stability > 5"
[items.Guard]
upkeep = { gold = 40 }
unpaid = "lost"
[items.Fair]
gives = { stability = 1 }
kept = false
[traits.Rich]
each_turn = { gold = "COUNT(Market)" }
"""


def test_items_yield_and_cost_upkeep_from_the_turn_after_delivery():
    game = Game(WORKS, sheet(more='traits = ["Rich"]'))
    game.run("build 2 Markets", turns=3)
    assert game.show()["stock"] == {"gold": 100 + 2 * (10 + 2), "food": 8 - 2 * 6}
    game.run("scrap 1 Market")
    assert game.show()["items"]["Market"] == 1


def test_prerequisites_and_limits_are_named():
    game = Game(WORKS)
    verdicts = game.run("build 1 Bank\nbuild 2 Market\nbuild 1 Market")
    assert verdicts[0].message == "Bank requires Market and Rich"
    assert verdicts[2].message == "you may have at most 2 of Market, and have 2 built or building"
    game.gm("grant Vale Rich: a windfall")
    refused, _ = game.run("build 1 Bank\nbuild 1 Fair")
    assert refused.message == "Bank can be built only when stability > 5, and that is 5 > 5"
    game.run("if Bank < 1: build 1 Bank")
    assert game.show()["batches"] == {"Market": 2, "Bank": 1}


def test_what_cannot_be_kept_up_is_lost():
    game = Game(WORKS, sheet(more="items = { Guard = 4 }"))
    game.run()
    assert (game.show()["items"]["Guard"], game.show()["stock"]["gold"]) == (2, 20)
    assert game.warnings() == ["Lost 2 × Guard, for want of 40 gold each in upkeep."]


def test_the_gm_gives_takes_and_hurries_items():
    game = Game(YEAR)
    game.gm("because: a test\ngive Vale 2 Farms\nlose Vale 1 Farm\nproject Vale 2 Farm with 5 turns left")
    game.gm("complete Vale 1 Farm: a test")
    shown = game.show()
    assert (shown["items"], shown["ratings"]["farms"], shown["stock"]["gold"]) == ({"Farm": 2}, 8, 100)
    assert [project["due"] for project in shown["projects"]] == ["1201-Spring"]
    with pytest.raises(Refusal, match="only 2 of Farm"):
        game.gm("lose Vale 3 Farms: a test")


EVENTS = """
[events.Omen]
roll = "d6 + 10"
when = "DURING(Summer)"
visibility = "public"
[events.Omen.results]
Ill = { to = 13, gives = { gold = "-people" }, text = "Crows." }
Fair = { from = 14, gives = { gold = 7 }, grants = ["Blessed"] }
[traits.Blessed]
"""


@pytest.mark.parametrize("seed", "abcd")
def test_an_event_is_rolled_on_the_committed_dice(seed):
    game = Game(EVENTS, seed=seed)
    game.run(turns=2)
    for name in ("Vale", "Moor"):
        key = dice.key(dice.derived_seed(seed, "private 1200-Summer"), f"power:{name}")
        [face] = dice.roll(key, f"{name}: events.Omen.roll, roll 1", 1, 6)
        shown = game.show(name)
        assert (shown["stock"]["gold"], shown["traits"]) == ((80, []) if face <= 3 else (107, ["Blessed"]))
        assert f"Omen in {name}: {'Ill' if face <= 3 else 'Fair'}." in game.report()


def test_nations_may_share_a_roll():
    game = Game('[events.Sky]\nroll = "d1000"\nshared = true\nresults.Any = {}')
    game.run()
    rolled = [event.effects for event in game.events if event.kind == "homebrew.befell"]
    assert len(rolled) == 2
    assert rolled[0] == rolled[1]


SECRETS = """
[figures]
unrest = { visibility = "gm", start = 7000, max = 7777 }
people = { visibility = "public" }
[each_turn]
unrest = "500 + d2 * 0"
[events.Plot]
roll = "unrest"
results.Coup = { from = 7777, gives = { stability = -1, unrest = -4321 } }
"""


def test_a_secret_rating_is_the_gms_alone_and_a_public_one_is_everyones():
    game = Game(SECRETS, head=HEAD.replace('"stability"', '"stability", "unrest"'))
    game.gm("adjust Vale unrest by 100: spies")
    game.run()
    assert [game.world()["powers"][name]["secret"]["unrest"] for name in ("Vale", "Moor")] == [7600, 7500]
    game.run()
    assert (game.show()["ratings"]["stability"], game.world()["powers"]["Vale"]["secret"]["unrest"]) == (
        4,
        3456,
    )
    known = [game.report(), game.show(), game.world("Vale"), [e for e in game.events if e.audience != "gm"]]
    assert "Plot: Coup" in game.report()
    assert [word for word in ("unrest", "7777", "7,777", "3456") if word in str(known)] == []
    assert game.world("Vale")["public"] == {"Moor": {"people": 20}, "Vale": {"people": 20}}
    assert list(game.world("Vale")["powers"]) == ["Vale"]


def test_an_item_can_be_sent_unless_it_has_given_something():
    game = Game(YEAR + "[items.Cart]", sheet(more="items = { Cart = 3, Farm = 1 }"), sheet("Moor"))
    _, refused = game.run("send 2 Carts to Moor\nsend 1 Farm to Moor")
    assert "cannot be sent" in refused.message
    assert "From Vale: 2 × Cart." in game.report("Moor")
    game.run()
    assert [game.show(name)["items"]["Cart"] for name in ("Vale", "Moor")] == [1, 2]


def test_a_first_report_opens_with_what_the_traits_gave_and_shows_what_was_paid(tw):
    tw("new g --rules -", HEAD + YEAR + "[traits.Rich]\ngives = { gold = 50 }")
    tw("join g -", sheet(more='traits = ["Rich"]'))
    tw("submit g Vale -", "build 1 Farm")
    tw("run g")
    report = tw("report g Vale").text
    assert "Opening balance 150 8" in report
    assert "Farm 1 50 gold 1 of 2" in report
