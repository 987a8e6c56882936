"""What the published game adds to the account at the table, and a squad's anti-'Mech skill."""

import pytest

from tests.battle_armor.table import HIT, MISS, PUBLISHED, criticals, mech, squad, table, two


def wrecked(place, slot, settings=PUBLISHED, **more):
    """A 'Mech with no armor there, after one critical hit on the component in that slot."""
    battle = table(settings, S=squad(), M=mech(armor={place: 0}, **more))
    strike(battle, place, slot)
    return battle


def strike(battle, place, slot):
    battle.gm(f"dice M = 4 4 {slot}", f"damage M {place} by 1", "dice M = none")


@pytest.mark.parametrize(("troopers", "needs"), [(4, 3), (3, 3 + 2), (2, 3 + 5), (1, 3 + 7)])
def test_a_leg_attack_is_harder_with_three_troopers_or_fewer(troopers, needs):
    battle = table(PUBLISHED, S=squad(troopers=troopers), M=mech()).round("S: leg attack M", S=MISS)
    assert f"needs {needs} " in battle.working


@pytest.mark.parametrize(("order", "needs"), [("leg attack", 5), ("swarm", 5 + 2)])
def test_a_squad_climbs_at_its_own_anti_mech_skill(order, needs):
    battle = table(S=squad(anti_mech=5), M=mech()).round(f"S: {order} M", S=MISS)
    assert f"needs {needs} " in battle.working


def test_a_trooper_lives_through_the_loss_of_its_armor():
    battle = table(PUBLISHED, S=squad(troopers=1), M=mech(weapons=["AC/10"])).round("M: fire at S", M=HIT)
    assert (battle["S"].troopers, battle["S"].suits[0]) == (1, 1)


@pytest.mark.parametrize(("roll", "falls"), [(5, True), (5 + 1, False)])
def test_twenty_damage_in_a_phase_brings_a_piloting_roll_at_one_more(roll, falls):
    battle = table(PUBLISHED, G=mech(6, side="red", weapons=["AC/20"]), M=mech())
    assert battle.round("G: fire at M", G=two(12, 7), M=two(roll, 7, 7))["M"].prone == falls


@pytest.mark.parametrize(("settings", "added"), [((), 0), (PUBLISHED, 1)])
def test_only_shots_at_a_second_target_are_harder(settings, added):
    battle = table(settings, S=squad(), T=squad(0, 2), M=mech(weapons=["3 medium lasers"]))
    battle.round(*(f"M: fire medium laser at {target}" for target in "STS"), M=MISS * 3)
    needs = [int(text.split()[0]) for text in battle.working.split("needs ")[1:]]
    assert needs == [4 + 1, 4 + 1 + added, 4 + 1]


def test_one_slot_in_five_of_a_head_is_the_cockpit():
    assert [bool(wrecked("head", slot)["M"].out) for slot in range(1, 6)].count(True) == 1


def test_one_hit_on_the_sensors_spoils_the_aim_and_a_second_ends_all_firing():
    battle = wrecked("head", 2, weapons=["medium laser"])
    assert f"needs {4 + 1 + 2} " in battle.round("M: fire at S", M=MISS).working
    strike(battle, "head", 3)
    assert criticals(battle["M"]) == ["sensors (H)"] * 2
    battle.round("M: fire at S", refused=["cannot fire"])


@pytest.mark.parametrize(
    ("place", "order", "why"),
    [("left leg", "kick S", "the hip of its left leg"), ("left arm", "punch S with left arm", "shoulder")],
)
def test_a_wrecked_joint_forbids_the_blow_only_in_the_published_game(place, order, why):
    wrecked(place, 1).round(f"M: {order}", refused=[why])
    assert "misses" in wrecked(place, 1, settings=()).round(f"M: {order}", M=MISS).story


def test_an_lrm_20_rolls_once_on_its_own_row_and_lands_in_fives():
    battle = table(G=mech(14, side="red", weapons=["LRM 20"]), M=mech())
    battle.round("G: fire at M", G=two(12, 7, 7, 3, 4))
    assert "hits with 12 of 20" in battle.story
    assert (battle["M"].armor["CT"], battle["M"].armor["RA"]) == (47 - 5, 34 - 5 - 2)
