"""Sending batches to another power."""

from collections.abc import Callable, Generator, Mapping
from itertools import count
from typing import Any, TypeVar

from turnwright.campaign.forces import events
from turnwright.campaign.forces.batches import BatchOrder, being_worked_on, ids_of, numbered, pick, reserve_at
from turnwright.campaign.forces.events import BatchDesign
from turnwright.campaign.forces.state import UnitTransfer, military_of
from turnwright.campaign.phases import C_contra, P_contra
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.events.base import Event, Step
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.rulebook import Rulebook
from turnwright.projections.state import Power

D_contra = TypeVar("D_contra", bound=BatchDesign, contravariant=True)

# Adds the design of transferred units to the power that receives them, and returns its name there.
Adopt = Callable[[UnitTransfer[D_contra], P_contra, C_contra], Generator[Event, None, str]]

ORDERS = Orders()


class SendBatches(BatchOrder, kw_only=True):
    forms = (
        "send|give {count} {design} [from {force}] to {recipient}",
        "send|give {recipient} {count} {design} [from {force}]",
    )
    recipient: str


@ORDERS.on
def send_batches(order: SendBatches, context: AnyContext) -> Outcome:
    power = context[order.power]
    busy = being_worked_on(power)
    force, batches = pick(
        order, military_of(power), lambda batch: batch.id not in busy, "not being refitted or repaired"
    )
    if force.between:
        raise Refusal(f"{force.name} is between systems")
    yield events.BatchesSent(
        power.name,
        force.name,
        order.design,
        ids_of(batches),
        order.recipient,
        singly=military_of(power).singly,
    )
    return Receipt(
        f"handed over at {force.location}, with the design, once every power has acted", pending=True
    )


def deliver_batches(adopt: Adopt[Any, Any, Any], sender: Power, context: AnyContext) -> Events:
    for transfer in military_of(sender).in_transit:
        yield from deliver(adopt, transfer, sender.name, context)


def deliver(
    adopt: Adopt[Any, Any, Any], transfer: UnitTransfer[Any], sender: str, context: AnyContext
) -> Events:
    power = context[transfer.to]
    name = yield from adopt(transfer, power, context)
    force = yield from reserve_at(transfer.location, power)
    ids = power.new_ids(context.turn, len(transfer.lost))
    step = Step("transfers", "arrived once every power had acted")
    yield events.BatchesAdded(
        power.name,
        force,
        name,
        ids,
        None,
        transfer.lost,
        sender,
        transfer.damage,
        working=(step,),
        singly=military_of(power).singly,
    )


def name_for(wanted: str, design: object, meanings: Mapping[str, object]) -> str:
    """What a received design is called: its own name, unless that already means something else."""
    spellings = (numbered(wanted, number) for number in count(1))
    known = (names.same(name, meanings) or name for name in spellings)
    return next(name for name in known if meanings.get(name, design) == design)


def check_not_a_stock(name: str, rules: Rulebook) -> None:
    if names.find(name, (word for stock, others in rules.stocks.items() for word in (label(stock), *others))):
        raise Refusal(f"{name} is a stock, which `send` could not tell from a design; choose another name")
