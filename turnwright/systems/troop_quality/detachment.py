"""A detachment, and the quality and price that follow from what it is made of."""

from collections import Counter
from math import ceil
from typing import Literal

from msgspec import field

from turnwright.battles.events import Unit
from turnwright.events.base import Value
from turnwright.systems.troop_quality.rulebook import LEVELS, Leader, Level, Rules

Arm = Literal["line", "artillery", "flak"]

MOST_MARKERS = 1000
TITLES: dict[Leader, str] = {
    "commander": "commander",
    "commissar": "commissar",
    "leaders": "leaders",
    "supreme": "supreme commander",
}


class SpecialOrder(Value):
    name: str
    round: int  # in which it holds


class Detachment(Unit, kw_only=True):
    """Its kinds of troops are those of the rulebook, or bare levels."""

    troops: str = ""  # what it is, if its stands are not counted
    stands: dict[str, int] = field(default_factory=dict)  # by kind of troops
    upgrade: int = 0  # levels bought, or below 0 sold
    base_price: int | None = None
    leaders: tuple[Leader, ...] = ()  # those that are alive
    arm: Arm = "line"
    speed: int | None = None
    markers: int = 0
    special: SpecialOrder | None = None


def raised(level: Level, steps: int) -> Level:
    return LEVELS[min(max(LEVELS.index(level) + steps, 0), len(LEVELS) - 1)]


def quality(unit: Detachment, rules: Rules) -> Level:
    return raised(base_quality(unit, rules), unit.upgrade)


def base_quality(unit: Detachment, rules: Rules) -> Level:
    if "supreme" in unit.leaders:
        return rules.supreme.quality
    stands: Counter[Level] = Counter()
    for kind, count in (unit.stands or {unit.troops: 1}).items():
        stands[_level_of(kind, unit, rules)] += count
    needed = rules.mixed.share * stands.total()
    if rules.mixed.otherwise == "lowest" and max(stands.values()) < needed:
        return min(stands, key=LEVELS.index)
    reached = (level for n, level in enumerate(LEVELS) if sum(stands[each] for each in LEVELS[n:]) >= needed)
    return max(reached, key=LEVELS.index)


def price(unit: Detachment, rules: Rules) -> int | None:
    if unit.base_price is None:
        return None
    share, levels = rules.price.upgrade if unit.upgrade > 0 else -rules.price.downgrade, abs(unit.upgrade)
    factor = (1 + share) ** levels if rules.price.compounded and levels else 1 + share * levels
    return max(ceil(unit.base_price * factor), 0)


def reach(unit: Detachment, rules: Rules, round: int) -> int | None:
    """How far it can move in a round, if anything limits that."""
    held = [rules.special.move] if unit.special and unit.special.round == round else []
    return min(held if unit.speed is None else [*held, unit.speed], default=None)


def can_call_special(unit: Detachment) -> bool:
    return "commander" in unit.leaders or "commissar" in unit.leaders


def _level_of(kind: str, unit: Detachment, rules: Rules) -> Level:
    if kind in LEVELS:
        return kind
    troops = rules.troops[kind]
    return next((level for leader, level in troops.led.items() if leader in unit.leaders), troops.quality)
