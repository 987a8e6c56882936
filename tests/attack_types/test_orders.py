"""Orders, ammunition, secrets, the GM's orders and faults in a battle file."""

import pytest

from tests.attack_types.field import ammo, armed, field, target
from tests.battles.support import assert_a_fault_a_line
from turnwright.battles.events import Happened

FLOTTO = {"vocation": "Mercenary", "skills": ["Flotto"]}


def test_the_published_example_rolls_10d10():
    battle = field(A=armed("F", "2d10", ammo=30), T=target(9, 0))
    battle.round("A: attack T", A=[900, 2, 501, 500, 777, 3, 1, 4])
    damage = next(event for event in battle.events if isinstance(event, Happened)).rolls[-1]
    assert (len(damage.faces), damage.sides, damage.entered_for) == (10, 10, None)
    assert (battle["T"].hp, ammo(battle, "A")) == (500 - sum(damage.faces), [15])
    assert "lands 2, 0, 3; 10d10 shows" in battle.working


def test_five_wins_can_land_nothing():
    battle = field(A=armed("F", "2d10"), T=target()).round("A: attack T", A=[999] * 5 + [1] * 5)
    assert "5 of 5 rolls win, 0 rounds land." in battle.story
    assert battle["T"].hp == 500


@pytest.mark.parametrize(
    ("kind", "had", "left"),
    [("B", 1, 0), ("C", 1, 0), ("D", 2, 0), ("E", 3, 0), ("F", 29, 14), ("AOE", 1, 0)],
)
def test_an_attack_uses_its_ammunition_until_too_little_is_left(kind, had, left):
    battle = field(A=armed(kind, ammo=had), T=target(20, 0)).round("A: attack T")
    battle.round("A: attack T", refused=[f"A has {left} rounds"])
    assert ammo(battle, "A") == [left]


def test_enemies_learn_nothing_of_ammunition():
    battle = field(A=armed("D", ammo=7777), T=target())
    battle.gm("adjust A ammo by 1000", "load the weapon of A with 2")
    assert battle.told("blue") == "[]"
    assert "8,777 rounds left" in battle.round("A: attack T").told("red")
    assert "left" not in battle.told("blue")
    assert battle.game.context["blue"].units["A"].weapons[0].ammo is None


def test_reach_is_counted_in_hexes():
    battle = field(A=armed("A"), B=armed("C", at=(-3, 0), range=4), T=target(1, 1), U=target(1, -1))
    lines = ["A: attack T", "A: attack U", "B: attack T", "B: attack 1,1", "B: attack U", "B: attack U"]
    battle.round(
        *lines, refused=["needs it adjacent", "5 hexes away", "only an area attack", "already attacked"]
    )


def test_a_persona_moves_once_to_a_free_hex_within_its_speed():
    battle = field(A=armed("A", holder={"speed": 4}), T=target(4, 0))
    lines = ["A: move 4,1", "A: move 4,0", "A: move to 3,1", "A: attack T", "A: move 2,1"]
    battle.round(*lines, refused=["5 hexes away", "T stands at", "already moved"], A=[501])
    assert (battle["A"].at, battle["T"].hp) == ((3, 1), 499)
    battle.round("A: retreat", "A: move 1,1", refused=["too close"])
    assert battle.round("A: retreat").world.winner == "blue"


def test_personas_act_as_listed_and_a_fallen_one_does_not():
    first = armed("C", "99", at=(5, 0), holder={"side": "blue"})
    battle = field(T=first, A=armed("C", "99"), B=armed("C", at=(0, 1)))
    battle.round("A: attack T", "T: attack A", refused=["A is out of the battle"], T=[500], A=[999])
    assert (battle["A"].hp, battle["T"].hp) == (0, 50)


@pytest.mark.parametrize("order", ["3 at T and 2 at U", "2 rolls at T, 2 on U, and 1 at T"])
def test_a_flotto_mercenary_spreads_one_burst(order):
    battle = field(A=armed("F", "10", holder=FLOTTO, ammo=15), T=target(), U=target(2, 0, ar=900))
    battle.round(f"A: spread {order}", A=[600, 600, 1, 2, 3, 600, 900, 2])
    assert (battle["T"].hp, battle["U"].hp, ammo(battle, "A")) == (500 - 30, 500 - 10, [0])


@pytest.mark.parametrize(
    ("kind", "holder", "order", "fault"),
    [
        ("F", {"vocation": "mercenary"}, "3 at T and 2 at U", "only a mercenary with the flotto skill"),
        ("F", {"skills": ["flotto"]}, "3 at T and 2 at U", "only a mercenary with the flotto skill"),
        ("D", FLOTTO, "1 at T and 1 at U", "type D cannot be spread"),
        ("F", FLOTTO, "3 at T and 3 at U", "shares out 6 rolls"),
        ("F", FLOTTO, "T and U", "give each target its rolls"),
        ("F", FLOTTO, "5 at T and 0 at U", "above 0"),
    ],
)
def test_who_cannot_spread(kind, holder, order, fault):
    battle = field(A=armed(kind, holder=holder, ammo=15), T=target(), U=target(2, 0))
    assert ammo(battle.round(f"A: spread {order}", refused=[fault]), "A") == [15]


def test_a_stray_area_attack_strikes_friend_and_foe_with_one_roll():
    battle = field(A=armed("AOE", "2d6", radius=1, ammo=2), T=target(3, 0), U=target(2, -1), V=target(1, 1))
    battle.round("A: attack T", A=[599, 4, 2, 5, 6])  # two hexes west, to 1,0
    assert [battle[name].hp for name in "ATUV"] == [39, 500, 489, 489]
    assert ammo(battle, "A") == [1]


def test_a_weapon_is_chosen_by_name_and_has_its_own_bonus():
    weapons = {"Big Gun": {"type": "C", "damage": 9, "bonus": 100, "ammo": 2}}
    battle = field(A=armed("B", holder={"weapons": weapons, "bonus": -50}, ammo=2), T=target())
    battle.round("A: attack T with big gun", A=[401]).round("A: attack T", A=[550])
    battle.gm("load Big Gun of A with 5")
    assert (battle["T"].hp, ammo(battle, "A")) == (491, [1, 6])


def test_the_gm_can_fell_and_revive_a_persona():
    battle = field(A=armed("C"), T=target())
    battle.gm("adjust T hp to 0")
    assert battle["T"].out == "destroyed"
    battle.gm("adjust T hp to 5", "adjust T ar by -500")
    assert battle.round("A: attack T", A=[1])["T"].hp == 4


def test_every_fault_of_a_file_is_listed_by_line():
    faults = {
        "type must be": armed("G"),
        "is no roll": armed("C", "lots"),
        "damage is at most": armed("C", "9" * 3000),
        "no ammunition": armed("A", ammo=3),
        "only an adjacent hex": armed("A", range=3),
        "only an area attack": armed("C", radius=1),
        '"alien" or "robot"': armed("A", attacks=2),
        "fixed number of rolls": armed("C", attacks=2, holder={"family": "robot"}),
        "listed twice": armed("C", name="gun", holder={"weapons": {"Gun": {"type": "C", "damage": 1}}}),
        "hp must be": target(hp=0),
    }
    assert_a_fault_a_line(field, faults)
