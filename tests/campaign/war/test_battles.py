"""A campaign's battle, from its opening to its result. No test here depends on the dice."""

import json

import pytest

from tests.after_ether.support import sheet
from tests.campaign.war.support import AURELIA, BOREALIS, at_war, force, rule

BROKEN_OFF = "because: the battle b\nlose Aurelia 1 unit of Lancer"


@pytest.fixture
def engaged(tw):
    at_war(tw)("battle engage g Prime --name b")
    return tw


def result_lines(tw):
    lines = tw.json("battle result g b")["orders"].splitlines()
    return [line.partition("  #")[0] for line in lines if line and not line.startswith(("#", "tell"))]


def test_a_held_force_takes_no_order_but_tempo(engaged):
    barred = [
        "move Fleet to Elsewhere",
        "merge Fleet into Spare",
        "merge Spare into Fleet",
        "transfer 1 Lancer from Fleet to Spare",
        "transfer 1 Lancer from Spare to Fleet",
        "send 1 batch of Lancer from Fleet to Borealis",
        "scrap 1 Lancer from Fleet",
        "refit 1 Lancer in Fleet to Small Warship",
        "repair 1 Lancer in Fleet",
        "enchant 1 Lancer in Fleet with sensors",
        "rename Fleet to Armada",
        "disband Fleet",
        "stance Fleet withdraw",
    ]
    rule(engaged, "place Aurelia Spare at Prime\ngive Aurelia 1 Lancer into Spare")
    orders = "\n".join([*barred, "tempo Fleet battle"])
    assert engaged("check g Aurelia -", orders, status=1).text.count("held in the battle b") == len(barred)


def test_it_stays_held_over_turns_and_is_not_reinforced(engaged):
    engaged("submit g Aurelia -", "build 1 Dogfighters into Fleet")
    assert "meets" not in engaged("run g --turns 4").text
    assert (force(engaged)["battle"], force(engaged)["batches"]) == ("b", {"Lancer": 2})
    assert force(engaged, name="Reserve")["batches"] == {"Dogfighters": 1}
    assert "held in the battle b" in engaged("battle engage g Prime", status=1).text


def test_a_journey_waits_for_the_battle(tw):
    at_war(tw)
    rule(tw, "order Aurelia to move Fleet to Elsewhere")
    tw("battle engage g Prime --name b")
    tw("run g")
    assert force(tw)["location"] == "Prime"
    tw("battle call-off g b")
    tw("run g")
    assert (force(tw)["location"], force(tw)["units"]) == ("Elsewhere", {"Lancer": 8})


def test_lost_power_comes_home_as_lost_units(tw):
    at_war(tw)("submit g Aurelia -", "enchant 1 Lancer with sensors\ntempo Fleet active")
    tw("run g")
    tw("battle engage g Prime --name b")
    left = {"Small Warship 1": 20, "Medium Warship 1": 3, "Patrol Ships 2": 0}
    tw("gm b -", "\n".join(f"adjust {mob} power to {power}: a test" for mob, power in left.items()))
    assert result_lines(tw) == [
        "because: the battle b",
        "take Aurelia 2 ether",  # a load of 52 burns 3 at rate 4, and has paid 1 for rate 1
        "expend Aurelia Fleet",
        "lose Aurelia 2 units of Lancer from Fleet batch 1001-Q1/1",  # 4 * 27 / 47 is 2.298
        "damage Aurelia Lancer in Fleet batch 1001-Q1/1 at 30 percent",
        "release Aurelia Fleet",
        "take Borealis 2 ether",  # 3 * 15 * 4 / 100, rounded up
        "damage Borealis Medium Warship in Pickets batch 1001-Q1/3 at 90 percent",
        "lose Borealis 15 units of Patrol Ships from Pickets batch 1001-Q1/2",
        "release Borealis Pickets",
    ]
    tw("battle settle g b -", tw.json("battle result g b")["orders"])
    assert (force(tw)["units"], force(tw)["enchantments"]) == ({"Lancer": 6}, {})
    assert "the battle b" in tw("explain g Aurelia forces.Fleet.units.Lancer").text
    tw("submit g Aurelia -", "repair 1 Lancer")
    tw("run g")
    assert (
        "In Fleet, 1 batch of Lancer is 2 units short, with another 30% damaged."
        in tw("report g Aurelia").text
    )
    tw("run g --turns 3")
    assert force(tw)["units"] == {"Lancer": 8}


def test_a_result_stands_wholly_and_once(engaged):
    assert "is not over" in engaged("battle settle g b", status=1).text
    engaged("battle settle g b -", f"{BROKEN_OFF}\nlose Aurelia 9 units of Lancer", status=1)
    assert (force(engaged)["battle"], force(engaged)["units"]) == ("b", {"Lancer": 8})
    assert engaged.json("battle settle g b -", BROKEN_OFF)["head"] == engaged.json("verify b")["head"]
    assert (force(engaged)["battle"], force(engaged)["units"]) == (None, {"Lancer": 7})
    for again in ("settle", "call-off"):
        assert "already been settled" in engaged(f"battle {again} g b", status=1).text


