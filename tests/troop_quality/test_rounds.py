"""Removal, rallies, special orders and doctrine."""

import pytest
from icepool import d6

from tests.battles.exact import every_outcome
from tests.troop_quality.table import battle_file, shown, table

MODIFIERS = {"green": -3, "trained": -2, "regular": -1, "experienced": 0, "veteran": 1, "elite": 2}
MARSHAL = {"supreme": True}


def led(quality="regular", markers=9, **more):
    return {"quality": quality, "markers": markers, "commander": True} | more


def markers_after(battle, *lines):
    return every_outcome(battle, lines, lambda units: units["A"].markers)


def less(markers, removed):
    return (markers - removed).clip(0, None).simplify()


@pytest.mark.parametrize("level", MODIFIERS)
def test_each_level_alone_and_with_a_special_order(level):
    own, battle = MODIFIERS[level], table(A=led(level, 5))
    assert markers_after(battle).equals(less(5, d6 + own))
    assert markers_after(battle, "A: special").equals(less(5, 2 @ d6 + own + min(own + 1, 2)))


@pytest.mark.parametrize(("level", "modifier"), [("elite", 4), ("green", -5)])
def test_both_rallies_make_the_published_extremes(level, modifier):
    battle = table(A=led(level, 30), M=MARSHAL)
    assert markers_after(battle, "A: special", "M: rally A").equals(less(30, 3 @ d6 + modifier))


def test_a_supreme_commander_rolls_at_his_own_level_and_can_rally_his_own():
    battle = table(A={"supreme": True, "quality": "elite", "markers": 20})
    assert markers_after(battle, "A: rally A").equals(less(20, 2 @ d6 + 4))


def test_a_detachment_without_markers_does_not_roll_and_its_rallies_lapse():
    battle = table(A=led("green", 0), B=led(), M=MARSHAL)
    battle.round("A: special", "M: rally A", "M: rally B", A=[1], B=[1], M=[4])
    assert (battle["A"].markers, battle["A"].special, battle["B"].markers) == (0, None, 9 - 0 - 4)


@pytest.mark.parametrize(("summed", "left"), [("true", 1), ("false", 0)])
def test_a_bad_roll_after_a_good_one_counts_only_if_they_are_summed(summed, left):
    battle = table([("removal.summed", summed)], A=led("green", 3)).round("A: special", A=[6, 1])
    assert battle["A"].markers == left


def test_a_special_order_slows_the_next_round_only():
    battle = table(A=led(markers=99, speed=20)).round("A: special", "A: move 20,0")
    assert shown(battle, "A")["special"] == "overwatch"
    battle.round("A: move 24,4", "A: move 23,4", refused=["6 cm away, and A moves 5 cm on overwatch"])
    assert (battle["A"].at, battle["A"].special) == ((23, 4), None)
    battle.round("A: move 44,4", "A: move 43,4", "A: move 44,4", refused=["moves 20 cm", "already moved"])


def test_a_point_is_whole_and_can_be_written_as_in_the_battle_file():
    battle = table(A=led()).round("A: move 2.5,0", "A: move [3, -1]", refused=["two whole numbers"])
    assert battle["A"].at == (3, -1)


def test_a_special_order_can_be_renewed_or_cleared():
    battle = (
        table(A=led(markers=99)).round("A: special").round("A: special", "A: special", refused=["already"])
    )
    battle.round("A: move 9,0", "A: special", refused=["moves 5 cm"]).gm("clear A of special order")
    assert battle.round("A: move 90,0")["A"].at == (90, 0)


@pytest.mark.parametrize(
    ("arm", "order", "kind"),
    [
        ("artillery", "special", "prep fire"),
        ("artillery", "Special Order Overwatch", "overwatch"),
        ("flak", "special order", "flak guard"),
    ],
)
def test_the_special_order_suits_the_arm(arm, order, kind):
    assert table(A=led(arm=arm)).round(f"A: {order}")["A"].special.name == kind


def test_what_a_detachment_cannot_order():
    battle = table(A=led(commander=False), B=led(at=[30, 1]), C=led(), M=MARSHAL, N=MARSHAL)
    lines = {
        "A: special": "no living commander",
        "B: special prep fire": "is overwatch",
        "C: rally A": "no living supreme commander",
        "M: rally B": "31 cm away",
        "M: rally Foe": "no detachment of yours",
        "M: rally A": None,
        "M: rally C": "can rally 1 detachment",
        "N: rally A": "already been rallied",
    }
    battle.round(*lines, refused=list(filter(None, lines.values())))


def test_a_rallys_reach_is_measured_after_every_move():
    battle = table(A=led(at=[40, 0]), M=MARSHAL).round("M: rally A", "A: move 18,24", A=[1], M=[6])
    assert battle["A"].markers == 9 - 0 - 6
    assert "the rally by M, as experienced: 1d6 shows 6" in battle.told("blue")


@pytest.mark.parametrize(("stance", "called"), [("attack", "B"), ("hold", "AB"), ("withdraw", "")])
def test_doctrine_calls_special_orders_by_stance_and_rallies_the_worst_in_reach(stance, called):
    battle = table(A=led(markers=3), B=led(markers=4), C=led(commander=False, at=[31, 0]), M=MARSHAL)
    battle.gm(f"stance red {stance}")
    assert "M rallies B" in battle.run().story
    assert "".join(name for name in "ABC" if battle[name].special) == called


def test_there_is_nothing_to_play_out(tw):
    tw("battle open b -", battle_file(A=led()))
    assert "give ORDERS" in tw("odds b", status=1).text
    assert "one by one" in tw("battle run b --to-end", status=1).text
    odds = tw.json("odds b - --trials 100 --seed a", "A: special")
    assert set(odds["units"]["A"]["markers"]["chances"]) <= {str(9 - n) for n in range(1, 10)}
    assert odds["sides"] == {}
