"""Orders that a rulebook defines, and the intelligence that they bring."""

import pytest

from tests.homebrew.support import Game, faults, sheet
from tests.support import Sandbox
from turnwright.commands.views.state import power_result
from turnwright.common.problems import Refusal
from turnwright.events.base import readable_by

SPY = """
[orders.Spy]
form = "spy on {target}"
results.Report = { reveals = ["gold"] }
"""

RAID = """
[orders.Raid]
form = "raid {target} with {amount} food"
cost = { food = "amount" }
limit = 1
roll = "amount - target.gold / 1000"
[orders.Raid.results]
Repulsed = { to = -1, gives = { stability = -1 }, exposed = true }
Loot = { from = 0, gives = { gold = "MIN(amount, target.gold)" }, target_gives = { gold = "-amount" } }
"""


def game(tables):
    """Vale and Fen have 100 gold, and Moor has 7,777."""
    return Game(tables, sheet(), sheet("Moor").replace("gold = 100", "gold = 7777"), sheet("Fen"))


def known_to(power, played):
    """Every event of the last turn that a power can read or export, with all its fields."""
    return repr([event for event in played.events if event.audience in readable_by(power)])


def test_orders_against_each_other_see_the_figures_from_before_both():
    played = game("""
        [orders.Agitate]
        form = "agitate|incite in {target}"
        results.Unrest.target_gives = { stability = "-stability" }
    """)
    played.submit("incite in Vale", "Moor")
    played.run("agitate in Moor")
    assert [played.show(name)["ratings"]["stability"] for name in ("Vale", "Moor", "Fen")] == [0, 0, 5]


def test_a_limit_on_a_figure_is_applied_once_every_change_is_made():
    played = game("""
        [figures.stability]
        max = 6
        [orders.Aid]
        form = "aid {target}"
        results.Done.target_gives = { stability = 4 }
        [orders.Harm]
        form = "harm {target}"
        results.Done = { target_gives = { stability = -3 }, exposed = true }
    """)
    played.submit("aid Moor", "Fen")
    played.run("harm Moor")
    assert played.show("Moor")["ratings"]["stability"] == 5 + 4 - 3


def test_a_raid_tells_neither_side_the_other_s_secrets():
    played = game(RAID)
    played.run("raid Moor with 8 food")  # 8 - 7.777 is 0 or more
    assert played.show()["stock"] == {"gold": 108, "food": 0}
    assert played.show("Moor")["stock"]["gold"] == 7769
    assert "7777" not in known_to("Vale", played)
    assert "0.223" not in known_to("Vale", played)
    assert "0.223" in repr(played.events)
    assert "Raid" not in known_to("Moor", played)
    assert "Vale" not in repr([event for event in played.events if event.audience == "power:Moor"])


def test_an_exposed_result_names_the_actor_to_the_target_alone():
    played = game(RAID)
    first, second = played.run("raid Moor with 7 food\nraid Fen with 1 food")
    assert (first.status, second.message) == ("pending", "Raid can be ordered 1 time a turn")
    assert played.show()["ratings"]["stability"] == 4
    assert "Vale ordered" in played.report("Moor")
    assert "Repulsed" not in known_to("Fen", played)


@pytest.mark.parametrize(
    ("roll", "audience"), [("1d6 + people", "power:Vale"), ("1d6 + target.people", "gm")]
)
def test_dice_are_the_actor_s_unless_the_roll_is_private(roll, audience):
    played = game(f'[orders.Try]\nform = "test {{target}}"\nroll = "{roll}"')
    played.run("test Moor\ntest Moor")
    throws = [(e.audience, throw) for e in played.events for throw in getattr(e, "rolls", ())]
    assert [(seen, throw.dice_of) for seen, throw in throws] == [(audience, audience)] * 2
    assert throws[0][1].purpose != throws[1][1].purpose


def test_a_price_reads_a_public_figure_as_the_turn_opened():
    played = game("""
        [figures.people]
        visibility = "public"
        [orders.Levy]
        form = "levy"
        cost = { people = 15 }
        [orders.Bribe]
        form = "bribe {target}"
        cost = { gold = "target.people" }
    """)
    played.submit("levy\nlevy", "Moor")
    played.submit("bribe Moor", "Fen")  # one acts before Moor, and one after
    played.run("bribe Moor")
    assert [played.show(name)["stock"]["gold"] for name in ("Fen", "Vale")] == [80, 80]
    assert played.show("Moor")["ratings"]["people"] == 5


