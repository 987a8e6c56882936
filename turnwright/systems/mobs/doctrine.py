"""How a mob with no orders fights. It knows only what its side can see, and acts through ordinary orders."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from turnwright.battles.events import Point, Stance
from turnwright.common.problems import Refusal
from turnwright.processors.table import Events
from turnwright.systems.mobs.actions import is_safe
from turnwright.systems.mobs.attack import main_weapon, victims, why_barred
from turnwright.systems.mobs.commands import ACTIONS, ATTACK, COMMANDS, MOVE, MobCommand, can_afford
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.paths import Ways, speed
from turnwright.systems.mobs.sight import in_sight
from turnwright.systems.mobs.tactics.parts import weapon_of

_FREE_SHOTS = ("Raid", "Positron Cannon", "Bolter Cannon")
_SPECIAL_SHOTS = (
    "Positron Concentration",
    "Positron Torpedoes",
    "Anti-Submarine Charges",
    "Cruise Missile",
    "Guided Missiles",
    "Carpet Bombing",
    "Incendiary Busters",
    "Air-to-Ground Loadout",
    "Anti-Armor",
)
_COMPASS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def follow_doctrine(fight: Fight, names: list[str], stance: Stance) -> Events:
    """The mobs take an action each in turn, so that they share their officer's CP, until none can."""
    while names:
        acted = []
        for name in names:
            for order in () if fight[name].out else _wishes(fight, fight[name], stance):
                with suppress(Refusal):
                    yield from COMMANDS.carry_out(order, fight)
                    acted.append(name)
                    break
        names = acted


def _wishes(fight: Fight, mob: Mob, stance: Stance) -> Iterator[MobCommand]:
    """What the mob would do next, best first. The first that is legal is done."""
    seen = sorted(
        (fight[name] for name in in_sight(fight, mob.side)), key=lambda each: distance(mob.at, each.at)
    )
    prey = [each for each in seen if _can_hurt(fight, mob, each)]
    leaving = stance == "withdraw" or _is_beaten(fight, mob, seen)
    if leaving:
        yield _order("retreat", mob)
        if seen and not is_safe(fight, mob):
            yield from _move(fight, mob, _away(mob, seen[0], speed(fight, mob)), 0)
    elif mob.power <= mob.full * fight.rules.doctrine.reorganize:
        yield _order("reorganize", mob)
    yield from _shots(fight, mob, prey)
    if not leaving:
        yield from _advance(fight, mob, prey, seen) if stance == "attack" else ()
        yield from _make_ready(fight, mob)


def _is_beaten(fight: Fight, mob: Mob, seen: list[Mob]) -> bool:
    if not mob.block and (mob.morale == 1 or mob.power <= mob.full * fight.rules.doctrine.broken):
        return True
    return bool(seen) and not any(
        _can_hurt(fight, each, enemy) for each in (mob, *fight.allies(mob)) for enemy in seen
    )


def _can_hurt(fight: Fight, mob: Mob, enemy: Mob) -> bool:
    if not (mob.block.attacks if mob.block else fight.profile(mob).row[1]) or why_barred(fight, mob, enemy):
        return False
    shielded = enemy.block and enemy.block.ats and not mob.block
    return not shielded or any(name.startswith("Positron") for name in fight.profile(mob).has)


def _shots(fight: Fight, mob: Mob, prey: list[Mob]) -> Iterator[MobCommand]:
    paid = can_afford(fight, mob, ATTACK)
    for name in (*(_SPECIAL_SHOTS * paid), *["attack"] * paid, *_FREE_SHOTS) if prey else ():
        if ACTIONS[name].is_open_to(fight, mob) and ACTIONS[name].uses_left(fight, mob) != 0:
            for arm in mob.block.attacks if mob.block else [None]:
                weapon = main_weapon(fight, mob, arm) if name == "attack" else weapon_of(fight, mob, name)
                for enemy in prey:
                    wasted = (
                        enemy.block
                        and enemy.block.ats
                        and not (mob.block or weapon.positron or name.startswith("Positron"))
                    )
                    if not wasted and distance(mob.at, enemy.at) <= weapon.range:
                        if all(each.side != mob.side for each in victims(fight, mob, weapon, enemy)):
                            yield _order(name, mob, target=enemy, weapon=arm)


def _advance(fight: Fight, mob: Mob, prey: list[Mob], seen: list[Mob]) -> Iterator[MobCommand]:
    if prey:
        weapon, away = main_weapon(fight, mob), distance(mob.at, prey[0].at)
        if away < weapon.least_range:
            yield from _move(fight, mob, _away(mob, prey[0], weapon.least_range - away), 0)
        elif away > weapon.range:
            yield from _move(fight, mob, prey[0].at, weapon.range)
    elif not seen and not fight.actions[mob.name]:
        yield from _move(fight, mob, _search_point(fight, mob), 0)


def _search_point(fight: Fight, mob: Mob) -> Point:
    """With no enemy in sight, mobs make for the middle of the field and then circle it, ever wider."""
    (x, y), (dx, dy) = fight.ground.middle, _COMPASS[fight.number % len(_COMPASS)]
    radius = min(fight.number // len(_COMPASS), 3) * fight.squares(fight.rules.sight.submarines)
    return x + dx * radius, y + dy * radius


def _make_ready(fight: Fight, mob: Mob) -> Iterator[MobCommand]:
    """What is worth doing with CP that has no better use, once a round."""
    if not fight.actions[mob.name]:
        if mob.shock or mob.morale < fight.rules.morale.start:
            yield _order("rest", mob)
        for name in ("Trench Warfare", "Automatic Response", "Advanced Radar"):
            if fight.has(mob, name):
                yield _order(name, mob)


def _move(fight: Fight, mob: Mob, goal: Point, within: int) -> Iterator[MobCommand]:
    if can_afford(fight, mob, MOVE) and (path := Ways(fight, mob, speed(fight, mob)).toward(goal, within)):
        yield _order("move", mob, point=path[-1])


def _away(mob: Mob, enemy: Mob, squares: int) -> Point:
    dx, dy = ((own > other) - (own < other) for own, other in zip(mob.at, enemy.at, strict=True))
    return mob.at[0] + (dx or not dy) * squares, mob.at[1] + dy * squares


def _order(name: str, mob: Mob, **blanks: Any) -> MobCommand:
    return ACTIONS[name].order(unit=mob.name, **blanks)
