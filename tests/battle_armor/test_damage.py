"""Armor, structure and criticals, and what they do to a 'Mech."""

import pytest

from tests.battle_armor.table import HIT, MISS, criticals, mech, squad, table, two

NO_CRITICAL = two(7)


def hurt(place, points, dice=NO_CRITICAL * 3, settings=(), **more):
    """A 50-ton 'Mech, with 16, 12, 8 and 12 of structure, after one hit."""
    battle = table(settings, S=squad(), M=mech(tons=50, **more))
    hit(battle, place, points, dice)
    return battle


def hit(battle, place, points, dice):
    battle.gm(f"dice M = {' '.join(map(str, dice))}", f"damage M {place} by {points}", "dice M = none")


def test_armor_is_twice_the_structure_with_a_quarter_of_a_torsos_behind():
    unit = table(S=squad(), M=mech())["M"]
    assert unit.structure == {"H": 3, "CT": 31, "LT": 21, "RT": 21, "LA": 17, "RA": 17, "LL": 21, "RL": 21}
    front = {"H": 9, "CT": 47, "LT": 32, "RT": 32, "LA": 34, "RA": 34, "LL": 42, "RL": 42}
    assert unit.armor == front | {"rear CT": 15, "rear LT": 10, "rear RT": 10}


def test_damage_takes_armor_then_structure_then_passes_inward():
    unit = hurt("left arm", 16 + 8 + 18 + 12 + 5)["M"]
    assert (unit.has("LA"), unit.has("LT"), unit.armor["CT"], unit.damage) == (False, False, 24 - 5, 59)


def test_a_side_torso_takes_its_arm_and_their_weapons_and_later_hits_pass_them_by():
    battle = hurt("rear right torso", 6 + 12 + 3, weapons=["PPC in RA", "ML in RT", "SL in LT"])
    assert ([each.name for each in battle["M"].weapons], battle["M"].armor["rear CT"]) == (
        ["small laser"],
        8 - 3,
    )
    hit(battle, "right arm", 4, NO_CRITICAL)
    assert (battle["M"].armor["CT"], battle["M"].damage) == (24 - 4, 25)


@pytest.mark.parametrize(("place", "taken"), [("head", 12), ("centre torso", 40)])
def test_the_head_or_centre_torso_is_the_mech_and_the_excess_is_not_counted(place, taken):
    unit = hurt(place, 99)["M"]
    assert (unit.out, unit.damage) == ("destroyed", taken)


@pytest.mark.parametrize(("roll", "hits"), [(7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3)])
def test_structure_damage_brings_a_critical_roll(roll, hits):
    assert len(hurt("CT", 25, (*two(roll), 4, 1, 1))["M"].criticals) == hits
    assert hurt("CT", 24, (*two(roll), 4, 1, 1))["M"].criticals == ()


def test_a_twelve_blows_off_a_limb_or_the_head():
    unit = hurt("LA", 17, HIT)["M"]
    assert (unit.has("LA"), unit.damage, unit.out) == (False, 17, None)
    assert hurt("head", 10, HIT)["M"].out == "destroyed"


def test_a_location_roll_of_two_brings_a_critical_roll_through_armor():
    battle = table(A=mech(2, side="red", weapons=["SL"]), M=mech()).round(
        "A: fire at M", A=(*two(4, 2, 8), 5)
    )
    assert criticals(battle["M"]) == ["gyro (CT)"]


def test_the_cockpit_or_a_third_engine_hit_destroys_it():
    assert hurt("head", 10, two(8))["M"].out == "destroyed"
    battle = hurt("CT", 25, (*two(10), 1, 1))
    assert battle["M"].out is None
    hit(battle, "CT", 1, (*two(8), 1))
    assert battle["M"].out == "destroyed"


def test_a_wrecked_weapon_fires_no_more_until_it_is_repaired():
    battle = hurt("RT", 19, (*two(8), 2), weapons=["PPC in RT", "AC/10 in RT"])
    battle.round("M: fire AC/10 at S", refused=["no working AC/10"])
    battle.gm("repair M AC/10")
    assert "fires its AC/10" in battle.round("M: fire AC/10 at S").story


