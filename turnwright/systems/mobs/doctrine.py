"""How mobs with no orders fight. They know only what their side sees, and act through ordinary orders."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from turnwright.battles.events import Point, spot
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.processors.context import Events
from turnwright.systems.mobs.commands import ACTIONS, COMMANDS, MobCommand
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.paths import Ways, speed
from turnwright.systems.mobs.points import ATTACK, MOVE, can_afford
from turnwright.systems.mobs.sight import Lookout
from turnwright.systems.mobs.threats import any_threat, arsenal, striking_distance, wounds
from turnwright.systems.mobs.weapons import effect_on, is_raid, victims

_FIRST_LEG = (0, 8)  # of a search that begins in the very middle
_FREE_SHOTS = ("Raid", "Positron Cannon", "Bolter Cannon")


def follow_doctrine(fight: Fight, names: list[str]) -> Events:
    """The mobs take an action each in turn, another first each round, so that they share their CP."""
    first = (fight.number - 1) % len(names)
    names = names[first:] + names[:first]
    while names:
        acted = []
        for name in names:
            if _may_act(fight, fight[name]) and (yield from _Decision(fight, fight[name]).act()):
                acted.append(name)
        names = acted


def _may_act(fight: Fight, mob: Mob) -> bool:
    able = not mob.out and (can_afford(fight, mob, ()) or any(fight.has(mob, name) for name in _FREE_SHOTS))
    return able and any(each.side != mob.side and not each.out for each in fight.units.values())


class _Decision:
    """What one mob does next."""

    def __init__(self, fight: Fight, mob: Mob) -> None:
        self.fight, self.mob, self.stance, self.rules = fight, mob, fight.stance(mob), fight.rules.doctrine
        self.seen = sorted(Lookout(fight, mob.side).enemies(), key=lambda each: distance(mob.at, each.at))
        self.shots = arsenal(fight, mob)
        self.fresh = not fight.actions[mob.name]

    def act(self) -> Generator[Event, None, bool]:
        """Do the first wish that is legal, and say whether there was one."""
        for wish in self._wishes():
            if isinstance(wish, Event):
                yield wish
                continue
            with suppress(Refusal):
                yield from COMMANDS.carry_out(wish, self.fight)
                return True
        return False

    def _wishes(self) -> Iterator[MobCommand | Event]:
        mob, leaving = self.mob, self.stance == "withdraw" or self._broken()
        if leaving:
            yield from self._leave()
        elif not mob.is_massed and mob.power <= mob.full * self.rules.reorganize:
            yield self._order("reorganize")
        yield from self._attacks()
        if leaving:
            return
        if self.quarry is None and (mob.ordnance == 0 or self._helpless() or self._hunted()):
            yield from self._leave()
        elif self.quarry is None:
            yield from self._search()
        elif self.stance == "attack":
            yield from self._close_in(*self.quarry)
        yield from self._make_ready()

    @cached_property
    def quarry(self) -> tuple[Mob, int] | None:
        """The nearest enemy that it can hurt, and from how far."""
        reaches = ((each, striking_distance(self.fight, self.mob, self.shots, each)) for each in self.seen)
        return next(((enemy, reach) for enemy, reach in reaches if reach is not None), None)

    def _broken(self) -> bool:
        mob = self.mob
        return not mob.block and (mob.morale == 1 or mob.hundredths <= 100 * mob.full * self.rules.broken)

    def _helpless(self) -> bool:
        """Its side cannot hurt what it sees, and is either unarmed or open to more than a raid."""
        fight, side = self.fight, self.mob.side
        if side not in fight.helpless and fight.number > fight.squares(self.rules.patience):
            own = [self.mob, *fight.allies(self.mob)]
            lasting = [enemy for enemy in self.seen if enemy.ordnance is None]
            fight.helpless[side] = not any_threat(fight, own, self.seen) and (
                any_threat(fight, lasting, own)
                or (_any_armed(fight, self.seen) and not _any_armed(fight, own))
            )
        return fight.helpless.get(side, False)

    def _hunted(self) -> bool:
        """Raiders that its side cannot hurt spend no ordnance on it, so it cannot sit them out."""
        fight, mob = self.fight, self.mob
        hunters = [each for each in self.seen if each.ordnance is not None and not is_raid(fight, each, mob)]
        return (
            fight.number > fight.squares(self.rules.patience)
            and any_threat(fight, hunters, [mob])
            and not any_threat(fight, [mob, *fight.allies(mob)], self.seen)
        )

    def _leave(self) -> Iterator[MobCommand]:
        yield self._order("retreat")
        if self.seen and distance(self.mob.at, self.seen[0].at) <= self.fight.rules.field.too_close:
            yield from self._move(_away(self.mob, self.seen[0], speed(self.fight, self.mob)))

    def _attacks(self) -> Iterator[MobCommand]:
        fight, mob, paid = self.fight, self.mob, can_afford(self.fight, self.mob, (ATTACK,))
        if not mob.under("reloading"):
            for name, weapon in self.shots:
                if paid or ACTIONS[name].free:
                    targets = (
                        enemy
                        for enemy in self._best_first()
                        if wounds(fight, mob, weapon, enemy, distance(mob.at, enemy.at))
                        if all(each.side != mob.side for each in victims(fight, mob, weapon, enemy))
                    )
                    if target := next(targets, None):
                        yield self._order(name, target=target, weapon=weapon.name)

    def _best_first(self) -> list[Mob]:
        """The armed before the unarmed, then those that its weapons suit, and then the nearest."""
        if self.mob.targets is None:
            return self.seen
        return sorted(
            self.seen, key=lambda each: (each.targets == {}, -effect_on(self.fight, self.mob, each))
        )

    def _close_in(self, enemy: Mob, reach: int) -> Iterator[MobCommand]:
        away, least = distance(self.mob.at, enemy.at), min(shot.weapon.least_range for shot in self.shots)
        if away < least:
            yield from self._move(_away(self.mob, enemy, least - away))
        elif away > reach:
            yield from self._move(enemy.at, reach)

    def _search(self) -> Iterator[MobCommand | Event]:
        """Cross the middle of the field, and then cross it again and again, each time wider and turned."""
        fight, mob = self.fight, self.mob
        if self.fresh and fight.has(mob, "Advanced Radar"):
            yield self._order("Advanced Radar")
        all_is_seen = self.seen and fight.ground.scale == "operational"
        if self.stance != "attack" or all_is_seen or not self.shots or mob.is_immobile:
            return
        goal = next((each.point for each in mob.under("searching")), None)
        if goal:
            yield from self._move(goal)
        if can_afford(fight, mob, (MOVE,)):
            goal = _next_leg(goal or mob.at, fight.middle, turned=goal is not None)
            searching = mob.plus(Condition("searching", point=goal, hidden=True))
            yield fight.happened(f"{mob.name} searches toward {spot(goal)}.", searching, secret=True)
            yield from self._move(goal)

    def _make_ready(self) -> Iterator[MobCommand]:
        """What is worth doing with CP that has no better use."""
        fight, mob = self.fight, self.mob
        if self.stance == "hold" and fight.has(mob, "Trench Warfare"):
            yield self._order("Trench Warfare")
        if self.fresh and (mob.shock or mob.morale < fight.rules.morale.start):
            yield self._order("rest")
        if self.fresh and fight.has(mob, "Automatic Response"):
            yield self._order("Automatic Response")

    def _move(self, goal: Point, within: int = 0) -> Iterator[MobCommand]:
        fight, mob = self.fight, self.mob
        if can_afford(fight, mob, (MOVE,)) and (
            path := Ways(fight, mob, speed(fight, mob)).toward(goal, within)
        ):
            yield self._order("move", point=path[-1])

    def _order(self, name: str, **arguments: Any) -> MobCommand:
        return ACTIONS[name].order(unit=self.mob.name, **arguments)


def _any_armed(fight: Fight, mobs: list[Mob]) -> bool:
    return any(arsenal(fight, mob) for mob in mobs)


def _next_leg(start: Point, middle: Point, turned: bool) -> Point:
    """The square across the middle from the start: straight across, or a little aside and further."""
    x, y = (middle[0] - start[0], middle[1] - start[1]) if start != middle else _FIRST_LEG
    return (middle[0] + x - y // 2, middle[1] + y + x // 2) if turned else (middle[0] + x, middle[1] + y)


def _away(mob: Mob, enemy: Mob, squares: int) -> Point:
    dx, dy = ((own > other) - (own < other) for own, other in zip(mob.at, enemy.at, strict=True))
    return mob.at[0] + (dx or not dy) * squares, mob.at[1] + dy * squares
