"""How a persona is shown, and how the GM can change it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from turnwright.battles.combat import check_bounds
from turnwright.battles.rulings import UnitRuling, ruling_book
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.common.problems import require
from turnwright.common.wording import counted, listed
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.reports.model import Block, Table, without_empty_columns
from turnwright.systems.attack_types.orders import Fray, hexes, weapon_of
from turnwright.systems.attack_types.persona import MOST, Persona, Weapon


class Load(UnitRuling):
    forms = ("load [the] {weapon} of {unit} with {amount}" + REASON,)
    weapon: Weapon
    amount: int


def measures(unit: Persona) -> dict[str, int]:
    counts = [each.ammo for each in unit.weapons if each.ammo is not None]
    return {"hp": unit.hp, "ar": unit.ar} | ({"ammo": sum(counts)} if counts else {})


def adjust(unit: Persona, measure: str, value: int) -> Persona:
    check_bounds(measure, value, 0, MOST)
    if measure != "ammo":
        return unit.with_hp(value) if measure == "hp" else replace(unit, ar=value)
    weapon, *others = (each for each in unit.weapons if each.ammo is not None)
    require(not others, f"say for which weapon, as in `load {weapon.name} of {unit.name} with 10`")
    return unit.loaded(weapon, value)


def details(unit: Persona, view: Any) -> dict[str, Any]:
    return {
        "type": f"{unit.family.capitalize()} {unit.vocation}".strip(),
        "skills": list(unit.skills),
        "weapons": {each.name: asdict(each) for each in unit.weapons},
        "notes": [] if unit.out else list(unit.skills),
    }


def hints(unit: Persona, view: Any) -> str:
    options = [f"`move Q,R` up to {hexes(unit.pace(view.rules))}"]
    for weapon in (each for each in unit.weapons if each.rolls(view.rules)):
        named = f" with {weapon.name}" if len(unit.weapons) > 1 else ""
        options.append(f"`attack {'Q,R' if weapon.type == 'AOE' else 'ENEMY'}{named}`")
        if (
            unit.can_spread
            and weapon.type in view.rules.flotto.types
            and (rolls := weapon.rolls(view.rules)) > 1
        ):
            options.append(f"`spread {rolls - rolls // 2} at ENEMY and {rolls // 2} at ENEMY{named}`")
    return listed([*options, "`retreat`"])


def sheets(units: Sequence[Persona]) -> list[Block]:
    rows = [[unit.name, *_cells(weapon)] for unit in units if not unit.out for weapon in unit.weapons]
    columns = ["Persona", "Weapon", "Type", "Damage", "Bonus", "Max roll", "Range", "Radius", "Ammo"]
    return [without_empty_columns(Table(columns, rows, numeric=range(4, 9)))] if rows else []


def _cells(weapon: Weapon) -> list[str]:
    radius = weapon.radius if weapon.type == "AOE" else None
    return [
        weapon.name,
        weapon.type + (f" ×{weapon.attacks}" if weapon.attacks else ""),
        weapon.damage,
        f"{weapon.bonus:+}" if weapon.bonus else "",
        *("" if each is None else str(each) for each in (weapon.max_roll, weapon.range, radius, weapon.ammo)),
    ]


def _load(order: Load, round: Fray) -> Outcome:
    unit, weapon = round[order.unit], order.weapon
    require(weapon.ammo is not None, f"no ammunition is counted for the {weapon.name} of {unit.name}")
    ammo = (weapon.ammo or 0) + order.amount
    check_bounds("ammo", ammo, 0, MOST)
    text = f"{unit.name} has {counted(ammo, 'round')} for its {weapon.name}."
    yield round.happened(text, unit.loaded(weapon, ammo), secret=True)
    return Receipt(text)


def _weapon(text: str, context: BattleContext, found: Mapping[str, Any]) -> Weapon:
    require("unit" in found, "the persona is not known")
    return weapon_of(battlefield_of(context).units[found["unit"]], text)


def _weapons(context: BattleContext, found: Mapping[str, Any]) -> list[str]:
    return (
        [each.name for each in battlefield_of(context).units[found["unit"]].weapons]
        if "unit" in found
        else []
    )


RULINGS = ruling_book(_load, weapon=ArgumentType(_weapon, show=lambda each: each.name, choices=_weapons))
