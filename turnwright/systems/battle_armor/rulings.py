"""What a GM can do to a record sheet between rounds."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import check_bounds
from turnwright.battles.figures import MOST
from turnwright.battles.rulings import UnitRuling, ruling_book
from turnwright.battles.state import battlefield_of
from turnwright.common import names
from turnwright.common.problems import Refusal, require
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.battle_armor.anatomy import PLATES, UNDER, Plate, read_location
from turnwright.systems.battle_armor.damage import Attack, Spot, hit_mech, hit_trooper
from turnwright.systems.battle_armor.falls import end_phase
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.units import Fighter, Mech, Part, Squad


class Damage(UnitRuling):
    forms = ("damage {unit} {place} by {points}" + REASON,)
    place: Plate | int  # or a trooper's number
    points: int


class SetArmor(UnitRuling):
    forms = ("armor|armour {unit} {place} to|= {points}" + REASON,)
    place: Plate | int
    points: int


class Repair(UnitRuling):
    forms = ("repair {unit} {part}" + REASON,)
    part: Part


def _damage(order: Damage, fight: Fight) -> Outcome:
    """It is a hit like any other, with what follows from one."""
    unit = fight[order.unit]
    attack = Attack(unit.name, "GM's ruling", f" after {unit.damage} damage")
    if isinstance(order.place, int):
        require(order.place in fight.squad(unit.name).living, f"trooper {order.place} is dead")
        yield from hit_trooper(fight, attack, unit.name, order.place, order.points)
    else:
        yield from hit_mech(fight, attack, unit.name, order.points, Spot.on(order.place))
    yield from end_phase(fight)
    return Receipt()


def _set_armor(order: SetArmor, fight: Fight) -> Outcome:
    unit, place = fight[order.unit], order.place
    if isinstance(place, int):
        squad = fight.squad(unit.name)
        check_bounds("a suit's armor", order.points, 0, squad.suit)
        was, unit = squad.suits[place - 1], squad.with_suit(place, order.points)
    else:
        mech = fight.mech(unit.name)
        require(mech.has(UNDER[place]), f"{mech.name} has lost its {PLATES[UNDER[place]]}")
        was, unit = mech.armor[place], replace(mech, armor=mech.armor | {place: order.points})
    yield fight.happened(f"{unit.name}, {_show_place(place)}: armor {was} → {order.points}.", unit)
    yield from end_phase(fight)
    return Receipt()


def _repair(order: Repair, fight: Fight) -> Outcome:
    mech, part = fight.mech(order.unit), order.part
    wrecked = list(mech.criticals)
    wrecked.remove(part)
    weapons = (*mech.weapons, part) if part.name in fight.rules.weapons else mech.weapons
    whole = replace(mech, criticals=tuple(wrecked), weapons=weapons)
    yield fight.happened(f"{mech.name}'s {part} is repaired.", whole)
    return Receipt()


def adjust(unit: Fighter, measure: str, value: int) -> Fighter:
    if isinstance(unit, Mech) or measure not in ("troopers", "salvos"):
        raise Refusal(f"{measure} follows from the record sheet, which `damage` and `armor` change")
    if measure == "salvos":
        check_bounds(measure, value, 0, MOST)
        return replace(unit, salvos=value)
    check_bounds(measure, value, 0, len(unit.suits))
    dead = [number for number in range(1, len(unit.suits) + 1) if number not in unit.living]
    kept = [*unit.living, *dead][:value]
    suits = tuple((left or unit.suit) * (number in kept) for number, left in enumerate(unit.suits, 1))
    return replace(unit, suits=suits, swarming=unit.host).wrecked(not value)


def cure(unit: Fighter, condition: str) -> Fighter:
    if isinstance(unit, Squad):
        names.choose(condition, ["swarming"] if unit.swarming else [], "condition")
        return replace(unit, swarming=None)
    names.choose(condition, ["prone"] if unit.prone else [], "condition")
    return replace(unit, prone=False)


def _place(text: str, context: Any, found: Mapping[str, Any]) -> Plate | int:
    if troopers := _troopers(context, found):
        return troopers.index(names.choose(text, troopers, "suit called")) + 1
    return read_location(text, PLATES)


def _troopers(context: Any, found: Mapping[str, Any]) -> list[str]:
    unit = battlefield_of(context).units.get(found.get("unit", ""))
    return (
        [f"trooper {number}" for number in range(1, len(unit.suits) + 1)] if isinstance(unit, Squad) else []
    )


def _show_place(place: Plate | int) -> str:
    return f"trooper {place}" if isinstance(place, int) else PLATES[place]


def _part(text: str, context: Any, found: Mapping[str, Any]) -> Part:
    """As its sheet lists it, or by its name alone if no other location has one wrecked."""
    known = _wrecked(context, found)
    alike = [name for name, part in known.items() if names.same(text, [part.name])]
    return known[alike[0] if len(alike) == 1 else names.choose(text, known, "critical hit on")]


def _wrecked(context: Any, found: Mapping[str, Any]) -> dict[str, Part]:
    unit = battlefield_of(context).units.get(found.get("unit", ""))
    parts = [part for part in unit.criticals if unit.has(part.location)] if isinstance(unit, Mech) else []
    return {str(part): part for part in parts}


def _points(text: str, *_: object) -> int:
    check_bounds("a number of points", points := int(text), 0, MOST)
    return points


RULINGS = ruling_book(
    _damage,
    _set_armor,
    _repair,
    place=ArgumentType(
        _place, show=_show_place, choices=lambda context, found: _troopers(context, found) or PLATES.values()
    ),
    part=ArgumentType(_part, choices=_wrecked),
    points=ArgumentType(_points, r"[0-9]{1,9}"),
)
