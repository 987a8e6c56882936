"""Every face of the dice goes through the real processors, and the losses match icepool's exactly."""

from itertools import product

import pytest
from icepool import Die, d

from tests.mobs.field import blue, field, red

# The order and its attacker; the dice, bonus and penetration that the published charts give it; a blast?
ATTACKS = [
    ("attack", "Infantry", 4, (5,), 1, 0, False),
    ("attack", "Infantry", 24, (5,), 5, 0, False),
    ("attack", "AC Suit", 15, (10,), 6, 0, False),
    ("attack", "Tank", 14, (10,), 4, 0, False),
    ("attack", "Air Defense", 6, (10,), 2, 0, False),
    ("attack", "Attack VTOL", 12, (5,), 3, 3, False),
    ("attack", "Interceptor VTOL", 8, (5,), 3, 0, False),
    ("attack", "Recon VTOL", 10, (5,), 0, 0, False),
    ("attack", "Fighter", 6, (10,), 2, 0, False),
    ("attack", "Bomber", 1, (10,), 1, 1, False),
    ("attack", "Bomber", 10, (10,), 5, 4, True),
    ("Carpet Bombing", "Bomber", 8, (10,), 6, 5, True),
    ("attack", "Cruiser", 9, (5,), 3, 2, False),
    ("attack", "Destroyer", 9, (10,), 4, 0, False),
    ("attack", "Battleship", 50, (10, 10), 0, 5, False),
]
# A target at Point Blank: its AP, and whether it is Swarm, Tough and Vulnerable.
TARGETS = [
    ("Infantry", 0, True, False, False),
    ("Tank", 6, True, True, False),
    ("Cruiser", 10, False, False, True),
]
CASES = [
    (attack, target) for attack in ATTACKS for target in TARGETS if not (target[3] and len(attack[3]) > 1)
]


@pytest.mark.parametrize(("attack", "target"), CASES, ids=lambda part: "-".join(map(str, part[:3])))
def test_the_losses_from_one_attack(attack, target):
    order, kind, power, dice, bonus, penetration, blast = attack
    victim, ap, swarm, tough, vulnerable = target
    roll = len(dice) @ d(dice[0])
    dealt = (roll.lowest(2) if tough else roll) + bonus + 6 * vulnerable - max(ap - penetration, 0)
    expected = dealt.map(lambda n: (max(n, 0) + 1) // 2 if swarm and not blast else max(n, 0))

    battle = field(A=red(kind, power), T=blue(victim, 99, 3))
    start, losses = battle.game.context, []
    for faces in product(*(range(1, sides + 1) for sides in dice * (1 + tough))):
        battle.game.context = start.copy()
        losses.append(99 - battle.round(f"A: {order} T", A=faces)["T"].power)
    assert Die(losses).simplify().equals(expected.simplify())
