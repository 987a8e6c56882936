"""Shooting, leg attacks, swarms and blows: who may make them, and what all at once means."""

import pytest

from tests.battle_armor.table import HIT, MISS, PUBLISHED, criticals, mech, squad, swarmed, table, two


def test_a_hit_finds_a_living_trooper_and_the_excess_is_lost():
    """The source's example: an AC/20 kills trooper 2, so a large laser's 2 is rolled again."""
    battle = table(S=squad(), M=mech(weapons=["AC/20", "large laser"]))
    battle.round("M: fire AC20 and large laser at S", M=(*HIT, 6, 2, *HIT, 2, 4))
    assert (battle["S"].suits, battle["S"].damage) == ((10, 0, 10, 2, 10), 18)
    assert "1d6 shows 6, then 2" in battle.working


def test_each_laser_that_lands_rolls_its_own_location():
    battle = table(S=squad(), M=mech()).round("S: fire small lasers at M", S=two(4, 7, 12, 10, 10))
    assert (battle["M"].armor["H"], battle["M"].armor["LA"], battle["M"].damage) == (6, 28, 9)


def test_long_range_missiles_land_in_groups_of_five():
    battle = table(A=mech(14, side="red", weapons=["LRM-10"]), M=mech()).round(
        "A: fire at M", A=two(4, 9, 7, 3)
    )
    assert (battle["M"].armor["CT"], battle["M"].armor["RA"]) == (47 - 5, 34 - 3)


def test_a_number_with_no_cluster_row_is_split():
    rack = [('weapons."SRM 7"', "{ damage = 2, range = [3, 6, 9], missiles = 13 }")]
    battle = table(rack, A=mech(2, side="red", weapons=["SRM 7"]), M=mech())
    assert "hits with 4 of 13" in battle.round("A: fire at M", A=two(4, 2, 2)).story


def test_a_squad_has_two_salvos_and_spends_one_only_when_it_fires():
    battle = table(S=squad(), M=mech(), Far=mech(40))
    battle.round(
        "S: fire missiles at Far",
        "S: fire SRM at M",
        "S: fire SRM 2 at M",
        S=MISS,
        refused=["reaches 9", "no other SRM 2"],
    )
    assert battle["S"].salvos == 1
    battle.round("S: fire at M", S=MISS * 2)
    battle.round("S: fire srm-2s at M", refused=["no salvo left"])


@pytest.mark.parametrize(
    ("weapons", "shots"),
    [
        ("medium laser", 1),
        ("medium lasers", 3),
        ("2 medium lasers", 2),
        ("2x ML, PPC", 3),
        ("the PPC and all medium lasers", 4),
        ("everything", 4),
        ("PPC and small laser", 1),
    ],
)
def test_a_line_fires_the_weapons_that_it_names_and_that_reach(weapons, shots):
    battle = table(S=squad(12), M=mech(weapons=["3 medium lasers", "PPC", "small laser"]))
    assert battle.round(f"M: fire {weapons} at S").story.count("M fires") == shots


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("M: fire laser at S", "could be the small laser or the medium laser"),
        ("M: fire PPC at S", "M has no working PPC; it has small laser and medium laser"),
        ("M: fire medum laser at S", "did you mean 'medium laser'"),
        ("M: fire at N", "on your own side"),
        ("N: fire at S", "no weapon left to fire"),
        ("M: swarm S", "only a squad can swarm"),
        ("S: leg attack T", "an attack on a 'Mech"),
        ("S: leg attack N", "not in base contact"),
        ("S: kick M", "only a 'Mech can kick"),
        ("N: punch S", "not in base contact"),
        ("M: punch S with its tail", "write `left arm`"),
        ("M: scrape", "nothing is swarming M"),
        ("T: fire SRM at S", "it would need 13"),
    ],
)
def test_an_attack_that_cannot_be_made_says_why(order, reason):
    units = {
        "S": squad(),
        "M": mech(weapons=["SL", "ML"]),
        "N": mech(4, 1),
        "T": squad(20, side="blue", gunnery=8),
    }
    assert table(**units).round(order, refused=[reason]).story == ""


def test_a_unit_destroyed_by_shooting_still_shoots_at_full_strength_but_strikes_no_blow():
    battle = table(S=squad(troopers=1), M=mech(weapons=["AC/20"], armor={"head": 0}))
    battle.round(
        "S: fire laser at M", "M: fire at S", "M: kick S", S=two(4, 12), M=HIT, refused=["out of the battle"]
    )
    assert (battle["S"].out, battle["M"].out, battle.world.winner) == ("destroyed", "destroyed", None)

    battle = table(M=mech(weapons=["AC/20"]), S=squad())
    assert "hits with 5 of 5" in battle.round("M: fire at S", "S: fire laser at M", M=HIT, S=HIT * 2).story


