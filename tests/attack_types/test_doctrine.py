import random

import pytest

from tests.attack_types.field import ammo, armed, field, target
from tests.battles.support import file_of
from turnwright.battles.geometry import hexes_apart


def test_it_closes_in_and_strikes_in_one_round_and_friends_find_room():
    battle = field(A=armed("A", at=(0, 0)), B=armed("A", at=(-1, 0)), T=target(5, 0)).run()
    assert [hexes_apart(battle[name].at, (5, 0)) for name in "AB"] == [1, 1]
    assert "A attacks T" in battle.story
    assert "B attacks T" in battle.story


def test_it_uses_its_best_weapon_until_that_is_empty():
    gun = {"Gun": {"type": "E", "damage": "2d6", "ammo": 3}}
    battle = field(A=armed("B", "1d4", holder={"weapons": gun}, ammo=9), T=target())
    assert ammo(battle.run(), "A") == [9, 0]
    assert ammo(battle.run(), "A") == [8, 0]


def test_it_wastes_nothing_on_armour_that_it_cannot_beat():
    battle = field(A=armed("C", max_roll=600), T=target(ar=601, hp=1), U=target(9, 0)).run()
    assert "A attacks U" in battle.story


def test_it_aims_no_area_attack_at_its_own_side():
    battle = field(A=armed("AOE", radius=1), T=target(1, 0, hp=1), U=target(9, 0)).run()
    assert "A attacks 9,0" in battle.story


def test_holding_it_stays_and_withdrawing_it_breaks_off_and_leaves():
    battle = field(A=armed("A"), T=target(2, 0))
    battle.gm("stance red hold")
    assert battle.run()["A"].at == (0, 0)
    battle.gm("stance red withdraw", "place T at 1,0")
    assert battle.run()["A"].at == (-6, 0)
    assert battle.run()["A"].out == "retreated"


def test_the_odds_of_a_duel_favour_the_first_shot(tw):
    duellists = {"A": armed("C", "500"), "T": armed("C", "500", holder=target(3, 0))}
    tw.write("duel.toml", file_of(duellists, system="attack-types"))
    wins = tw.json("odds duel.toml --trials 1000 --seed a --processes 1")["sides"]["red"]["wins"]
    assert float(wins) == pytest.approx(0.5 / (1 - 0.5 * 0.499), abs=0.045)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_battle_keeps_its_figures_sound(seed):
    rng = random.Random(seed)
    units = {}
    for n in range(rng.randint(3, 8)):
        kind = rng.choice([*"ABCDEF", "AOE"])
        more = {} if kind == "A" else {"ammo": rng.randint(0, 40), "range": rng.randint(1, 9)}
        holder = {"side": "abc"[n % 3], "hp": 15, "speed": rng.randint(0, 5), "bonus": rng.randint(-600, 600)}
        damage = rng.choice(["0", "1d4-3", "3d6"])
        units[f"U{n}"] = armed(kind, damage, (n * 2, rng.randint(-6, 6)), holder, **more)
    battle = field([("battle.rounds", "8")], **units)
    battle.gm(f"stance c {rng.choice(['attack', 'hold', 'withdraw'])}")
    while not battle.world.ended:
        battle.run()
        hexes = [battle[name].at for name in units if not battle[name].out]
        assert len(set(hexes)) == len(hexes)
    for name in units:
        assert 0 <= battle[name].hp <= 15
        assert (battle[name].hp == 0) == (battle[name].out == "destroyed")
        assert (ammo(battle, name)[0] or 0) >= 0
