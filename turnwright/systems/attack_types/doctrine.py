"""How a persona with no orders fights. It acts through ordinary orders."""

from collections.abc import Iterator
from typing import NamedTuple

from turnwright.battles.events import Point
from turnwright.battles.geometry import HEX_DIRECTIONS, away_from, hexes_apart, toward
from turnwright.battles.orders import first_legal
from turnwright.processors.context import Events
from turnwright.systems.attack_types.orders import Fray, Move, Retreat, Strike
from turnwright.systems.attack_types.persona import Persona, Weapon, read_damage
from turnwright.systems.attack_types.rulebook import Rules


class _Option(NamedTuple):
    weapon: Weapon
    enemy: Persona


def follow_doctrine(round: Fray, unit: Persona) -> Events:
    stance, options = round.stance(unit), _options(round, unit)
    if stance == "withdraw" and (yield from first_legal([Retreat(unit=unit.name)], round)):
        return
    attacked = yield from first_legal(_strikes(round, unit, options), round)
    if round[unit.name].out or not round.enemies(unit):
        return
    if stance == "withdraw":
        threat = min(round.enemies(unit), key=lambda each: hexes_apart(unit.at, each.at))
        goal = away_from(unit.at, threat.at, unit.pace(round.rules), hexes_apart)
        yield from first_legal(_moves(unit, goal, goal), round)
    elif stance == "attack" and options and not attacked:
        yield from first_legal(_approaches(round, unit, options), round)
        yield from first_legal(_strikes(round, round[unit.name], options), round)


def _options(round: Fray, unit: Persona) -> list[_Option]:
    """The attacks that could do harm from near enough, the best first."""

    def worth(option: _Option) -> tuple[float, int]:
        share = _expected(option.weapon, option.enemy, round.rules) / option.enemy.hp
        return min(share, 1), -hexes_apart(unit.at, option.enemy.at)

    options = {
        _Option(weapon, enemy): worth(_Option(weapon, enemy))
        for weapon in unit.weapons
        for enemy in round.enemies(unit)
    }
    return sorted((each for each in options if options[each][0]), key=options.__getitem__, reverse=True)


def _expected(weapon: Weapon, enemy: Persona, rules: Rules) -> float:
    """Roughly, and 0 only if it can do no harm."""
    dice, burst = read_damage(weapon.damage), rules.burst
    most = max(dice.number * dice.sides + dice.bonus, 0)
    damage = (max(dice.number + dice.bonus, 0) + most) / 2
    if weapon.type == "F":
        damage *= sum(range(burst.die - burst.less + 1)) / burst.die
    return (
        weapon.rolls(rules)
        * weapon.chance(rules.area.ar if weapon.type == "AOE" else enemy.ar, rules)
        * damage
    )


def _strikes(round: Fray, unit: Persona, options: list[_Option]) -> Iterator[Strike]:
    for weapon, enemy in options:
        if weapon.reaches(hexes_apart(unit.at, enemy.at)) and _spares(
            [unit, *round.allies(unit)], weapon, enemy
        ):
            yield Strike(unit=unit.name, aim=enemy, weapon=weapon)


def _spares(own: list[Persona], weapon: Weapon, enemy: Persona) -> bool:
    return weapon.type != "AOE" or all(hexes_apart(each.at, enemy.at) > weapon.radius for each in own)


def _approaches(round: Fray, unit: Persona, options: list[_Option]) -> Iterator[Move]:
    """Toward the enemy that is soonest in range."""
    gaps = [
        (hexes_apart(unit.at, enemy.at) - weapon.range, enemy)
        for weapon, enemy in options
        if weapon.range and not weapon.reaches(hexes_apart(unit.at, enemy.at))
    ]
    for gap, enemy in sorted(gaps, key=lambda pair: pair[0]):
        step = toward(unit.at, enemy.at, min(gap, unit.pace(round.rules)), hexes_apart)
        yield from _moves(unit, step, enemy.at)


def _moves(unit: Persona, step: Point, goal: Point) -> Iterator[Move]:
    """To a hex or, should that be taken, to one beside it that gains ground."""
    beside = sorted(
        ((step[0] + q, step[1] + r) for q, r in HEX_DIRECTIONS), key=lambda at: hexes_apart(at, goal)
    )
    for point in (step, *beside):
        if hexes_apart(point, goal) < hexes_apart(unit.at, goal):
            yield Move(unit=unit.name, point=point)
