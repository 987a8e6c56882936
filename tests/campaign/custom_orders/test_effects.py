"""What a result can do besides changing figures: modifiers, items and places."""

import pytest

from tests.homebrew.support import Game, faults, sheet
from tests.support import Sandbox
from turnwright.campaign.map.state import owners_of
from turnwright.events.base import readable_by

WORLD = """
[places]
Ash = { owner = "Vale", borders = ["Birch"], figures = { ore = 3 } }
Birch = { owner = "Moor", borders = ["Cedar", "Dale"], figures = { ore = 3 } }
Cedar = { owner = "Moor" }
Dale = { owner = "Fen" }
[items]
Fort = { per_place = 2 }
Guard = { mob = {} }
Lore = { limit = 1, gives = { farms = 1 } }
[derived]
mines = "TOTAL(ore)"
"""
SANCTIONS = """
[orders.Sanctions]
form = "sanction {target}"
results.Done = { modifies = { farms = -1 }, target_modifies = { farms = -2 }, exposed = true }
[orders.Relent]
form = "relent toward {target}"
results.Done = { ends = ["Sanctions"] }
"""
SEIZE = """
[orders.Seize]
form = "seize {place}"
results.Done = { place = "taken" }
"""
ALL = ("Vale", "Moor", "Fen")


def game(tables):
    return Game(WORLD + tables, *map(sheet, ALL))


def farms(played):
    return [played.game.context[name].rating("farms") for name in ALL]


def owner(place, played):
    return owners_of(played.game.context.world).get(place)


def test_sanctions_stack_and_last_until_their_own_maker_ends_them_against_that_target():
    played = game(SANCTIONS)
    played.gm("modify Vale farms +10 as Sanctions: a windfall")
    played.submit("sanction Moor", "Fen")
    played.run("sanction Moor\nsanction Fen", turns=3)
    assert farms(played) == [5 + 10 - 1 - 1, 5 - 2 - 2, 5 - 1 - 2]
    assert "farms -2 (Sanctions by Fen), until lifted" in played.report("Moor")
    played.run("relent toward Moor")
    assert farms(played) == [5 + 10 - 1, 5 - 2, 5 - 1 - 2]


def test_sanctions_can_be_ended_after_both_sides_are_renamed():
    played = game(SANCTIONS)
    played.run("sanction Moor")
    played.gm("rename Moor to Heath: a republic\nrename Vale to Glen: another")
    played.run("relent toward Heath", "Glen")
    assert [played.game.context[name].rating("farms") for name in ("Glen", "Heath")] == [5, 5]


def test_unseen_modifiers_are_one_sum_and_last_so_many_turns_more():
    played = game("""
        [each_turn]
        food = "farms"
        [orders.Blight]
        form = "blight {target}"
        results.Done = { target_modifies = { farms = -1 }, turns = 2 }
    """)
    played.submit("blight Moor", "Fen")
    played.run("blight Moor")
    [modifier] = played.show("Moor")["modifiers"]
    assert (modifier["name"], modifier["by"]) == ("Foreign interference", -2)
    assert "Vale" not in repr([each for each in played.events if each.audience == "power:Moor"])
    played.run(turns=3)
    assert played.show("Moor")["stock"]["food"] == 8 + 5 + 3 + 3 + 5


def test_only_what_stands_in_the_place_is_destroyed_and_the_actor_is_not_told_how_much():
    played = game("""
        [orders.Bomb]
        form = "bomb {place}"
        roll = "PLACE(Fort)"
        results.Hit = { from = 1, target_items = { Fort = -5, Guard = -5 } }
    """)
    played.run("build 1 Fort at Birch\nbuild 2 Fort at Cedar\nbuild 2 Guard", "Moor")
    played.run("bomb Cedar")
    assert played.game.context["Moor"].buildings.get("Birch") == {"Fort": 1}
    assert [played.show("Moor")["items"][name] for name in ("Fort", "Guard")] == [1, 2]
    assert "Lost 2 × Fort (Foreign interference)" in played.report("Moor")
    known = repr([each for each in played.events if each.audience in readable_by("Vale")])
    assert "up to -5 Fort" in known
    assert "PLACE(Fort)" not in known
    played.run("bomb Birch")
    assert played.show("Moor")["items"]["Guard"] == 0


