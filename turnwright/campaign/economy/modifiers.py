"""Temporary changes to a rating, which the GM gives and lifts."""

import re
from decimal import Decimal

from turnwright.common import limits, names
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.events.figures import Modifier, ModifierAdded, ModifierEnded
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power

RULINGS = Orders()


def _name_from(reason: str) -> str:
    """The first stretch of a reason that could be a name, which holds no colon and no `#`."""
    stretches = (each.strip()[: limits.NAME_LENGTH].strip() for each in re.split("[:#]", reason))
    return names.checked(next(filter(None, stretches), ""), "modifier")


class Modify(PowerRuling):
    forms = (
        "modify {power} {rating} [by] {change}"
        " [for {turns:amount} turns|turn|quarters|quarter|months|month|seasons|season] [as {name}]" + REASON,
    )
    rating: str
    change: tuple[Decimal, bool]
    turns: int | None = None
    name: str | None = None


def modifier_of(order: Modify, context: AnyContext) -> Modifier:
    if order.turns and order.turns > limits.TURNS:
        raise Refusal(
            f"a modifier lasts at most {limits.TURNS:,} turns; without `for` it lasts until lifted",
            code="over_limit",
        )
    until = context.calendar.add(context.turn, order.turns - 1) if order.turns else None
    name = order.name or _name_from(order.reason)
    return Modifier(name, order.rating, *order.change, until)


@RULINGS.on
def modify(order: Modify, context: AnyContext) -> Outcome:
    modifier = modifier_of(order, context)
    yield ModifierAdded(order.power, modifier)
    return Receipt(
        f"{order.rating} counts as {figure(context[order.power].rating(order.rating))} {modifier.term}"
    )


class Lift(PowerRuling):
    forms = ("lift {power} {modifier}" + REASON,)
    modifier: str


@RULINGS.on
def lift(order: Lift, context: AnyContext) -> Outcome:
    for modifier in [each for each in context[order.power].modifiers if each.name == order.modifier]:
        yield ModifierEnded(order.power, modifier)
    return Receipt()


def end_modifiers(power: Power, context: AnyContext) -> Events:
    now = context.calendar.ordinal(context.turn)
    for modifier in list(power.modifiers):
        if modifier.until and context.calendar.ordinal(modifier.until) <= now:
            yield ModifierEnded(power.name, modifier)
