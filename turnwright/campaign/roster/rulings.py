"""The GM's orders for a whole power."""

from collections.abc import Sequence

from turnwright.common.problems import Refusal
from turnwright.events import game
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.reading import read_order

RULINGS = Orders()


class Retire(PowerRuling):
    forms = ("retire {power}" + REASON,)

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return everyone  # it ends other powers' wars


@RULINGS.on
def retire(order: Retire, context: AnyContext) -> Outcome:
    if not context.world.roster[order.power]:
        raise Refusal(f"{order.power} is already retired")
    yield game.PowerRetired(order.power)
    return Receipt("it takes no more turns, and its orders do not run")


class Restore(PowerRuling):
    forms = ("restore {power}" + REASON,)

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return everyone  # it resumes other powers' wars


@RULINGS.on
def restore(order: Restore, context: AnyContext) -> Outcome:
    if context.world.roster[order.power]:
        raise Refusal(f"{order.power} is not retired")
    if into := context.world.merged.get(order.power):
        raise Refusal(f"{order.power} became part of {into}; `split` makes a new power of part of that")
    yield game.PowerRestored(order.power)
    return Receipt("it takes turns again")


class OrderFor(PowerRuling):
    forms = ("order {power} to {order}" + REASON,)
    order: str


@RULINGS.on
def order_for(order: OrderFor, context: AnyContext) -> Outcome:
    reading, _ = read_order(order.order, context.orders, context, power=order.power)
    if not getattr(reading.order, "clerical", False):
        raise Refusal("that order belongs to a turn: add it to the power's own orders")
    return context.orders.carry_out(reading.order, context)
