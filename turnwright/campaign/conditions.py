"""Whether the conditions before an order hold."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from turnwright.common import names
from turnwright.common.memo import memoized
from turnwright.common.numbers import figure, read_number
from turnwright.orders.amounts import FIGURE, in_digits
from turnwright.orders.clauses import Condition
from turnwright.processors.arguments import fields_called, stock_words
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

Results = dict[Condition, str]  # for the conditions on one line of a post: why each failed, or "" if it held


def unmet(
    conditions: Iterable[Condition], power: Power, context: AnyContext, shared: Sequence[Results] = ()
) -> str:
    """Why the first false condition is false, or "" if all hold. A misspelt figure in any is refused.

    The first few conditions may head a block of several orders. Each of those is tested only once, for the
    whole block, and `shared` keeps its result.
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
    """Whether a condition tests a derived figure, which earlier orders may have put out of date."""
    sides = (side for each in conditions for side in (each.left, each.right) if not _is_number(side))
    return any(_field(side, power, context) in context.rules.derived for side in sides)


def _value(side: str, power: Power, context: AnyContext) -> Decimal:
    return read_number(in_digits(side)) if _is_number(side) else power[_field(side, power, context)]


def _field(side: str, power: Power, context: AnyContext) -> str:
    stocks = stock_words(context)
    word = names.find(side, stocks)
    return f"stock.{stocks[word]}" if word else fields_called(context.rules.called_now(side), power)[0]


@memoized
def _is_number(side: str) -> bool:
    return bool(re.fullmatch(FIGURE, side, re.IGNORECASE))