def test_a_mech_suffers_one_leg_attack_a_round_and_the_second_squad_can_fall_back_on_shooting():
    battle = table(S=squad(), T=squad(0, 2), M=mech())
    lines = ["S: leg attack M", "S: fire at M", "T: leg attack on M", "T: fire laser at M", "T: swarm M"]
    refused = ["in place of shooting", "already been the target of a leg attack", "already fired"]
    battle.round(*lines, S=(*two(3), 4, *two(8), 1), T=MISS, refused=refused)
    assert (battle["M"].armor["RL"], criticals(battle["M"])) == (42 - 5, ["hip (RL)"])
    assert table(PUBLISHED, S=squad(), M=mech()).round(lines[0], S=(*HIT, 1, *MISS))["M"].damage == 4


def test_swarmers_strike_from_the_next_round_with_all_their_weapons_and_a_critical_roll():
    battle = table(S=squad(), T=squad(0, 2), M=mech())
    battle.round("S: swarm M", "T: swarm M", S=two(5), refused=["S is already swarming M"])
    assert battle["M"].damage == 0
    battle.round("S: fire SRM at M", S=(*two(7, 8), 1), refused=["is swarming M"])
    assert (battle["M"].armor["CT"], criticals(battle["M"])) == (47 - 15, ["engine (CT)"])


def test_shots_strike_swarmers_only_once_they_are_on_and_never_directly():
    battle = table(S=squad(), A=mech(6, side="red", weapons=["ML"]), M=mech(weapons=["ML"]))
    battle.round("S: swarm M", "A: fire at M", S=HIT, A=two(12, 7))
    assert (battle["S"].damage, battle["M"].damage) == (0, 5)
    battle.round(
        "A: fire at M", "M: fire at S", S=two(7, 2), A=(*two(12, 7), 5, 3), refused=["only shots at that"]
    )
    assert (battle["S"].suits[2], battle["M"].damage) == (5, 20)


def test_swarmers_step_off_a_mech_that_they_destroy():
    battle = swarmed().round(S=two(12))
    assert (battle["M"].out, battle["M"].damage, battle["S"].swarming) == ("destroyed", 12, None)
    assert (battle["S"].damage, battle.world.winner) == (0, "red")


def test_a_mech_can_scrape_in_the_round_of_the_swarm_with_an_arm_that_did_not_fire():
    battle = table(S=squad(), M=mech(weapons=["ML in left arm"]))
    lines = [
        "S: swarm M",
        "M: fire at S",
        "M: scrape with left arm",
        "M: scrape off",
        "M: scrape",
        "M: kick S",
    ]
    refused = ["left arm has fired", "already scraped", "already scraped"]
    battle.round(*lines, S=HIT, M=(*MISS, *two(9), 1), refused=refused)
    assert (battle["S"].swarming, battle["S"].suits[0]) == (None, 0)


def test_a_weapon_in_a_torso_fires_before_its_like_in_an_arm():
    battle = table(S=squad(), M=mech(weapons=["ML (RA)", "ML"]))
    assert (
        battle.round("M: fire ML at S", "M: punch S with both arms", M=MISS * 3).story.count("punches") == 2
    )


def test_a_squad_shaken_off_lands_at_the_mechs_feet_and_may_try_again():
    battle = swarmed(jump=3).round(
        "M: jump 0,6",
        "S: jump toward M",
        "S: swarm M",
        M=(*two(10), 1, 2, 3, 5),
        S=two(7),
        refused=["been shaken off"],
    )
    assert (battle["S"].at, battle["S"].suits[4], battle["S"].swarming, battle["M"].damage) == (
        (0, 6),
        4,
        "M",
        0,
    )


@pytest.mark.parametrize(("tons", "fall"), [(20, 2), (45, 5), (65, 7), (100, 10)])
def test_to_drop_on_swarmers_costs_a_fall_even_if_they_hold_on(tons, fall):
    battle = table(S=squad(swarming="M", troopers=1), M=mech(tons=tons))
    battle.round("M: drop prone", M=two(5, 5, 9), S=two(7, 2))
    assert (battle["M"].prone, battle["M"].damage, battle["S"].swarming) == (True, fall + 3, "M")


@pytest.mark.parametrize(("settings", "still_on", "hurt"), [((), "M", 0), (PUBLISHED, None, 7)])
def test_an_accidental_fall_dislodges_swarmers_only_in_the_published_game(settings, still_on, hurt):
    battle = swarmed(settings, prone=True).round("M: stand up", M=two(4, 7, 7, 7), S=two(7, 2))
    assert (battle["S"].swarming, battle["S"].damage) == (still_on, hurt)


def test_a_mech_punches_with_each_arm_or_else_kicks():
    battle = table(S=squad(6), M=mech())
    lines = ["S: jump 2,0", "M: punch S", "M: punch S", "M: punch S", "M: kick S"]
    battle.round(*lines, M=MISS * 2, refused=["no arm free", "already punched"])
    assert battle.working.count("needs 7 ") == 2
    assert (
        battle.round("M: kick S", "M: punch S", M=(*two(4), 5), refused=["already kicked"])["S"].troopers == 4
    )


def test_one_order_does_not_shift_the_dice_of_another():
    def rolls(*lines):
        battle = table(S=squad(), M=mech(), N=mech(0, 1)).round(*lines)
        return battle["M"]

    assert rolls("S: fire laser at M") == rolls("S: fire SRM at N", "S: fire laser at M")
