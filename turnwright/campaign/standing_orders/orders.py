"""Standing orders: how one is kept, known again, and cancelled."""

from contextlib import suppress

from turnwright.campaign.standing_orders.events import StandingOrderEnded
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.orders.forms import next_colon
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.reading import OrderLine

ORDERS = Orders()


def standing_like(line: OrderLine) -> str | None:
    """The standing order that says the same as this line, however each was spelt."""
    as_typed, standing = line.clauses.around(line.clauses.order), standing_orders_of(line.power)
    return names.same(as_typed, standing) or names.same(line.usual_spelling, standing)


class CancelStanding(PowerOrder):
    forms = ("cancel|stop every|each turn|quarter|month|season : {standing}",)
    early = True
    clerical = True
    standing: str


def check_names_in_full(text: str, line: OrderLine) -> None:
    """A standing order that is kept as it was typed may hold no short name, whose meaning could change."""
    with suppress(Refusal):
        if text == line.clauses.around(line.read()[0].echo):
            return
    order, power_names = line.clauses.order, line.context.power_names(line.power.name)
    order = names.key(order[: next_colon(order)])
    for name in names.within(order, line.power.own_names()):
        order = order.replace(names.key(name), " ")
    if short := power_names.shortened_in(order):
        full = " or ".join(power_names.matching(short[0]))
        raise Refusal(f"a standing order that cannot run yet must name {full} in full")


@ORDERS.on
def cancel(order: CancelStanding, context: AnyContext) -> Outcome:
    power = context[order.power]
    text = standing_like(OrderLine(order.standing, power, context))
    yield StandingOrderEnded(
        power.name, text or names.choose(order.standing, standing_orders_of(power), "standing order")
    )
    return Receipt("it no longer stands")


class CancelAllStanding(PowerOrder):
    forms = ("cancel|stop [all] standing orders",)
    also = ("cancel|stop|clear [all] [of] [my|our|the] standing orders",)
    early = True
    clerical = True


@ORDERS.on
def cancel_all(order: CancelAllStanding, context: AnyContext) -> Outcome:
    standing = list(standing_orders_of(context[order.power]))
    for text in standing:
        yield StandingOrderEnded(order.power, text)
    return Receipt(f"{counted(len(standing), 'standing order')} cancelled")
