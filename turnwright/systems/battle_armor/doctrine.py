"""What a side does when it sends no orders. It plans each phase as that begins.

A plan may hold alternatives, the better first: once one is carried out, the rules refuse the rest.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from turnwright.battles.combat import Command
from turnwright.battles.events import Point
from turnwright.battles.geometry import away_from, straight_line, toward
from turnwright.common.problems import Refusal
from turnwright.common.stances import Stance
from turnwright.systems.battle_armor import commands, to_hit
from turnwright.systems.battle_armor.anatomy import ARMS
from turnwright.systems.battle_armor.facing import heading
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import Gait, arms_of, speed
from turnwright.systems.battle_armor.shooting import aim
from turnwright.systems.battle_armor.to_hit import Need
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

T = TypeVar("T", bound=Fighter)


def moves(fight: Fight, unit: Fighter, stance: Stance) -> Iterator[Command]:
    enemy = min(_targets(fight, unit), key=lambda each: straight_line(unit.at, each.at), default=None)
    if isinstance(unit, Mech) and unit.prone:
        yield commands.Stand(unit=unit.name)
    if isinstance(unit, Mech) and fight.swarmers(unit.name):
        yield from _shake_off(fight, unit, enemy)
    elif stance == "withdraw":
        yield from (commands.LetGo(unit=unit.name), commands.Retreat(unit=unit.name))
        if enemy:
            gait = max(commands.TRAVEL, key=partial(speed, fight.rules, unit))
            yield commands.TRAVEL[gait](unit=unit.name, point=_away(fight, unit, enemy.at, gait))
    elif enemy:
        if stance == "attack":
            yield _close(fight, unit, enemy)
        if isinstance(unit, Mech) and unit.facing not in (None, ahead := heading(unit.at, enemy.at)):
            yield commands.Face(unit=unit.name, facing=ahead)


def shots(fight: Fight, unit: Fighter, stance: Stance) -> Iterator[Command]:
    worth, targets = fight.rules.doctrine.worth_trying, _targets(fight, unit)
    if isinstance(unit, Squad):
        near = [each for each in targets if isinstance(each, Mech) and fight.in_contact(unit.at, each.at)]
        if stance != "withdraw" and (mech := _easiest(near, partial(to_hit.swarm, fight, unit), worth)):
            yield commands.Swarm(unit=unit.name, target=mech)
        if mech := _easiest(near, partial(to_hit.leg_attack, fight, unit), worth):
            yield commands.LegAttack(unit=unit.name, target=mech)
    clear = [each for each in targets if not _bears_friends(fight, unit, each)]
    for weapon in arms_of(fight.rules, unit):
        most = worth if isinstance(unit, Squad) and weapon != unit.weapon else to_hit.HIGHEST
        if target := _easiest(clear, partial(_shot, fight, unit, weapon), most):
            yield commands.Fire(unit=unit.name, target=target, weapons=(weapon,))


def blows(fight: Fight, unit: Fighter, stance: Stance) -> Iterator[Command]:
    if isinstance(unit, Squad):
        return
    if fight.swarmers(unit.name):
        yield commands.Scrape(unit=unit.name, arms=ARMS)
    for target in _targets(fight, unit):
        if fight.in_contact(unit.at, target.at):
            yield commands.Kick(unit=unit.name, target=target)
            yield commands.Punch(unit=unit.name, target=target, arms=ARMS)


def _targets(fight: Fight, unit: Fighter) -> list[Fighter]:
    return [each for each in fight.enemies(unit) if isinstance(each, Mech) or not each.swarming]


def _bears_friends(fight: Fight, unit: Fighter, target: Fighter) -> bool:
    squad = fight.swarmers(target.name)
    return squad is not None and squad.side == unit.side


def _easiest(targets: Iterable[T], need: Callable[[T], Need], most: int) -> T | None:
    numbered = []
    for target in targets:
        with suppress(Refusal):
            numbered.append((need(target).number, target))
    number, easiest = min(numbered, key=lambda pair: pair[0], default=(0, None))
    return easiest if number <= most else None


def _shot(fight: Fight, unit: Fighter, weapon: str, target: Fighter) -> Need:
    return aim(fight, unit, weapon, target).need


def _close(fight: Fight, unit: Fighter, enemy: Fighter) -> Command:
    weapons = [fight.rules.weapons[name] for name in arms_of(fight.rules, unit)]
    if isinstance(unit, Squad) or not weapons:
        return commands.Move(unit=unit.name, other=enemy.name)
    heaviest, hexes = (
        max(weapons, key=lambda each: each.damage * each.missiles),
        fight.hexes(unit.at, enemy.at),
    )
    if hexes <= heaviest.minimum or (isinstance(enemy, Squad) and fight.in_contact(unit.at, enemy.at)):
        facing = unit.facing and heading(unit.at, enemy.at)
        return commands.Walk(unit=unit.name, point=_away(fight, unit, enemy.at, "walk"), facing=facing)
    out_of_reach = hexes > heaviest.range[-1] + speed(fight.rules, unit, "walk")
    gait: Gait = "run" if out_of_reach and speed(fight.rules, unit, "run") else "walk"
    inches = min(hexes - heaviest.range[0], _pace(fight, unit, gait)) * fight.rules.field.hex
    return commands.TRAVEL[gait](unit=unit.name, point=toward(unit.at, enemy.at, inches, straight_line))


def _shake_off(fight: Fight, mech: Mech, enemy: Fighter | None) -> Iterator[Command]:
    if speed(fight.rules, mech, "jump") and not mech.prone:
        yield commands.Jump(unit=mech.name, point=_away(fight, mech, (enemy or mech).at, "jump"))
    elif to_hit.drop(fight, mech).number <= to_hit.HIGHEST:
        yield commands.Drop(unit=mech.name)


def _away(fight: Fight, unit: Fighter, threat: Point, gait: Gait) -> Point:
    return away_from(unit.at, threat, _pace(fight, unit, gait) * fight.rules.field.hex, straight_line)


def _pace(fight: Fight, unit: Fighter, gait: Gait) -> int:
    """Its speed, less what it is about to spend on standing up."""
    rising = fight.rules.movement.stand if isinstance(unit, Mech) and unit.prone else 0
    return max(speed(fight.rules, unit, gait) - rising, 0)
