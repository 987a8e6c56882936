"""Shock, and tests of morale."""

from collections.abc import Generator

from msgspec.structs import replace

from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight

LEVELS = ("Mutinous", "Poor", "Average", "Good", "Heroic")


def level(mob: Mob) -> str:
    return f"{LEVELS[mob.morale - 1]} morale"


def heartened(mob: Mob) -> Mob:
    return replace(mob, morale=min(mob.morale + 1, len(LEVELS)))


def morale_test(fight: Fight, mob: Mob, penalty: int = 0) -> Generator[Event, None, bool]:
    """Only the mob's side sees the roll, which would give away its Leadership."""
    die = fight.rules.morale.die
    leadership = mob.leadership if mob.officer else fight.rules.command.unled_leadership
    faces = fight.roll(mob.name, "morale", 1, die)
    if faces[0] > leadership - penalty and (fight.has(mob, "Stubborn") or mob.under("dug in")):
        faces += fight.roll(mob.name, "morale", 1, die)
    passed, rolled = faces[-1] <= leadership - penalty, ", and Stubborn rerolls ".join(map(str, faces))
    against = f"Leadership {leadership}" + (f" - {penalty} for shock" if penalty else "")
    step = Step("morale", f"1d{die} shows {rolled}, against {against}")
    text = f"{mob.name} {'passes' if passed else 'fails'} a morale test."
    yield fight.happened(text, by=mob, secret=True, working=[step])
    return passed


def steady_or_break(fight: Fight, mob: Mob) -> Events:
    """After a mob has taken shock."""
    excess = mob.shock - fight.rules.morale.gauge
    if not mob.out and excess >= 0 and not (yield from morale_test(fight, mob, excess)):
        shaken = replace(mob, morale=max(mob.morale - 1, 1), shock=excess)
        yield fight.happened(f"{mob.name} is shaken: {level(shaken)}, shock {shaken.shock}.", shaken)