def test_a_damaged_arm_shoots_punches_and_scrapes_worse():
    battle = hurt("LA", 17, (*two(8), 2), weapons=["ML in LA"])
    assert "needs 6 " in battle.round("M: fire at S", M=MISS).working
    assert "needs 8 " in battle.round("M: punch S with left arm", M=MISS).working
    assert "right arm" in battle.round("M: punch S", M=MISS).story
    assert "needs 11 " in battle.round("S: swarm M", "M: scrape with left arm", S=HIT).working


def test_a_damaged_leg_slows_it_and_risks_a_fall_after_a_run():
    battle = hurt("LL", 25, (*two(8), 4))
    battle.round("M: walk 0,8", "M: walk 0,6", refused=["can walk 3"])
    assert not battle.round("M: run 0,16", M=two(6))["M"].prone
    assert battle.round("M: run 0,26", M=two(5, 7))["M"].prone


def test_one_gyro_hit_hampers_piloting_and_a_second_topples_it_for_good():
    battle = hurt("CT", 25, (*two(8), 4), prone=True)
    assert "needs 8 " in battle.round("M: stand up", M=two(8)).working
    hit(battle, "CT", 1, (*two(8), 4, *two(5)))
    assert battle["M"].prone
    battle.round("M: stand up", refused=["too badly damaged"])


def test_it_falls_when_it_loses_a_leg_and_then_hobbles():
    battle = hurt("RL", 36, two(7))
    assert (battle["M"].prone, battle["M"].damage) == (True, 36 + 5)
    battle.round("M: stand up", "M: kick S", M=two(10), refused=["one leg to stand on"])
    battle.round("M: run 0,2", "M: walk 0,3", "M: walk 0,2", refused=["cannot run", "can walk 1"])


@pytest.mark.parametrize(
    ("setting", "order", "dice"),
    [
        (("falls.after_damage", "20"), "A: fire at M", {"A": two(4, 7)}),
        (("falls.after_kicks", "true"), "A: kick M", {"A": (*two(3), 1)}),
        (("falls.after_kicks", "true"), "M: kick A", {"M": two(2, 2, 7, 7)}),
        (("falls.after_criticals", "true"), "S: leg attack M", {"S": (*two(3), 1, *two(8), 1)}),
    ],
)
def test_settings_add_more_ways_to_fall(setting, order, dice):
    for settings in ([], [setting]):
        battle = table(settings, S=squad(), A=mech(0, 2, side="red", weapons=["AC/20"]), M=mech())
        assert battle.round(order, **{"M": two(2, 7, 7)} | dice)["M"].prone == bool(settings)


def test_the_gm_can_change_a_record_sheet():
    battle = table(S=squad(swarming="M"), M=mech(prone=True))
    battle.gm(
        "damage S trooper 2 by 12", "armor S trooper 3 to 4", "adjust S salvos by 1", "armour M rear LT to 1"
    )
    assert (battle["S"].suits, battle["S"].salvos, battle["M"].armor["rear LT"]) == ((10, 0, 4, 10, 10), 3, 1)
    battle.gm("adjust S troopers to 2", "clear M of prone", "clear S of swarming")
    assert (battle["S"].suits, battle["S"].swarming, battle["M"].prone) == ((10, 0, 4, 0, 0), None, False)
    battle.gm("adjust S troopers to 0", "adjust S troopers to 1")
    assert (battle["S"].suits, battle["S"].out) == ((10, 0, 0, 0, 0), None)


@pytest.mark.parametrize("ruling", ["place M at 9,9", "withdraw M"])
def test_a_swarm_ends_when_the_gm_takes_its_mech_away(ruling):
    battle = table(S=squad(swarming="M"), M=mech(), N=mech(40))
    battle.gm(ruling)
    assert (battle.round()["S"].swarming, battle["M"].damage) == (None, 0)
