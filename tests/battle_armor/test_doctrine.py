"""What sides do with no orders."""

import pytest

from tests.battle_armor.table import HIT, MISS, mech, squad, swarmed, table


def left_to_doctrine(battle, side, **dice):
    for unit, faces in dice.items():
        battle.gm(f"dice {unit} = {' '.join(map(str, faces))}")
    battle.send("blue" if side == "red" else "red", "pass")
    return battle.run()


def test_one_squad_swarms_the_next_attacks_a_leg_and_then_none_fires_on_its_friends():
    battle = table(S=squad(8), T=squad(0, 8), U=squad(-8), M=mech())
    story = left_to_doctrine(battle, "red", S=HIT).story
    assert "S swarms M" in story
    assert "T makes a leg attack" in story
    assert "fires" not in left_to_doctrine(battle, "red").story


def test_a_squad_keeps_its_salvos_for_a_likely_hit():
    battle = table(S=squad(24, gunnery=5), M=mech())
    assert left_to_doctrine(battle, "red")["S"].salvos == 2
    assert left_to_doctrine(battle, "red")["S"].salvos == 1


def test_a_mech_closes_to_the_short_range_of_its_heaviest_weapon_and_turns_to_the_enemy():
    battle = table(S=squad(40), M=mech(weapons=["AC/20", "PPC"], facing="west", gunnery=12))
    assert [left_to_doctrine(battle, "blue")["M"].at[0] for _ in range(5)] == [12, 24, 32, 34, 34]
    assert battle["M"].facing == "east"


def test_a_mech_with_no_weapon_walks_up_and_kicks():
    assert "M kicks S" in left_to_doctrine(table(S=squad(9), M=mech()), "blue").story


@pytest.mark.parametrize(("jump", "deeds"), [(3, ["M jumps", "swipes at S"]), (0, ["throws itself down"])])
def test_a_swarmed_mech_tries_to_be_rid_of_them(jump, deeds):
    story = left_to_doctrine(swarmed(jump=jump), "blue", M=MISS * 2, S=(3, 4, 1, 1)).story
    assert all(deed in story for deed in deeds)


def test_a_side_holds_its_ground_or_withdraws():
    sides = {"red": {"stance": "withdraw"}, "blue": {"stance": "hold"}}
    battle = table(S=squad(10), M=mech(weapons=["ML"]), sides=sides)
    assert battle.play_out() == 3
    assert (battle["S"].at, battle["S"].out, battle["M"].at) == ((22, 0), "retreated", (0, 0))
