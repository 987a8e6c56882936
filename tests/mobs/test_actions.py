"""The five actions, command points, morale and movement."""

import pytest

from tests.mobs.field import blue, field, giant, hulk, red


def test_a_repeated_action_costs_more_and_an_illegal_one_nothing():
    battle = field(T=red("Tank", 9), H=hulk(9), leadership=7)
    lines = ["T: move 0,1", "T: move 0,99", "T: move 0,2", "T: attack H", "T: move 0,3", "T: attack H"]
    battle.round(*lines, refused=["moves 20", "cost 2 CP, and Red has 0 left"])
    assert battle.costs == ["1 CP", "2 CP", "1 CP", "3 CP"]
    assert battle.round("T: move 0,4").costs == ["1 CP"]


def test_an_officers_mobs_share_points_and_the_unled_have_their_own():
    battle = field(T=red("Tank", 9), U=red("Tank", 9), A=blue("Tank", 9), B=blue("Tank", 9), leadership=1)
    lines = ["T: move 0,1", "U: move 0,1", "A: move 9,9", "A: rest", "A: retreat", "B: move 9,9"]
    battle.round(*lines, refused=["Red has 0", "A has 0"])
    assert battle["B"].at == (9, 9)


def test_officers_act_in_the_files_order_and_the_unled_last():
    officers = {"Blue": {"side": "blue", "leadership": 1}, "Red": {"side": "red", "leadership": 1}}
    battle = field(C=blue("Tank", 9), B=red("Tank", 9), A=blue("Tank", 9, officer="Blue"), officers=officers)
    battle.round("C: move 9,9", "B: move 0,1", "A: move 8,8")
    assert battle.story == "A moves to 8,8. B moves to 0,1. C moves to 9,9."


@pytest.mark.parametrize(
    ("morale", "dealt", "shock", "cost", "taken"),
    [(1, 8, 2, 2, 8), (2, 8, 2, 1, 6), (3, 10, 3, 1, 4), (4, 12, 3, 1, 3), (5, 14, 3, 1, 2)],
)
def test_morale_changes_damage_shock_armour_and_cost(morale, dealt, shock, cost, taken):
    battle = field(T=red("Tank", 15, morale=morale), H=hulk()).round("T: attack H", T=[5])
    assert (50 - battle["H"].power, battle["H"].shock, battle.costs) == (dealt, shock - 2, [f"{cost} CP"])
    battle = field(T=red("Tank", 15), H=hulk(ap=6, morale=morale)).round("T: attack H", T=[5])
    assert 50 - battle["H"].power == taken


@pytest.mark.parametrize(
    ("shock", "face", "after"),
    [(6, 15, (3, 7)), (7, 5, (3, 8)), (7, 6, (2, 0)), (9, 4, (2, 0)), (9, 3, (3, 10))],
)
def test_a_full_gauge_tests_leadership_less_the_excess(shock, face, after):
    battle = field(T=red("Tank", 15), H=hulk(shock=shock)).round("T: attack H", H=[face])
    assert (battle["H"].morale, battle["H"].shock) == after


def test_an_attack_that_costs_no_power_adds_no_shock():
    battle = field(T=red("Tank", 15), H=hulk(ap=15, shock=12)).round("T: attack H", T=[10], H=[15])
    assert (battle["H"].power, battle["H"].shock, battle["H"].morale) == (50, 10, 3)


def test_a_weakened_mob_uses_a_lower_row_and_loses_its_tactics():
    battle = field(T=red("Tank", 15), I=blue("Infantry", 15), H=red("Aircraft Carrier", 9, armor_bonus=-15))
    battle.round(
        "T: attack I", "I: Sustained Assault H", "I: attack H", T=[1], I=[1], refused=["needs power 15"]
    )
    assert battle["H"].power == 9 - 4


def test_rest_sheds_shock_and_then_tests_for_morale():
    battle = field(T=red("Tank", 9, shock=5), H=hulk(), leadership=6)
    assert battle.round("T: rest")["T"].shock == 1
    assert battle.round("T: rest", "T: rest", "T: rest", T=[6, 7])["T"].morale == 4


def test_a_mob_reorganizes_once_and_then_retreats_with_two_more():
    battle = field(T=red("Tank", 6, full=15, shock=9, morale=2), H=hulk())
    battle.round("T: reorganize", "T: reorganise", refused=["already"])
    assert (battle["T"].power, battle["T"].shock, battle["T"].morale) == (6 + 5, 0, 3)
    battle.round("T: retreat", "T: rest", refused=["out of the battle"])
    assert (battle["T"].power, battle["T"].out, battle.world.winner) == (13, "retreated", "blue")


def test_a_retreat_reorganizes():
    assert field(T=red("Tank", 5, full=15), H=hulk()).round("T: retreat")["T"].power == 10


@pytest.mark.parametrize("action", ["rest", "reorganize", "retreat"])
def test_an_enemy_within_three_squares_forbids(action):
    field(T=red("Tank", 9), H=hulk(3, 3)).round(f"T: {action}", refused=["within 3"])
    assert field(T=red("Tank", 9), H=hulk(4, 3)).round(f"T: {action}").costs == ["1 CP"]


def test_a_mob_beside_an_enemy_must_keep_clear_of_it():
    battle = field(T=red("Tank", 9), H=hulk(1), scale="strategic")
    battle.round("T: move 1,1", "T: move 5,0", "T: move 2,2", refused=["beside H", "no way"])
    assert battle["T"].at == (2, 2)


def test_a_halved_move_rounds_up():
    battle = field(T=red("Tank", 9), U=blue("Tank", 9, -9), scale="strategic", ground="difficult")
    assert battle.round("T: move 4,0", "T: move 3,0", refused=["no way"])["T"].at == (3, 0)


def test_a_move_goes_round_slow_ground():
    battle = field(T=red("Tank", 9), U=blue("Tank", 9, -9), terrain={"difficult": [[3, -2, 17, 2]]})
    assert battle.round("T: move 20,0")["T"].at == (20, 0)


def test_range_has_both_ends():
    battle = field(A=red("Mobile Artillery", 1), H=hulk(9), J=hulk(10), K=hulk(101))
    battle.round("A: attack H", "A: attack J", "A: attack K", A=[1], refused=["least range", "range is 100"])
    assert battle["J"].power == 48


def test_only_armed_mobs_attack_and_only_enemies():
    battle = field(T=red("Tank", 9), U=red("Tank", 9), H=hulk())
    battle.round("T: attack U", "T: attack 5,0", "H: attack T", refused=["own side", "blast", "no attack"])
    assert battle.costs == []


def test_an_at_field_deflects_and_toughness_absorbs():
    battle = field(T=red("Tank", 15), G=giant(ats=1), B=giant(ap=2, toughness=3))
    battle.round("T: attack G", "T: attack B", T=[10, 10])
    assert (battle["G"].power, battle["B"].power) == (50, 50 - (15 - 2 - 3))


def test_an_e_scale_attack_ignores_armour_and_brings_five_shock():
    battle = field(T=red("Tank", 15), G=giant()).round("G: attack T with Beam", G=[8, 50, 6])
    assert (battle["T"].power, battle["T"].shock) == (15 - 6 // 2, 5 - 2)


def test_the_template_offers_no_tactic_that_is_used_up():
    battle = field(C=red("Cruiser", 9), H=hulk())
    hints = battle.game.system.combat.hints
    assert "cruise missile" in hints(battle["C"], battle.game.context)
    assert "cruise missile" not in hints(battle.round("C: Cruise Missile H")["C"], battle.game.context)
