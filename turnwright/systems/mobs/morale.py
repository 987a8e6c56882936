"""Shock, and tests of morale."""

from msgspec.structs import replace

from turnwright.events.base import Step
from turnwright.processors.table import Events
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight

LEVELS = ("Mutinous", "Poor", "Average", "Good", "Heroic")


def level(mob: Mob) -> str:
    return f"{LEVELS[mob.morale - 1]} morale"


def test_morale(fight: Fight, mob: Mob, penalty: int = 0) -> tuple[bool, Step]:
    die, leadership = (
        fight.rules.morale.die,
        mob.leadership if mob.officer else fight.rules.command.unled_leadership,
    )
    faces = list(fight.roll(mob.name, "morale", 1, die))
    if faces[0] > leadership - penalty and (fight.has(mob, "Stubborn") or mob.under("dug in")):
        faces += fight.roll(mob.name, "morale", 1, die)
    rolled = ", and Stubborn rerolls ".join(map(str, faces))
    against = f"Leadership {leadership}" + f" - {penalty} for shock" * bool(penalty)
    return faces[-1] <= leadership - penalty, Step("morale", f"1d{die} shows {rolled}, against {against}")


def test_if_shaken(fight: Fight, name: str) -> Events:
    """After a mob has taken shock."""
    mob, gauge = fight[name], fight.rules.morale.gauge
    if mob.out or mob.shock < gauge:
        return
    passed, step = test_morale(fight, mob, mob.shock - gauge)
    if passed:
        yield fight.happened(f"{mob.name} passes a morale test.", by=mob, working=[step])
    else:
        shaken = replace(mob, morale=max(mob.morale - 1, 1), shock=mob.shock - gauge)
        yield fight.happened(
            f"{mob.name} fails a morale test: {level(shaken)}, shock {shaken.shock}.", shaken, working=[step]
        )
