"""Telling when a battle that doctrine plays has nothing more to bring."""

from turnwright.battles.combat import Orders
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.threats import any_threat


def is_stalemate(fight: Fight, orders: Orders, before: list[Mob]) -> bool:
    """As a round ends, given the mobs that stood as it began. A side that sends orders may have a plan."""
    if orders or fight.has_fired or any(map(_is_waiting, before)):
        return False
    standing = fight.standing()
    is_still = [(mob.name, mob.at) for mob in before] == [(mob.name, mob.at) for mob in standing]
    if is_still and fight.number >= fight.rules.doctrine.stalemate:
        return True
    return not any(any_threat(fight, [mob], fight.enemies(mob)) for mob in standing)


def _is_waiting(mob: Mob) -> bool:
    """For a weapon to be ready, or to be let go."""
    return any(
        each.name == "pinned" or (each.until is not None and each.turn is None) for each in mob.conditions
    )
