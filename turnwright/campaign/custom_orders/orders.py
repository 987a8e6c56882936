"""Giving an order that a rulebook defines. It uses nothing that its power does not know."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, ClassVar, cast

import msgspec

from turnwright.campaign.custom_orders.evaluation import Evaluator
from turnwright.campaign.custom_orders.events import Attempt, AttemptMade
from turnwright.campaign.custom_orders.figures import Figures, known_path, rules_of
from turnwright.campaign.custom_orders.rules import OrderRules
from turnwright.campaign.custom_orders.state import Attempts
from turnwright.campaign.custom_orders.wording import pattern_of
from turnwright.campaign.map.state import owners_of
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, label, listed
from turnwright.events.base import Step
from turnwright.formulas import Formula
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.orders.forms import expand
from turnwright.orders.player import PowerOrder
from turnwright.processors.accounts import Shortfall, change
from turnwright.processors.arguments import Found, read_power
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.view import AnyView


def rivals_of(power: str | None, view: AnyView) -> list[str]:
    return sorted(view.world.playing(but=power))


def _rival(text: str, context: AnyContext, found: Found) -> str:
    return _checked_target(read_power(text, context, found), found["power"], context)


def _checked_target(name: str, power: str, view: AnyView) -> str:
    if name == power:
        raise Refusal("the target must be another power")
    if not view.world.roster[name]:
        raise Refusal(f"{name} is retired")
    return name


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "rival": ArgumentType(_rival, choices=lambda context, found: rivals_of(found.get("power"), context)),
    "named_item": choice_of("item", lambda context, _: rules_of(context).item_names),
}


class CustomOrder(PowerOrder):
    """Each order of a rulebook is a subclass, with its own `forms`."""

    rule: ClassVar[str]  # its name in the rulebook
    target: str = ""
    place: str = ""
    item: str = ""
    amount: Decimal = Decimal(0)


@lru_cache(maxsize=4096)
def kind_of(name: str, form: str) -> type[CustomOrder]:
    namespace = {"rule": name, "forms": (pattern_of(form),)}
    return cast(type[CustomOrder], msgspec.defstruct(name, [], bases=(CustomOrder,), namespace=namespace))


def give(figures: Figures, order: CustomOrder, context: AnyContext) -> Outcome:
    power, terms = context[order.power], rules_of(context).custom_orders[order.rule]
    attempt = _attempt(order, terms, context)
    evaluator = Evaluator(figures, power, attempt, context)
    if terms.when:
        holds, step = _known(evaluator, terms.when, "when")
        if not holds:
            why = terms.when_text or f"{terms.when}, and that is {step.text.removeprefix(f'{terms.when} = ')}"
            raise Refusal(f"{order.rule} can be ordered only when {why}")
    if terms.limit:
        most = max(int(_known(evaluator, terms.limit, "limit")[0]), 0)
        if sum(each.order == order.rule for each in Attempts.of(power).waiting) >= most:
            raise Refusal(f"{order.rule} can be ordered {counted(most, 'time')} a {context.calendar.noun}")
    sums = {
        known_path(name, context): _known(evaluator, each, "cost", name) for name, each in terms.cost.items()
    }
    price = {path: amount for path, (amount, _) in sums.items() if amount > 0}
    means = {path: figures.spendable(power, path, context) for path in price}
    if short := [path for path, amount in price.items() if amount > means[path]]:
        needed, held = _amounts(price.items()), _amounts((path, means[path]) for path in short)
        raise Shortfall(f"this needs {needed}, and at that point there will be only {held}")
    for path, amount in price.items():
        yield from change(power, path, -amount, order.rule, sums[path][1])
    yield AttemptMade(power.name, attempt)
    return _receipt(price)


def _attempt(order: CustomOrder, terms: OrderRules, view: AnyView) -> Attempt:
    """With a place and no target, the target is whoever holds the place."""
    target = order.target
    if not target and terms.needs_target:
        if not (holder := owners_of(view.world).get(order.place)):
            raise Refusal(f"nobody holds {order.place}")
        target = _checked_target(holder, order.power, view)
    blanks = {"target": target, "place": order.place, "item": order.item, "amount": figure(order.amount)}
    line = expand(order.forms[0])[0].fill(blanks)
    return Attempt(order.rule, line, target, order.place, order.item, Decimal(order.amount))


def _known(evaluator: Evaluator, formula: Formula, *key: str) -> tuple[Decimal, Step]:
    reckoning = evaluator.reckon(formula, *key)
    if reckoning.value is None:
        raise Refusal(f"{reckoning.step.rule}: {reckoning.step.text}; ask the GM")
    return reckoning.value, reckoning.step


def _amounts(amounts: Iterable[tuple[str, Decimal]]) -> str:
    return listed(f"{figure(amount)} {label(path)}" for path, amount in amounts)


def _receipt(price: dict[str, Decimal]) -> Receipt:
    """A receipt's price is in stocks, so any ratings go in its message."""
    stocks = {path.removeprefix("stock."): n for path, n in price.items() if path.startswith("stock.")}
    ratings = _amounts((path, n) for path, n in price.items() if not path.startswith("stock."))
    settled = "settled once every power has acted"
    return Receipt(f"spends {ratings}, and is {settled}" if ratings else settled, stocks, pending=True)