def test_a_fought_battle_replays_and_mends_from_the_campaigns_log(tw):
    at_war(tw)("run g")
    fought = tw.json("battle engage g Prime --fight")
    assert (fought["battle"], fought["ended"]) == ("g-Prime-1001-Q2", True)
    tw("battle settle g g-Prime-1001-Q2")
    tw("run g")
    assert "identical to the record" in tw("replay g").text
    mended = tw.json("mend g Aurelia --orders - --turn 1001-Q1 --reason late", "expand trade 1")
    assert mended["failed"] == []


def test_a_rewind_frees_the_forces_and_the_same_battle_is_taken_up_again(tw):
    at_war(tw)("run g")
    first = tw.json("battle engage g Prime --fight")
    tw(f"battle settle g {first['battle']}")
    tw("rewind g --to 1001-Q1 --reason slip")
    assert (force(tw)["battle"], force(tw)["units"]) == (None, {"Lancer": 8})
    again = tw.json("battle engage g Prime --fight")
    assert again | {"warnings": []} == first
    assert "opened before" in again["warnings"][0]["message"]


def test_a_battle_that_is_not_the_campaigns_own_is_never_taken_up(tw):
    tw("battle open b -", at_war(tw).json("battle engage g Prime --print")["battle_file"])
    assert "already a game 'b'" in tw("battle engage g Prime --name b", status=1).text
    assert force(tw)["battle"] is None


def test_the_battle_file_can_be_edited_first(tw):
    text = at_war(tw).json("battle engage g Prime --print")["battle_file"]
    renamed = text.replace("Borealis", "Pirates")
    assert "no units on the side Borealis" in tw("battle engage g Prime --file -", renamed, status=1).text
    tw("battle engage g Prime --name b --file -", text.replace("power = 43", "power = 24"))
    assert not [line for line in result_lines(tw) if line.startswith("lose")]


def test_the_enemy_learns_no_design(tw):
    at_war(tw)("run g")
    tw("battle engage g Prime --name b --fight")
    tw("battle settle g b")
    tw("run g")
    for command in ("log g --as Borealis", "log b --as Borealis", "show g Borealis", "report g Borealis"):
        printed = tw(f"{command} --json").out
        assert "Small Warship" in printed
        assert "Lancer" not in printed
        assert "+Weaponry" not in printed


@pytest.mark.parametrize(
    "name", ["Men from Mars", "*Star* [b]", "Batch 2 of 3", "St. Elmo's (new)", '5" Guns']
)
def test_a_result_can_be_read_back_whatever_the_names(tw, name):
    key = json.dumps(name)
    own = f'designs.{key} = "Small Warship"\nforces.{key}.batches.{key} = 1'
    at_war(tw, sheet(own), BOREALIS)("battle engage g Prime --name b")
    tw("gm b -", "adjust Small Warship 1 power to 15: a test")
    tw("battle settle g b -", tw.json("battle result g b")["orders"])
    assert force(tw, name=name)["units"] == {name: 2}


def ended(tw, lines):
    tw("gm b -", f"because: a test\n{lines}\nend in a draw")


def test_battle_run_never_runs_the_campaign(engaged):
    assert "not a battle" in engaged("battle run g", status=1).text


def test_a_result_that_went_through_gm_is_not_taken_twice(engaged):
    ended(engaged, "adjust Small Warship 1 power to 0")
    engaged("gm g -", engaged("battle result g b").out)
    assert "calling it off" in engaged("battle settle g b", status=1).text
    engaged("battle call-off g b")
    assert force(engaged)["batches"] == {"Lancer": 1}


def test_replacements_that_came_during_a_battle_do_not_die_in_it(tw):
    rule(at_war(tw), "lose Aurelia 3 units of Lancer")
    tw("submit g Aurelia -", "repair 1 Lancer")
    tw("run g")
    tw("battle engage g Prime --name b")
    tw("run g --turns 5")
    ended(tw, "adjust Small Warship 1 power to 0\nadjust Small Warship 2 power to 0")
    tw("battle settle g b")
    assert force(tw)["units"] == {"Lancer": 3}


def test_a_batch_left_out_of_an_edited_file_is_named(tw):
    text = at_war(tw)("battle engage g Prime --print").out.replace('"Small Warship 1"', '"Flagship"')
    assert "no unit Small Warship 1" in tw("battle engage g Prime --name b --file -", text).text


def test_battles_of_one_place_and_turn_have_dice_of_their_own(engaged):
    engaged("battle call-off g b")
    engaged("battle engage g Prime --name c")
    assert engaged.json("show b")["commitment"] != engaged.json("show c")["commitment"]


@pytest.mark.parametrize(
    ("orders", "reason"),
    [("declare war on Borealis", "Fleet is not at Tollgate"), ("move Fleet to Tollgate", "are at war")],
)
def test_a_battle_that_a_mend_prevents_is_listed_and_costs_nothing(tw, orders, reason):
    tw.start(AURELIA, BOREALIS)
    rule(tw, "place Borealis Pickets at Tollgate")
    tw("submit g Aurelia -", "declare war on Borealis\nmove Fleet to Tollgate")
    tw("run g")
    tw("battle engage g Tollgate --name b")
    tw("battle settle g b -", BROKEN_OFF)
    opening, settlement = tw.json("mend g Aurelia --turn 1001-Q1 --orders - --reason slip --adopt", orders)[
        "failed"
    ]
    assert reason in opening["message"]
    assert "no unsettled battle" in settlement["message"]
    assert (force(tw)["battle"], force(tw)["units"]) == (None, {"Lancer": 8})
