"""Whether the conditions before an order hold."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from turnwright.common import names
from turnwright.common.numbers import figure, read_number
from turnwright.orders.amounts import FIGURE, in_digits
from turnwright.orders.clauses import Condition
from turnwright.processors.arguments import fields_called, stock_words
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

Results = dict[Condition, str]  # of the tests made on one line: why each failed, or nothing if it held


def unmet(
    conditions: Iterable[Condition], power: Power, context: AnyContext, shared: Sequence[Results] = ()
) -> str:
    """Why the conditions do not hold, if they do not. All are read, so that a slip in any is refused.

    The first few may stand over several lines. Those are tested once, and `shared` keeps the result of each.
    """
    reasons = []
    for index, condition in enumerate(conditions):
        results = shared[index] if index < len(shared) else {}
        if condition not in results:
            results[condition] = _why_not(condition, power, context)
        reasons.append(results[condition])
    return next(filter(None, reasons), "")


def _why_not(condition: Condition, power: Power, context: AnyContext) -> str:
    values = {side: _value(side, power, context) for side in (condition.left, condition.right)}
    if condition.holds(values[condition.left], values[condition.right]):
        return ""
    facts = [f"{side} at {figure(value)}" for side, value in values.items() if not _is_number(side)]
    return f"{condition} does not hold, with {' and '.join(facts)}" if facts else f"{condition} does not hold"


def reads_derived(conditions: Iterable[Condition], power: Power, context: AnyContext) -> bool:
    """Whether they ask for a figure that follows from others, which earlier orders may have changed."""
    sides = (side for each in conditions for side in (each.left, each.right) if not _is_number(side))
    return any(_field(side, power, context) in context.rules.derived for side in sides)


def _value(side: str, power: Power, context: AnyContext) -> Decimal:
    return read_number(in_digits(side)) if _is_number(side) else power[_field(side, power, context)]


def _field(side: str, power: Power, context: AnyContext) -> str:
    stocks = stock_words(context)
    word = names.find(side, stocks)
    return f"stock.{stocks[word]}" if word else fields_called(side, power)[0]


def _is_number(side: str) -> bool:
    return bool(re.fullmatch(FIGURE, side, re.IGNORECASE))
