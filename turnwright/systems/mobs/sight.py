"""What a side can see."""

from collections.abc import Iterator

from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance


def in_sight(fight: Fight, side: str) -> Iterator[str]:
    watchers = [mob for mob in fight.standing() if mob.side == side]
    return (mob.name for mob in fight.standing() if mob.side != side and _seen(fight, mob, side, watchers))


def can_see(fight: Fight, watcher: Mob, other: Mob) -> bool:
    """A side shares what its mobs see."""
    return _seen(fight, other, watcher.side, [watcher, *fight.allies(watcher)])


def _seen(fight: Fight, mob: Mob, side: str, watchers: list[Mob]) -> bool:
    if fight.blind or fight.rules.books.open:  # a rehearsal has on its field only what its side can see
        return True
    if any(each.side == side for each in mob.under("tracked")):
        return True
    if mob.under("hiding"):
        watchers = [each for each in watchers if each.block and each.block.ats]
    elif any(each.under("sweeping with radar") for each in watchers):
        return True
    return any(_spots(fight, watcher, mob) for watcher in watchers)


def _spots(fight: Fight, watcher: Mob, mob: Mob) -> bool:
    vision = watcher.block.vision if watcher.block else fight.rules.types[watcher.type].vision
    operational = fight.ground.scale == "operational"
    if not fight.has(mob, "Submarine"):
        return operational or distance(watcher.at, mob.at) <= vision
    senses = fight.has(watcher, "ASW") or bool(watcher.block and watcher.block.ats)
    sonar = vision * (fight.rules.sight.operational_sonar if operational else 1) * senses
    return distance(watcher.at, mob.at) <= max(sonar, fight.squares(fight.rules.sight.submarines))
