"""Mobs that differ from their types, and massed ones."""

import pytest

from tests.mobs.field import blue, field, hulk, red
from turnwright.common.problems import Refusal


def test_an_immobile_mob_neither_moves_nor_retreats():
    battle = field(F=red("Air Defense", 15, immobile=True), H=hulk(99))
    battle.round("F: move 1,0", "F: retreat", refused=["is immobile", "is immobile"])


def test_a_mob_has_its_own_speed_and_range():
    battle = field(I=red("Infantry", 25, speed=30, range=15), H=hulk(45))
    battle.round("I: move 30,0", "I: attack H", I=[4])
    assert battle["H"].power == 50 - (4 + 6)


def test_an_unarmed_mob_has_no_attack_and_leaves_an_armed_enemy():
    battle = field(C=red("Cruiser", 15, unarmed=True), T=blue("Tank", 15, 99))
    battle.round("C: attack T", "C: Cruise Missile T", refused=["has no attack", "has no attack"])
    battle = field(V=red("Recon VTOL", 10, unarmed=True), T=blue("Tank", 15, 20))
    assert (battle.play_out(), battle.world.winner, battle["T"].power) == (1, "blue", 15)


def test_targets_take_the_place_of_traits():
    battle = field(A=red("Mobile Artillery", 15, targets={"air": 200}), F=blue("Fighter", 30, 20), H=hulk(20))
    battle.round("A: attack H", "A: attack F", refused=["cannot attack ship targets"], A=[4])
    assert battle["F"].power == 30 - (4 + 4) // 2 * 2  # the penetration beats its AP, and Swarm halves


def test_larger_targets_can_take_more():
    gun = red("Infantry", 25, size=1, targets={"ship": 100, "larger": 200})
    battle = field(I=gun, H=hulk(size=2), L=hulk(size=1)).round("I: attack H", "I: attack L", I=[4, 4])
    assert (battle["H"].power, battle["L"].power) == (30, 40)


def test_an_umbral_mob_is_hit_only_by_those_that_can_reach_it():
    hunter = red("Infantry", 25, targets={"ship": 100, "umbral": 300})
    battle = field(I=red("Infantry", 25), A=hunter, U=red("Infantry", 25, umbral=True), H=hulk(umbral=True))
    battle.round("I: attack H", "A: attack H", "U: attack H", refused=["cannot attack umbral"], A=[4], U=[4])
    assert battle["H"].power == 50 - 30 - 10


def test_a_raid_is_sat_out_until_its_ordnance_is_spent():
    battle = field(F=red("Fighter", 10, ordnance=2), I=blue("Infantry", 99, 20))
    assert (battle.play_out(), battle.world.winner, battle["F"].ordnance) == (1, "blue", 0)
    assert battle["I"].power < 99


def test_aircraft_that_cannot_answer_fighters_leave_while_the_army_sits_out_the_raid():
    army = {"B": blue("Bomber", 99, 25, targets={"ground": 100}), "I": blue("Infantry", 99, 20)}
    battle = field(F=red("Fighter", 10, ordnance=16), **army).run()
    assert (battle["B"].out, battle["I"].out) == ("retreated", None)


def test_a_massed_attack_goes_by_power_and_what_is_left_carries_on():
    near, far = (blue("Tank", 15, x, firepower=100) for x in (10, 12))
    battle = field(T=red("Tank", 200, firepower=100), A=near, B=far).round("T: attack A", T=[5])
    # 5, and 11 that level the chart to 16 on average, less AP 6, is 10: so 10% of 200, times the terms.
    dealt = 20 * battle["T"].terms
    assert battle["A"].hundredths + battle["B"].hundredths == 3000 - dealt
    assert battle["A"].hundredths == max(1500 - dealt, 0)


def test_a_massed_mob_is_shocked_by_its_share_lost_and_regains_no_power():
    battle = field(T=red("Tank", 15), S=blue("Cruiser", 400, 20, firepower=100)).round("T: attack S", T=[10])
    assert (battle["S"].power, battle["S"].shock) == (400 - (10 + 5 - 6), 0)
    assert battle.round("S: retreat")["S"].power == 391


@pytest.mark.parametrize(("stance", "immobile"), [("hold", False), ("attack", True)])
def test_sides_that_will_never_meet_draw_after_three_rounds(stance, immobile):
    sides = {side: {"stance": stance} for side in ("red", "blue")}
    battle = field(
        A=red("Tank", 15, immobile=immobile), B=blue("Tank", 15, 99, immobile=immobile), sides=sides
    )
    assert (battle.play_out(), battle.world.winner) == (3, None)


def test_orders_keep_a_quiet_battle_going():
    battle = field(B=red("Bomber", 9), C=blue("Bomber", 9))
    assert not battle.round().round().round().round().world.ended


def test_a_cannon_leaves_the_main_attack_at_its_price():
    battle = field(B=red("Battleship", 50), H=hulk(100, ap=99)).round("B: Bolter Cannon H", "B: attack H")
    assert battle.costs == ["no CP", "2 CP"]


def test_faults():
    faults = {
        "an immobile mob has no speed": blue("Tank", 1, immobile=True, speed=3),
        "an unarmed mob has no targets": blue("Tank", 1, unarmed=True, targets={"air": 100}),
        "did you mean 'ground'": blue("Tank", 1, targets={"grund": 100}),
    }
    for fault, entry in faults.items():
        with pytest.raises(Refusal, match=fault):
            field(T=red("Tank", 1), U=entry)
