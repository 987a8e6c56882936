"""Standing orders: how one is kept, known again, and cancelled."""

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted
from turnwright.events.orders import StandingOrderEnded
from turnwright.orders import player
from turnwright.orders.clauses import Clauses, read_clauses
from turnwright.processors.reading import read_order
from turnwright.processors.table import AnyTable, Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Registry("order")


def usual_spelling(clauses: Clauses, power: Power, table: AnyTable) -> str:
    """The line as it is echoed, if that reads back as the same order, or else as it was typed."""
    book = table.engine.orders
    try:
        reading, _ = read_order(clauses.order, book, table, power=power.name)
        again, _ = read_order(reading.echo, book, table, power=power.name)
    except Refusal:
        return clauses.around(clauses.order)
    return clauses.around(reading.echo if again.order == reading.order else clauses.order)


def standing_like(clauses: Clauses, power: Power, table: AnyTable) -> str | None:
    """The standing order that says the same as this line, however each was spelt."""
    return names.same(clauses.around(clauses.order), power.standing) or names.same(
        usual_spelling(clauses, power, table), power.standing
    )


@ORDERS.on
def cancel(order: player.CancelStanding, table: AnyTable) -> Outcome:
    power = table[order.power]
    text = standing_like(read_clauses(order.standing), power, table)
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
