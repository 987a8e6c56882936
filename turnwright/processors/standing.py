"""Standing orders: how one is kept, known again, and cancelled."""

from contextlib import suppress

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted
from turnwright.events.orders import StandingOrderEnded
from turnwright.orders import player
from turnwright.orders.forms import next_colon
from turnwright.processors.reading import OrderLine
from turnwright.processors.table import AnyTable, Outcome, Receipt

ORDERS = Registry("order")


def standing_like(line: OrderLine) -> str | None:
    """The standing order that says the same as this line, however each was spelt."""
    as_typed, standing = line.clauses.around(line.clauses.order), line.power.standing
    return names.same(as_typed, standing) or names.same(line.usual_spelling, standing)


def check_names_in_full(text: str, line: OrderLine) -> None:
    """A standing order that is kept as it was typed may hold no short name, whose meaning could change."""
    with suppress(Refusal):
        if text == line.clauses.around(line.read()[0].echo):
            return
    order, power_names = line.clauses.order, line.table.power_names(line.power.name)
    order = names.key(order[: next_colon(order)])
    for name in names.within(order, line.power.own_names()):
        order = order.replace(names.key(name), " ")
    if short := power_names.shortened_in(order):
        full = " or ".join(power_names.matching(short[0]))
        raise Refusal(f"a standing order that cannot run yet must name {full} in full")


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