def test_an_item_that_is_gained_gives_what_it_gives_and_keeps_to_its_limit():
    played = game('[orders.Study]\nform = "study {item}"\nresults.Done = { items = { item = 3 } }')
    played.run("study Lore\nstudy Guard\nstudy Fort")
    assert played.show()["items"] == {"Lore": 1, "Guard": 3, "Fort": 2}
    assert played.show()["ratings"]["farms"] == 6


def test_changes_to_a_place_add_up_before_it_is_held_at_0():
    played = game("""
        [orders.Dig]
        form = "dig in {place}"
        when = "OWNS(place)"
        when_text = "it is yours"
        results.Done = { place_gives = { ore = 2 } }
        [orders.Flood]
        form = "flood {place}"
        results.Done = { place_gives = { ore = -4 } }
    """)
    played.submit("flood Birch\nflood Ash", "Fen")
    played.submit("dig in Birch", "Moor")
    [verdict] = played.run("dig in Birch")
    assert verdict.message == "Dig can be ordered only when it is yours"
    assert [played.show(name)["derived"]["mines"] for name in ("Vale", "Moor")] == [0, 3 - 4 + 2]


def test_a_place_is_taken_before_it_can_be_ceded_but_not_by_two_rivals():
    played = game(SEIZE)
    played.submit("cede Birch to Fen", "Moor")
    played.submit("seize Cedar", "Fen")
    played.run("seize Birch\nseize Cedar")
    assert (owner("Birch", played), owner("Cedar", played)) == ("Vale", "Moor")
    assert played.warnings("Fen") == ["Cedar did not change hands, since another order there undid yours."]


def test_an_order_can_ask_for_a_war_and_a_border():
    played = game(SEIZE.replace("results", 'when = "AND(AT_WAR(), NOT(ALLIED()), DISTANCE() = 1)"\nresults'))
    assert played.run("seize Birch\ndeclare war on Moor")[0].status == "refused"
    assert [each.status == "refused" for each in played.run("seize Cedar\nseize Birch")] == [True, False]
    assert owner("Birch", played) == "Vale"


def test_a_rating_cannot_be_spent_below_its_least():
    played = game('[figures.farms]\nmin = 4\n[orders.Sell]\nform = "sell up"\ncost = { farms = 1 }')
    assert [each.status == "refused" for each in played.run("sell up\nsell up")] == [False, True]


def test_after_ether_takes_sanctions_as_a_house_rule():
    played = Sandbox()
    before = played.game.context["Borealis"].rating("industry")
    played.gm(
        'set orders.Embargo = { form = "embargo {target}", when = "NOT(ALLIED())", '
        "results = { Done = { target_modifies = { industry = -1 }, turns = 1 } } }: embargoes"
    )
    played.run("embargo Borealis")
    assert played.game.context["Borealis"].rating("industry") == before - 1
    played.run()
    assert played.game.context["Borealis"].rating("industry") == before


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("results.A = { modifies = { gold = 1 } }", "only a rating"),
        ("results.A = { turns = 2 }", "there are none"),
        ('results.A = { ends = ["Tests"] }', "did you mean 'Test'"),
        ('results.A = { target_modifies = { farms = 1 }, ends = ["Test"] }', "in secret cannot be ended"),
        ("results.A = { target_items = { Frot = -1 } }", "did you mean 'Fort'"),
        ("results.A = { items = { item = 1 } }", "there is no item 'item'"),
        ("results.A = { place_gives = { Fort = 1 } }", "is a building"),
        ('when = "PLACE(Fort)"\nresults.A = { place = "freed" }', "a check would give it away"),
    ],
)
def test_a_faulty_result_is_refused(lines, fault):
    [(_, message)] = faults(WORLD + '[orders.Test]\nform = "test {place}"\n' + lines)
    assert fault in message


def test_a_relation_is_known_only_in_an_order():
    [(_, message)] = faults('[each_turn]\ngold = "AT_WAR()"')
    assert "only an order may use it" in message
