"""Standing orders: how one is kept, known again, and cancelled."""

from turnwright.common import names
from turnwright.common.registry import Registry
from turnwright.common.wording import counted
from turnwright.events.orders import StandingOrderEnded
from turnwright.orders import player
from turnwright.processors.reading import OrderLine
from turnwright.processors.table import AnyTable, Outcome, Receipt

ORDERS = Registry("order")


def standing_like(line: OrderLine) -> str | None:
    """The standing order that says the same as this line, however each was spelt."""
    as_typed, standing = line.clauses.around(line.clauses.order), line.power.standing
    return names.same(as_typed, standing) or names.same(line.usual_spelling, standing)


@ORDERS.on
def cancel(order: player.CancelStanding, table: AnyTable) -> Outcome:
    power = table[order.power]
    text = standing_like(OrderLine(order.standing, power, table))
    yield StandingOrderEnded(
        power.name, text or names.choose(order.standing, power.standing, "standing order")
    )
    return Receipt("it no longer stands")


@ORDERS.on
def cancel_all(order: player.CancelAllStanding, table: AnyTable) -> Outcome:
    standing = list(table[order.power].standing)
    for text in standing:
        yield StandingOrderEnded(order.power, text)
    return Receipt(f"{counted(len(standing), 'standing order')} cancelled")
