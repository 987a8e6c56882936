"""Command points: what an action costs, and who pays."""

from turnwright.common.problems import Refusal
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight

ATTACK, MOVE = "attack", "move"

Purses = dict[tuple[str, str], int]


def can_afford(fight: Fight, mob: Mob, types: tuple[str, ...]) -> bool:
    return _cost(fight, mob, types) <= sum(_purses(fight, mob).values())


def payments(fight: Fight, mob: Mob, types: tuple[str, ...]) -> Purses:
    """What each purse would pay for an action of these types."""
    price, shares = _cost(fight, mob, types), Purses()
    for purse, left in _purses(fight, mob).items():
        shares[purse] = min(left, price - sum(shares.values()))
    if (paid := sum(shares.values())) < price:
        raise Refusal(f"it would cost {price} CP, and {mob.officer or mob.name} has {paid} left")
    return shares


def _cost(fight: Fight, mob: Mob, types: tuple[str, ...]) -> int:
    rules, done = fight.rules, fight.actions[mob.name]
    slow = ATTACK in types and fight.has(mob, "Slow-Firing")
    base = rules.traits["Slow-Firing"].amount if slow else rules.command.action
    repeats = max(sum(kind in each for each in done) for kind in types) if done and types else 0
    surcharge = 0 if mob.block else rules.morale.surcharge[mob.morale - 1]
    return max(base, 1) + repeats * rules.command.stacking + surcharge


def _purses(fight: Fight, mob: Mob) -> Purses:
    """The CP left to a mob: first its carrier's, then its officer's or its own."""
    carrier, purses = fight.units.get(mob.carrier or ""), Purses()
    if carrier and not carrier.out:
        purses["carrier", carrier.name] = fight.rank(carrier, "Air Coordination")
    if mob.officer:
        purses["officer", mob.officer] = mob.leadership
    else:
        purses["mob", mob.name] = fight.rules.command.unled_points
    return {purse: max(points - fight.points_spent[purse], 0) for purse, points in purses.items()}
