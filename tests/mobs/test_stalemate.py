"""Massed mobs under fire that they cannot answer."""

import pytest

from tests.mobs.field import blue, field, red

GUNS = red("Mobile Artillery", 15, firepower=100)  # a few points of power a round, from up to 100 squares


def fort(power, **more):
    return blue("Air Defense", power, 90, firepower=100, **{"immobile": True} | more)


def siege(guns, target, **more):
    return field(G=guns, F=target, leadership=6, **more)


@pytest.mark.parametrize(("stance", "immobile"), [("attack", True), ("hold", False)])
def test_guns_too_few_to_destroy_what_they_outrange_give_up(stance, immobile):
    battle = siege(GUNS, fort(1000, immobile=immobile), sides={"blue": {"stance": stance}})
    assert (battle.play_out(), battle.world.winner) == (3, None)
    assert battle["F"].power < 1000
    assert "the bombardment is too weak" in battle.world.ended


def test_guns_enough_to_destroy_a_fort_go_on_until_they_have():
    battle = siege(GUNS | {"power": 150}, fort(400), settings=[("massed.terms_die", "2")])
    assert battle.play_out() > 3
    assert (battle.world.winner, battle["F"].out) == ("red", "destroyed")


def test_a_slow_fight_goes_on_while_both_sides_fire():
    battle = siege(GUNS | {"power": 1000, "firepower": 1}, fort(1000, range=100) | {"firepower": 1})
    assert not battle.run().run().run().run().world.ended


def test_a_weak_raid_goes_on_until_its_ordnance_is_spent():
    wing = red("Fighter", 15, 60, firepower=100, ordnance=16)
    battle = siege(wing, fort(1000, targets={"ground": 100}))
    assert battle.play_out() > 3
    assert (battle.world.winner, battle["G"].ordnance) == ("blue", 0)


def test_orders_keep_a_weak_bombardment_going():
    battle = siege(GUNS, fort(1000))
    for _ in range(4):
        battle.round("G: attack F")
    assert not battle.world.ended
