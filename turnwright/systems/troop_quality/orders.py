"""What a detachment can be ordered to do."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import Combat, Command, Round
from turnwright.battles.engine import command_book
from turnwright.battles.events import Point, spot
from turnwright.battles.geometry import straight_line
from turnwright.battles.state import BattleContext
from turnwright.common.problems import require
from turnwright.common.wording import counted, listed
from turnwright.events.base import Step
from turnwright.orders.arguments import choice_of
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.troop_quality.detachment import (
    Arm,
    Detachment,
    SpecialOrder,
    can_call_special,
    quality,
    raised,
    reach,
)
from turnwright.systems.troop_quality.rulebook import Level, Rules

SPECIAL_ORDERS: dict[Arm, tuple[str, ...]] = {
    "line": ("overwatch",),
    "artillery": ("prep fire", "overwatch"),
    "flak": ("flak guard",),
}


class Tabletop(Round[Detachment]):
    """A round, with what has been ordered in it so far."""

    rules: Rules

    def __init__(self, combat: Combat[Detachment], context: BattleContext, blind: bool) -> None:
        super().__init__(combat, context, blind)
        self.rallied_by: dict[str, str] = {}

    def dice(self, level: Level) -> str:
        modifier = getattr(self.rules.levels, level)
        return f"1d{self.rules.removal.die}{f'{modifier:+}' if modifier else ''}"

    def special_level(self, unit: Detachment) -> Level:
        return raised(quality(unit, self.rules), self.rules.special.levels)

    def called_special(self, unit: Detachment) -> bool:
        return unit.special is not None and unit.special.round > self.number


class Move(Command):
    forms = ("move [to] {point}",)
    point: Point


class Special(Command):
    forms = ("special [order] [{kind}]",)
    kind: str | None = None


class Rally(Command):
    forms = ("rally {friend}",)
    friend: str


def _move(order: Move, round: Tabletop) -> Outcome:
    unit = round[order.unit]
    away, most = straight_line(unit.at, order.point), reach(unit, round.rules, round.number)
    require(away, f"{unit.name} is already at {spot(unit.at)}")
    held = f" on {unit.special.name}" if unit.special else ""
    require(
        most is None or away <= most,
        f"{spot(order.point)} is {away} cm away, and {unit.name} moves {most} cm{held}",
    )
    round.once(unit, "moved")
    yield round.happened(
        f"{unit.name} moves {away} cm to {spot(order.point)}.", replace(unit, at=order.point)
    )
    return Receipt(f"{away} cm")


def _special(order: Special, round: Tabletop) -> Outcome:
    unit = round[order.unit]
    kinds = SPECIAL_ORDERS[unit.arm]
    kind = order.kind or kinds[0]
    require(can_call_special(unit), f"{unit.name} has no living commander or commissar")
    require(kind in kinds, f"the special order of {unit.name} is {listed(kinds, 'or')}")
    require(not round.called_special(unit), f"{unit.name} has already taken a special order this round")
    if not unit.markers:
        return Receipt(f"it lapses while {unit.name} has no markers")
    effect = f"one more roll, of {round.dice(round.special_level(unit))}"
    yield round.happened(
        f"{unit.name} takes a special order: {kind} in round {round.number + 1}.",
        replace(unit, special=SpecialOrder(kind, round.number + 1)),
        working=[Step("special", f"{effect}, and a move of at most {round.rules.special.move} cm")],
    )
    return Receipt(effect, pending=round.blind)


def _rally(order: Rally, round: Tabletop) -> Outcome:
    unit, friend, rules = round[order.unit], round[order.friend], round.rules.supreme
    away, rallies = straight_line(unit.at, friend.at), Counter(round.rallied_by.values())[unit.name]
    require("supreme" in unit.leaders, f"{unit.name} has no living supreme commander")
    friend.check_standing()
    require(rallies < rules.rallies, f"{unit.name} can rally {counted(rules.rallies, 'detachment')} a round")
    require(friend.name not in round.rallied_by, f"{friend.name} has already been rallied this round")
    require(away <= rules.reach, f"{friend.name} is {away} cm away, and a rally reaches {rules.reach} cm")
    if not friend.markers:
        return Receipt(f"it lapses while {friend.name} has no markers")
    round.rallied_by[friend.name] = unit.name
    effect = f"one more roll, of {round.dice(quality(unit, round.rules))}"
    step = Step("supreme", f"{away} cm away: {effect}")
    yield round.happened(f"{unit.name} rallies {friend.name}.", by=unit, on=friend, working=[step])
    return Receipt(effect, pending=round.blind)


def _friends(round: Tabletop, found: Mapping[str, Any]) -> list[str]:
    return [each.name for each in round.units.values() if each.side == round[found["unit"]].side]


def _kinds(*_: object) -> Iterable[str]:
    return dict.fromkeys(kind for each in SPECIAL_ORDERS.values() for kind in each)


COMMANDS = command_book(
    _move,
    _special,
    _rally,
    friend=choice_of("detachment of yours called", _friends),
    kind=choice_of("special order", _kinds),
)
