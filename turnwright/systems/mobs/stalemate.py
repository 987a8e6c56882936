"""Telling when a battle that doctrine plays has nothing more to bring."""

from collections import Counter

from turnwright.battles.combat import Orders
from turnwright.battles.events import Point
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.threats import any_threat

_OUT_OF_REACH = "no side can get at another"
_TOO_WEAK = "the bombardment is too weak to decide it"


def why_stalemate(fight: Fight, orders: Orders, before: list[Mob]) -> str | None:
    """As a round ends, given the mobs that stood as it began. A side that sends orders may have a plan."""
    if orders or any(map(_is_waiting, before)):
        return None
    standing = fight.standing()
    is_still = fight.number >= fight.rules.doctrine.stalemate and _places(before) == _places(standing)
    if fight.sides_that_fired:
        return _TOO_WEAK if is_still and _is_weak_bombardment(fight, before, standing) else None
    if is_still or not any(any_threat(fight, [mob], fight.enemies(mob)) for mob in standing):
        return _OUT_OF_REACH
    return None


def _is_waiting(mob: Mob) -> bool:
    """For a weapon to be ready, or to be let go."""
    return any(
        each.name == "pinned" or (each.until is not None and each.turn is None) for each in mob.conditions
    )


def _is_weak_bombardment(fight: Fight, before: list[Mob], after: list[Mob]) -> bool:
    """Whether the round's fire went unanswered, and would take too long to destroy any side.

    Only massed mobs lose power steadily enough to tell from one round. A raid ends with its ordnance.
    """
    if not all(mob.is_massed and mob.ordnance == fight[mob.name].ordnance for mob in before):
        return False
    left = _power_by_side(after)
    losses = _power_by_side(before) - left
    return bool(losses) and all(
        side not in fight.sides_that_fired and lost * fight.rules.doctrine.bombardment < left[side]
        for side, lost in losses.items()
    )


def _places(mobs: list[Mob]) -> dict[str, Point]:
    return {mob.name: mob.at for mob in mobs}


def _power_by_side(mobs: list[Mob]) -> Counter[str]:
    power: Counter[str] = Counter()
    for mob in mobs:
        power[mob.side] += mob.hundredths
    return power
