"""What a persona can be ordered to do."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from turnwright.battles.arguments import BATTLE_ARGUMENTS
from turnwright.battles.combat import Command, Round
from turnwright.battles.engine import command_book
from turnwright.battles.events import Point, spot
from turnwright.battles.geometry import hexes_apart
from turnwright.common import names
from turnwright.common.numbers import read_amount
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal, require
from turnwright.common.wording import counted, listed
from turnwright.events.base import Step
from turnwright.orders.arguments import ArgumentType
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.attack_types.attacks import Attack
from turnwright.systems.attack_types.persona import Persona, Weapon

Fray = Round[Persona]

_SHARE = regex(r"(\d{1,3}) (?:rolls? )?(?:at|on) (.+)", re.IGNORECASE)
_BETWEEN_SHARES = regex(r"(?:,? and |, ?)(?=\d{1,3} (?:rolls? )?(?:at|on) )", re.IGNORECASE)


class Move(Command):
    forms = ("move [to] {point}",)
    point: Point


class Retreat(Command):
    forms = ("retreat",)


class Strike(Command):
    forms = ("attack {aim} [with {weapon}]",)
    aim: Persona | Point
    weapon: Weapon | None = None


class Spread(Command):
    forms = ("spread {shares} [with {weapon}]",)
    shares: dict[str, int]  # rolls, by target
    weapon: Weapon | None = None


def hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


def _move(order: Move, round: Fray) -> Outcome:
    unit, goal = round[order.unit], spot(order.point)
    away, pace = hexes_apart(unit.at, order.point), unit.pace(round.rules)
    require(away, f"{unit.name} is already at {goal}")
    require(away <= pace, f"{goal} is {hexes(away)} away, and {unit.name} moves {pace}")
    for other in round.standing():
        require(other.at != order.point, f"{other.name} stands at {goal}")
    round.once(unit, "moved")
    yield round.happened(f"{unit.name} moves to {goal}.", replace(unit, at=order.point))
    return Receipt(hexes(away))


def _retreat(order: Retreat, round: Fray) -> Outcome:
    unit = round[order.unit]
    for enemy in round.enemies(unit):
        clear = hexes_apart(unit.at, enemy.at) > round.rules.movement.engaged
        require(clear, f"{unit.name} is too close to {enemy.name} to retreat")
    round.once(unit, "moved")
    yield round.happened(f"{unit.name} retreats from the battle.", replace(unit, out="retreated"))
    return Receipt()


def _strike(order: Strike, round: Fray) -> Outcome:
    unit, aim = round[order.unit], order.aim
    weapon = _ready(unit, order.weapon, round)
    if weapon.type != "AOE":
        if not isinstance(aim, Persona):
            raise Refusal(f"only an area attack aims at a hex, and this is of type {weapon.type}")
        return (yield from _fire(unit, weapon, {aim.name: weapon.rolls(round.rules)}, round))
    point = aim.at if isinstance(aim, Persona) else aim
    _check_range(unit, weapon, spot(point), point)
    round.once(unit, "attacked")
    if not round.blind:
        yield from Attack(round, unit.name, weapon).on_hex(point)
    yield from _use_ammo(unit, weapon, round)
    return Receipt(_prospect(weapon, 1, round.rules.area.ar, round), pending=round.blind)


def _spread(order: Spread, round: Fray) -> Outcome:
    unit = round[order.unit]
    require(unit.can_spread, "only a mercenary with the flotto skill can spread its rolls")
    weapon = _ready(unit, order.weapon, round)
    rolls, shared = weapon.rolls(round.rules), sum(order.shares.values())
    require(weapon.type in round.rules.flotto.types, f"the rolls of type {weapon.type} cannot be spread")
    require(shared == rolls, f"this shares out {counted(shared, 'roll')}, and the weapon makes {rolls}")
    return (yield from _fire(unit, weapon, order.shares, round))


def _fire(unit: Persona, weapon: Weapon, shares: Mapping[str, int], round: Fray) -> Outcome:
    for name in shares:
        _check_range(unit, weapon, name, round[name].at)
    round.once(unit, "attacked")
    if not round.blind:
        for name, rolls in shares.items():
            yield from Attack(round, unit.name, weapon).on_persona(round[name], rolls)
    yield from _use_ammo(unit, weapon, round)
    prospects = (_prospect(weapon, rolls, round[name].ar, round) for name, rolls in shares.items())
    return Receipt(listed(prospects), pending=round.blind)


def _ready(unit: Persona, chosen: Weapon | None, round: Fray) -> Weapon:
    """The weapon that was named, or else the first."""
    require(unit.weapons, f"{unit.name} has no weapon")
    weapon = chosen or unit.weapons[0]
    if not weapon.rolls(round.rules):
        burst = f", and a burst takes {round.rules.burst.ammo}" if weapon.type == "F" else ""
        raise Refusal(f"{unit.name} has {counted(weapon.ammo or 0, 'round')} for its {weapon.name}{burst}")
    return weapon


def _check_range(unit: Persona, weapon: Weapon, target: str, at: Point) -> None:
    away = hexes_apart(unit.at, at)
    limit = "type A needs it adjacent" if weapon.type == "A" else f"the {weapon.name} reaches {weapon.range}"
    require(weapon.reaches(away), f"{target} is {hexes(away)} away, and {limit}")


def _use_ammo(unit: Persona, weapon: Weapon, round: Fray) -> Events:
    if weapon.ammo is not None:
        used = weapon.ammo_used(round.rules)
        yield round.happened(
            f"{unit.name} has {counted(weapon.ammo - used, 'round')} left for its {weapon.name}.",
            round[unit.name].loaded(weapon, weapon.ammo - used),
            secret=True,
            working=[Step("burst" if weapon.type == "F" else "semi_auto", f"{weapon.ammo} - {used}")],
        )


def _prospect(weapon: Weapon, rolls: int, ar: int, round: Fray) -> str:
    return f"{counted(rolls, 'roll')} at {weapon.chance(ar, round.rules):.1%} against AR {ar}"


def weapon_of(unit: Persona, text: str) -> Weapon:
    by_name = {each.name: each for each in unit.weapons}
    return by_name[names.choose(text, by_name, "weapon called")]


def _shares(text: str, round: Fray, found: Mapping[str, Any]) -> dict[str, int]:
    shares: Counter[str] = Counter()
    for part in _BETWEEN_SHARES.split(text):
        if not (share := _SHARE.fullmatch(part)):
            raise Refusal("give each target its rolls, as in `spread 3 at ENEMY and 2 at ENEMY`")
        enemy: Any = BATTLE_ARGUMENTS["enemy"].read(share[2], round, found)
        shares[enemy.name] += read_amount(share[1])
    return dict(shares)


COMMANDS = command_book(
    _move,
    _retreat,
    _strike,
    _spread,
    weapon=ArgumentType(
        lambda text, round, found: weapon_of(round[found["unit"]], text),
        show=lambda each: each.name,
        choices=lambda round, found: (each.name for each in round[found["unit"]].weapons),
    ),
    shares=ArgumentType(
        _shares, r"[^:]+", show=lambda shares: listed(f"{n} at {name}" for name, n in shares.items())
    ),
)
