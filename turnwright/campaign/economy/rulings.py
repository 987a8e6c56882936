"""The GM's changes to a power's figures."""

from collections.abc import Sequence
from decimal import Decimal

from turnwright.common import names
from turnwright.common.numbers import Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.events.figures import Changed
from turnwright.orders import gm
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power

RULINGS = Orders()


def track_field(name: str, power: Power, context: AnyContext) -> str:
    if names.find(name, map(label, context.rules.stocks)):
        raise Refusal(f"{name} is a stock; give the track another name")
    return f"tracks.{names.same(name, power.group('tracks')) or name}"


def _changed(order: gm.PowerRuling, field: str, by: Number, context: AnyContext) -> Outcome:
    before = context[order.power][field]
    after = before + by
    context.rules.check_figure(field, before, after)
    yield Changed(order.power, field, exact(by), f"GM: {order.reason}")
    return Receipt(f"{field} {figure(before)} → {figure(after)}")


class Give(PowerRuling):
    forms = (
        "give {power} {amount:quantity} {field:holding}" + REASON,
        "give {amount:quantity} {field:holding} to {power}" + REASON,
    )
    amount: Decimal
    field: str


@RULINGS.on
def give(order: Give, context: AnyContext) -> Outcome:
    return _changed(order, order.field, order.amount, context)


class Take(PowerRuling):
    forms = (
        "take {power} {amount:quantity} {field:holding}" + REASON,
        "take {amount:quantity} {field:holding} from {power}" + REASON,
    )
    amount: Decimal
    field: str


@RULINGS.on
def take(order: Take, context: AnyContext) -> Outcome:
    if (held := context[order.power][order.field]) < order.amount:
        raise Refusal(
            f"{order.power} has only {figure(held)} {label(order.field)}; `adjust` can put it in debt"
        )
    return _changed(order, order.field, -order.amount, context)


class Adjust(PowerRuling):
    forms = (
        "adjust {power} {field:figure} to|= {to:number}" + REASON,
        "adjust {power} {field:figure} by {by:number}" + REASON,
    )
    field: str
    to: Decimal | None = None
    by: Decimal = Decimal(0)


@RULINGS.on
def adjust(order: Adjust, context: AnyContext) -> Outcome:
    by = order.by if order.to is None else order.to - context[order.power][order.field]
    return _changed(order, order.field, by, context)


class Track(PowerRuling):
    forms = ("track {power} {name} at|= {start:number}" + REASON,)
    name: str
    start: Decimal

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return ()  # no figure follows from a track


@RULINGS.on
def track(order: Track, context: AnyContext) -> Outcome:
    power = context[order.power]
    field = track_field(order.name, power, context)
    return _changed(order, field, order.start - power[field], context)
