"""A battle of squads and 'Mechs in memory, laid out in a line for each unit."""

from tests.battles.support import Battle, file_of, units_and_keys
from turnwright.systems.battle_armor import SYSTEM

PUBLISHED = list(SYSTEM.editions["battle-armor-published"].items())
HIT, MISS = (6, 6), (1, 1)


def two(*totals):
    """Faces of 2d6 that make each of these totals."""
    return tuple(face for total in totals for face in (total // 2, total - total // 2))


def squad(x=2, y=0, **more):
    """Red, with small lasers, and in base contact with a `mech()`."""
    return {"side": "red", "type": "squad", "at": [x, y]} | more


def mech(x=0, y=0, **more):
    """Blue, and of 100 tons: 31, 21, 17 and 21 of structure in its centre, sides, arms and legs."""
    return {"side": "blue", "type": "mech", "tons": 100, "at": [x, y]} | more


def table(settings=(), **given):
    units, rest = units_and_keys(given)
    return Battle(file_of(units, system="battle-armor", **rest), settings)


def swarmed(settings=(), **more):
    return table(settings, S=squad(swarming="M"), M=mech(**more))


def criticals(unit):
    return [str(part) for part in unit.criticals]
