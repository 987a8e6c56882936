"""Sending stocks. They arrive after every power has acted, so it does not matter who acts first."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Self

from msgspec import field

from turnwright.campaign.economy.events import Sent, Shipment
from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.common.wording import label, listed
from turnwright.events.base import Step
from turnwright.events.game import BooksClosed
from turnwright.events.succession import Renaming
from turnwright.orders.player import PowerOrder
from turnwright.processors.accounts import change, pay
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power

ORDERS = Orders()
FOLDS = Folds()


class Outbox(PowerPart):
    key = "outbox"

    shipments: list[Shipment] = field(default_factory=list)  # this turn's

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        """It is empty between turns."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """It is empty between turns."""


@FOLDS.on
def sent(power: Power, event: Sent) -> None:
    Outbox.of(power).shipments.append(event.shipment)


@FOLDS.on
def books_closed(power: Power, event: BooksClosed) -> None:
    Outbox.of(power).shipments = []


class Send(PowerOrder):
    forms = ("send|give|pay {amount} {stock} to {recipient}", "send|give|pay {recipient} {amount} {stock}")
    also = (
        "send|give|pay|transfer|gift|donate [over] {amount} [of] {stock} [over] to {recipient} [as a gift]",
        "send|give|pay|transfer|gift|donate [to] {recipient} [,] {amount} {stock}",
    )
    amount: int
    stock: str
    recipient: str


@ORDERS.on
def send(order: Send, context: AnyContext) -> Outcome:
    check_sendable(order.stock, context)
    price, why = cost_of_sending(order.power, order.recipient, {order.stock: exact(order.amount)}, context)
    step = Step("transfers", "paid when sent")
    yield from pay(context[order.power], price, f"Sent to {order.recipient}", step, *why)
    yield Sent(order.power, Shipment(order.recipient, order.stock, exact(order.amount)))
    return Receipt(
        "; ".join([*(each.text for each in why), "arrives once every power has acted"]), price, pending=True
    )


def cost_of_sending(
    sender: str, recipient: str, amounts: Mapping[str, Decimal], context: AnyContext
) -> tuple[dict[str, Decimal], list[Step]]:
    """What the sender pays so that these amounts arrive, and the reason for any surcharge."""
    cost, why = dict(amounts), []
    for stock in amounts:
        if extra := context.engine.hooks.surcharge(sender, recipient, stock, context):
            cost[stock] *= extra[0]
            why.append(extra[1])
    return cost, why


def check_sendable(stock: str, context: AnyContext) -> None:
    sendable = context.rules.transfers.sendable
    if stock not in sendable:
        raise Refusal(f"{label(stock)} cannot be sent; only {listed(map(label, sendable)) or 'nothing'} can")


def deliver_shipments(sender: Power, context: AnyContext) -> Events:
    for shipment in Outbox.of(sender).shipments:
        step = Step("transfers", "arrived once every power had acted")
        yield from change(
            context[shipment.to], f"stock.{shipment.stock}", shipment.amount, f"From {sender.name}", step
        )
