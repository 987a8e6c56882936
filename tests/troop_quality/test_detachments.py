"""Quality and price, losses, and faults in a battle file."""

import pytest

from tests.battles.support import assert_a_fault_a_line
from tests.troop_quality.table import shown, table
from turnwright.commands.desk.rulings import apply_rulings
from turnwright.commands.inputs import Source
from turnwright.common.problems import Refusal


@pytest.mark.parametrize(
    ("entry", "quality"),
    [
        ({"troops": "imperial guard"}, "trained"),
        ({"troops": "Imperial Guard", "commissar": True}, "regular"),
        ({"troops": "Tyranids", "commissar": True}, "trained"),
        ({"troops": "Tyranids", "leaders": True}, "regular"),
        ({"troops": "Terminator", "stands": 4}, "experienced"),
        ({"troops": "Gretchin", "supreme": True}, "experienced"),
        ({"troops": "Gretchin", "quality": "Veteran"}, "veteran"),
        ({"stands": {"trained": 49, "regular": 51}}, "regular"),
        ({"stands": {"trained": 100, "regular": 101}}, "trained"),
        ({"stands": {"green": 4, "regular": 3, "elite": 3}}, "regular"),
        ({"stands": {"Space Marines": 3, "Tanks": 3, "Terminators": 5, "green": 0}}, "regular"),
    ],
)
def test_a_detachments_quality(entry, quality):
    assert shown(table(A=entry), "A")["quality"] == quality


def test_a_house_rule_gives_a_split_detachment_its_worst_level():
    units = {
        "A": {"stands": {"green": 4, "regular": 3, "elite": 3}},
        "B": {"stands": {"green": 4, "elite": 6}},
    }
    battle = table([("mixed.otherwise", "lowest")], **units)
    assert [shown(battle, name)["quality"] for name in "AB"] == ["green", "elite"]


@pytest.mark.parametrize(
    ("quality", "base", "compounded", "price"),
    [
        ("regular", 101, "false", 101),
        ("experienced", 101, "false", 122),
        ("elite", 100, "false", 160),
        ("green", 101, "false", 81),
        ("elite", 100, "true", 173),
        ("green", 100, "true", 81),
    ],
)
def test_the_price_of_a_level(quality, base, compounded, price):
    battle = table(
        [("price.compounded", compounded)], A={"troops": "Tanks", "quality": quality, "price": base}
    )
    assert shown(battle, "A")["price"] == price


def test_losses_change_the_level_but_not_what_was_bought():
    battle = table(A={"stands": {"Ork Boyz": 6, "Gretchin": 4}, "quality": "veteran", "price": 100})
    battle.gm("remove 2 ork boyz from A")
    assert (shown(battle, "A")["quality"], shown(battle, "A")["price"]) == ("experienced", 140)
    battle.gm("remove 4 stands of Gretchin from A", "remove 1 stand from A", "adjust A stands by -1")
    assert (battle["A"].stands, shown(battle, "A")["quality"]) == ({"Ork Boyz": 2}, "veteran")
    battle.gm("remove 2 stands from A")
    assert battle.game.context["blue"].units["A"].out == "destroyed"
    assert battle.run().world.winner == "blue"


def test_a_dead_leader_neither_steadies_nor_rallies():
    battle = table(A={"troops": "Imperial Guard", "commissar": True, "supreme": True, "markers": 5})
    battle.gm("kill the supreme commander of A")
    assert shown(battle, "A")["quality"] == "regular"
    battle.gm("kill commissar in A")
    battle.round("A: special", "A: rally A", refused=["no living commander", "no living supreme"], A=[1])
    assert battle["A"].markers == 5 - (1 - 2)


@pytest.mark.parametrize(
    ("ruling", "fault"),
    [
        ("remove 3 green from A", "A has 2 stands of green"),
        ("remove 1 stand from A", "say which stands: green or elite"),
        ("remove 1 regular from A", "no stand of 'regular'"),
        ("remove 1 stand from Foe", "not counted"),
        ("remove 1 stand from Fo", "did you mean 'Foe'"),
        ("adjust A stands to 1", "A is mixed"),
        ("adjust A markers by -1", "markers runs from 0"),
        ("kill the commander of A", "no living commander"),
        ("clear A of overwatch", "no special order"),
        ("destroy A\ndestroy A", "out of the battle"),
    ],
)
def test_a_faulty_ruling_is_refused(ruling, fault):
    battle = table(A={"stands": {"green": 2, "elite": 2}})
    with pytest.raises(Refusal, match=fault):
        apply_rulings(battle.game, Source("gm", f"because: a test\n{ruling}"), "")


def test_every_fault_of_a_file_is_listed_by_line():
    faults = {
        "did you mean 'green'": {"quality": "gren"},
        "needs its quality": {"stands": 3},
        "starts from a base quality": {"quality": "elite", "price": 100},
        "did you mean 'Gretchin'": {"stands": {"Gretchen": 3}},
        "at least one stand": {"stands": {"green": 0}},
        "already say": {"troops": "Tanks", "stands": {"green": 1}},
        "stands must be": {"quality": "green", "stands": "many"},
    }
    assert_a_fault_a_line(table, faults)
