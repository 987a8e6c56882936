"""What a unit can be ordered to do, and how the arguments of those orders are read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from turnwright.battles.arguments import BATTLE_ARGUMENTS
from turnwright.battles.combat import Command
from turnwright.battles.engine import CommandHandlers, Commands
from turnwright.battles.events import Point
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.arguments import ArgumentType
from turnwright.systems.battle_armor.anatomy import ARMS, LOCATIONS, Location
from turnwright.systems.battle_armor.facing import COMPASS, read_facing
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import Gait, arms_of
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

HANDLERS = CommandHandlers()

_FACING = " [facing {facing:direction}]"
_TO_POINT = " [to] {point}" + _FACING
_TOWARD = " [toward|towards|to|at] {other}" + _FACING


class LetGo(Command):
    forms = ("let go",)


class Stand(Command):
    forms = ("stand up",)


class Travel(Command, kw_only=True):
    """To a point, or toward another unit."""

    point: Point | None = None
    other: str | None = None
    facing: str | None = None


class Walk(Travel):
    forms = ("walk" + _TO_POINT, "walk" + _TOWARD)


class Run(Travel):
    forms = ("run" + _TO_POINT, "run" + _TOWARD)


class Jump(Travel):
    forms = ("jump" + _TO_POINT, "jump" + _TOWARD)


class Move(Travel):
    forms = ("move" + _TO_POINT, "move" + _TOWARD)


TRAVEL: dict[Gait, type[Travel]] = {"walk": Walk, "run": Run, "jump": Jump}


class Retreat(Command):
    forms = ("retreat",)


class Drop(Command):
    forms = ("drop|go|fall prone",)


class Face(Command):
    forms = ("face|turn {facing:direction}",)
    facing: str


class Fire(Command):
    forms = ("fire|shoot [{weapons}] at|on {target:enemy}", "attack|shoot {target:enemy} [with {weapons}]")
    target: Fighter
    weapons: tuple[str, ...] = ()  # with none, all that can


class LegAttack(Command):
    forms = ("leg attack {target:enemy}", "leg attack on {target:enemy}", "leg-attack {target:enemy}")
    target: Fighter


class Swarm(Command):
    forms = ("swarm {target:enemy}", "swarm attack [on] {target:enemy}")
    target: Fighter


class Punch(Command):
    forms = ("punch {target:enemy} [with {arms}]",)
    target: Fighter
    arms: tuple[Location, ...] = ()  # with none, its best


class Kick(Command):
    forms = ("kick {target:enemy}",)
    target: Fighter


class Scrape(Command):
    forms = ("scrape|brush|push [off] [with {arms}]",)
    arms: tuple[Location, ...] = ()


def as_mech(unit: Fighter, deed: str) -> Mech:
    if not isinstance(unit, Mech):
        raise Refusal(f"{unit.name} is a squad, and only a 'Mech can {deed}")
    return unit


def check_not_swarming(unit: Fighter) -> None:
    if isinstance(unit, Squad) and unit.swarming:
        raise Refusal(f"{unit.name} is swarming {unit.swarming}, and needs no orders unless to `let go`")


def target_of(fight: Fight, enemy: Fighter) -> Fighter:
    """An enemy as the phase found it, if it can be attacked."""
    target = fight.outset[enemy.name]
    if isinstance(target, Squad) and target.swarming:
        raise Refusal(f"{target.name} is swarming {target.swarming}, and only shots at that can strike it")
    return target


def unfired(fight: Fight, name: str) -> Counter[str]:
    return Counter(arms_of(fight.rules, fight.outset[name])) - fight.fired[name]


def tallied(items: Iterable[str]) -> list[str]:
    """Each once, with its number, in the form that an order or a battle file takes: `2 x medium laser`."""
    return [f"{n} x {item}" if n > 1 else item for item, n in Counter(items).items()]


def _other(text: str, fight: Fight, found: Mapping[str, Any]) -> str:
    unit = fight[names.choose(text, fight.units, "unit", hint="a point is X,Y in whole inches")]
    unit.check_standing()
    if unit.name == found["unit"]:
        raise Refusal(f"{unit.name} is the unit that has this order")
    return unit.name


def _weapons(text: str, fight: Fight, found: Mapping[str, Any]) -> tuple[str, ...]:
    if names.key(text) in ("all", "everything", "all weapons"):
        return ()
    items = re.split(r", ?(?:and )?| and | ?[&+] ?", names.key(text))
    return tuple(name for item in items for name in _of_a_kind(item, fight, found["unit"]))


def _of_a_kind(item: str, fight: Fight, unit: str) -> Iterator[str]:
    """One weapon, so many as in `2 medium lasers`, or for a plural alone all that have not fired."""
    counted = re.fullmatch(r"(?:([1-9][0-9]?) ?x? |both |all )?(.*)", item)
    assert counted is not None
    number, text = counted.groups()
    weapon = _carried(text, fight, unit)
    is_plural = text.endswith("s") and not weapon.casefold().endswith("s")
    several = max(unfired(fight, unit)[weapon], 1) if is_plural or text != item else 1
    yield from [weapon] * int(number or several)


def _carried(text: str, fight: Fight, name: str) -> str:
    unit, meant = fight.outset[name], fight.rules.weapons_called(text)
    carried = list(dict.fromkeys(arms_of(fight.rules, unit)))
    if len(matches := [weapon for weapon in meant if weapon in carried]) > 1:
        raise Refusal(f"{names.quoted(text)} could be the {listed(matches, 'or the')}")
    if matches:
        return matches[0]
    if isinstance(unit, Squad) and fight.rules.squad.launcher in meant:
        raise Refusal(f"{name} has no salvo left")
    if meant:
        raise Refusal(f"{name} has no working {listed(meant, 'or')}; it has {listed(carried) or 'no weapon'}")
    raise Refusal(f"{name} has no weapon called {names.quoted(text)}{names.suggestion(text, carried)}")


def _arms(text: str, *_: object) -> tuple[Location, ...]:
    which = re.sub(r"^(?:the|its) | (?:arm|hand|fist)s?$", "", names.key(text))
    choices = {"left": ARMS[:1], "right": ARMS[1:], "both": ARMS, "one": ()}
    if which not in choices:
        raise Refusal(f"write `left arm`, `right arm` or `both arms`, not {names.quoted(text)}")
    return choices[which]


def _show_weapons(weapons: tuple[str, ...]) -> str:
    return listed(tallied(weapons)) or "everything"


def _show_arms(arms: tuple[Location, ...]) -> str:
    return LOCATIONS[arms[0]] if len(arms) == 1 else "both arms" if arms else "one arm"


COMMANDS = Commands(
    [HANDLERS],
    BATTLE_ARGUMENTS
    | {
        "direction": ArgumentType(lambda text, *_: read_facing(text), choices=lambda *_: COMPASS),
        "other": ArgumentType(_other, choices=lambda fight, _: fight.units),
        "weapons": ArgumentType(_weapons, show=_show_weapons),
        "arms": ArgumentType(_arms, show=_show_arms),
    },
)
