"""How a detachment is shown, and which of its numbers the GM can set."""

from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import check_bounds
from turnwright.common import names
from turnwright.common.problems import require
from turnwright.common.wording import counted, listed
from turnwright.systems.troop_quality.detachment import (
    MOST_MARKERS,
    TITLES,
    Detachment,
    can_call_special,
    price,
    quality,
    reach,
)
from turnwright.systems.troop_quality.orders import SPECIAL_ORDERS
from turnwright.systems.troop_quality.rulebook import LEVELS
from turnwright.systems.troop_quality.rulings import with_stands


def measures(unit: Detachment) -> dict[str, int]:
    counts = unit.stands or unit.out == "destroyed"
    return {"markers": unit.markers} | ({"stands": sum(unit.stands.values())} if counts else {})


def adjust(unit: Detachment, measure: str, value: int) -> Detachment:
    check_bounds(measure, value, 0, MOST_MARKERS)
    if measure == "markers":
        return replace(unit, markers=value)
    require(len(unit.stands) < 2, f"{unit.name} is mixed, so write `remove NUMBER KIND from {unit.name}`")
    return with_stands(unit, {next(iter(unit.stands), unit.troops): value})


def cure(unit: Detachment, condition: str) -> Detachment:
    require(unit.special, f"{unit.name} has no special order")
    assert unit.special
    names.choose(names.key(condition).removeprefix("on "), [unit.special.name, "special order"], "condition")
    return replace(unit, special=None)


def details(unit: Detachment, view: Any) -> dict[str, Any]:
    level, points = quality(unit, view.rules), price(unit, view.rules)
    mixed = len(unit.stands) > 1
    troops = next(iter(unit.stands), unit.troops)
    kind = "(mixed)" if mixed else "" if troops in LEVELS else troops
    bought = f" ({counted(abs(unit.upgrade), 'level')} {'up' if unit.upgrade > 0 else 'down'})"
    notes = [
        unit.special and f"on {unit.special.name}",
        mixed and ", ".join(f"{count} {each}" for each, count in unit.stands.items()),
        listed(TITLES[leader] for leader in unit.leaders),
        unit.arm != "line" and unit.arm,
        points is not None and counted(points, "point") + (bought if unit.upgrade else ""),
    ]
    return {
        "type": f"{level.capitalize()} {kind}".strip(),
        "quality": level,
        "price": points,
        "leaders": list(unit.leaders),
        "special": unit.special and unit.special.name,
        "notes": [] if unit.out else list(filter(None, notes)),
    }


def hints(unit: Detachment, view: Any) -> str:
    most = reach(unit, view.rules, view.calendar.ordinal(view.turn))
    options = ["`move X,Y`" + ("" if most is None else f" up to {most} cm")]
    if can_call_special(unit):
        options.append(f"`special` for {listed(SPECIAL_ORDERS[unit.arm], 'or')}")
    if "supreme" in unit.leaders:
        options.append(f"`rally DETACHMENT` within {view.rules.supreme.reach} cm")
    return listed(options)
