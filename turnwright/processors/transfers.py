"""Sending stocks. They arrive after all have acted, so no power gains from its place in the queue."""

from collections.abc import Mapping
from decimal import Decimal

from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import label, listed
from turnwright.events.base import Step
from turnwright.events.economy import Sent, Shipment
from turnwright.orders.player import Send
from turnwright.processors.accounts import change, pay
from turnwright.processors.table import AnyTable, Events, Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Registry("order")


@ORDERS.on
def send(order: Send, table: AnyTable) -> Outcome:
    check_sendable(order.stock, table)
    price, why = cost_of_sending(order.power, order.recipient, {order.stock: exact(order.amount)}, table)
    step = Step("transfers", "paid when sent")
    yield from pay(table[order.power], price, f"Sent to {order.recipient}", step, *why)
    yield Sent(order.power, Shipment(order.recipient, order.stock, exact(order.amount)))
    return Receipt(
        "; ".join([*(each.text for each in why), "arrives once every power has acted"]), price, pending=True
    )


def cost_of_sending(
    sender: str, recipient: str, amounts: Mapping[str, Decimal], table: AnyTable
) -> tuple[dict[str, Decimal], list[Step]]:
    """What the sender pays so that these amounts arrive, and the reason for any surcharge."""
    cost, why = dict(amounts), []
    for stock in amounts:
        if table.engine.surcharge and (extra := table.engine.surcharge(sender, recipient, stock, table)):
            cost[stock] *= extra[0]
            why.append(extra[1])
    return cost, why


def check_sendable(stock: str, table: AnyTable) -> None:
    sendable = table.rules.transfers.sendable
    if stock not in sendable:
        raise Refusal(f"{label(stock)} cannot be sent; only {listed(map(label, sendable)) or 'nothing'} can")


def deliver_shipments(sender: Power, table: AnyTable) -> Events:
    for shipment in sender.outbox:
        step = Step("transfers", "arrived once every power had acted")
        yield from change(
            table[shipment.to], f"stock.{shipment.stock}", shipment.amount, f"From {sender.name}", step
        )