def test_a_place_s_holder_is_the_target_and_a_result_can_grant_a_trait():
    played = game("""
        [places]
        Quarry = { owner = "Moor", figures = { ore = 3 } }
        Heath = {}
        [traits.Feared]
        [items.Mine]
        [orders.Sabotage]
        form = "sabotage {item} at {place}"
        when = "COUNT(item) = 0"
        results.Done = { target_gives = { gold = "-PLACE(ore)" }, grants = ["Feared"], public = true }
    """)
    verdicts = played.run("sabotage Mine at Quarry\nsabotage Mine at Heath")
    assert verdicts[1].message == "nobody holds Heath"
    assert (played.show("Moor")["stock"]["gold"], played.show()["traits"]) == (7774, ["Feared"])
    assert "Vale ordered" in played.report("Fen")


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('form = "tax {target}"\nwhen = "target.gold > 5"', "the target's gold is private"),
        ('form = "tax {target}"\nlimit = "target.gold"', "the target's gold is private"),
        ('form = "tax {target}"\ncost = { gold = "1d6" }', "cannot roll dice"),
        ('form = "tax"\nroll = "target.gold"', "it has no target"),
        ('form = "tax"\nroll = "amount"', "has no {amount}"),
        ('form = "tax {rival}"', "there is no blank {rival}"),
        ('form = "{target} pays"', "begin it with a verb"),
        ('form = "declare war on {target}"', "reads like the order"),
        ('form = "tax {target}"\nresults.A.reveals = ["gould"]', "did you mean 'gold'"),
        ('form = "tax"\nroll = 1\nresults = { A = { to = 1 }, B = { from = 1 } }', "overlap"),
    ],
)
def test_a_faulty_order_is_refused_with_its_line(lines, fault):
    [(line, message)] = faults(f"[orders.Tax]\n{lines}")
    assert line
    assert fault in message


def test_intelligence_keeps_its_date_when_it_is_passed_on_and_never_replaces_newer():
    played = game(SPY)
    played.run("spy on Moor")
    first = played.before.turn
    played.gm("take Moor 7000 gold: a fine")
    played.run("share intelligence on Moor with Fen")
    found = played.show("Fen")["intelligence"]["Moor"]["gold"]
    assert found == {"value": 7777, "turn": first, "source": "Vale"}
    played.run("spy on Moor", "Fen")
    played.run("share intelligence on Moor with Fen")
    assert played.show("Fen")["intelligence"]["Moor"]["gold"]["value"] == 777


def test_a_rival_s_page_holds_only_what_was_found_out():
    played = game(SPY)
    played.run("spy on Moor")
    context, system = played.game.context, played.game.system
    page = power_result("Moor", context, system, "Vale").data
    assert (list(page), list(page["known"])) == (["name", "known"], ["gold"])
    with pytest.raises(Refusal, match="cannot see"):
        power_result("Moor", context, system, "Fen")


def test_open_books_do_not_show_what_a_power_has_found_out():
    played = game(f"{SPY}\n[books]\nopen = true")
    played.run("spy on Moor")
    assert power_result("Vale", played.game.context, played.game.system, "Moor").data["intelligence"] == {}


def test_after_ether_takes_an_order_as_a_house_rule_and_its_gm_reveals_figures():
    played = Sandbox()
    played.gm(
        'set orders.Strike = { form = "foment strikes in {target}", cost = { credits = 5 }, '
        'roll = "industry - target.industry", '
        "results = { Walkout = { from = 1, target_gives = { industry = -20 } } } }: a house rule"
    )
    played.gm("reveal Aurelia trade and ether rating to Borealis: a defector")
    known = played.show("Borealis")["intelligence"]["Aurelia"]
    assert {name: each["value"] for name, each in known.items()} == {"trade": 100, "ether_rating": 60}
    played.run("foment strikes in Borealis")
    assert played.show("Borealis")["ratings"]["industry"] == 0  # 12 - 20, held at 0
