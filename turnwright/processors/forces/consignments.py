"""Sending batches to another power."""

from collections.abc import Callable, Generator, Mapping
from itertools import count
from typing import Any

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import label
from turnwright.events import forces as events
from turnwright.events.base import Event, Step
from turnwright.orders import forces as orders
from turnwright.processors.forces.formations import (
    ArmedTable,
    ids_of,
    in_the_yards,
    numbered,
    pick,
    reserve_at,
)
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.projections.forces import AnyArmed
from turnwright.projections.rulebook import Rulebook

# Of a consignment, the power that receives it and the table: records its design, and gives back its name.
Adopt = Callable[[Any, Any, Any], Generator[Event, None, str]]

ORDERS = Registry("order")


@ORDERS.on
def send_batches(order: orders.SendBatches, table: ArmedTable) -> Outcome:
    power = table[order.power]
    busy = in_the_yards(power)
    force, batches = pick(order, power, lambda batch: batch.id not in busy, "not being refitted or repaired")
    if force.between:
        raise Refusal(f"{force.name} is between systems")
    yield events.BatchesSent(power.name, force.name, order.design, ids_of(batches), order.recipient)
    return Receipt(
        f"handed over at {force.location}, with the design, once every power has acted", pending=True
    )


def deliver_batches(adopt: Adopt, sender: AnyArmed, table: ArmedTable) -> Events:
    for consignment in sender.consigned:
        power = table[consignment.to]
        name = yield from adopt(consignment, power, table)
        force = yield from reserve_at(consignment.location, power)
        ids = power.new_ids(table.turn, len(consignment.lost))
        step = Step("transfers", "arrived once every power had acted")
        yield events.BatchesAdded(
            power.name, force, name, ids, None, consignment.lost, sender.name, working=(step,)
        )


def name_for(wanted: str, design: object, meanings: Mapping[str, object]) -> str:
    """What a received design is called: its own name, unless that already means something else."""
    spellings = (numbered(wanted, number) for number in count(1))
    known = (names.same(name, meanings) or name for name in spellings)
    return next(name for name in known if meanings.get(name, design) == design)


def check_not_a_stock(name: str, rules: Rulebook) -> None:
    if names.find(name, (word for stock, others in rules.stocks.items() for word in (label(stock), *others))):
        raise Refusal(f"{name} is a stock, which `send` could not tell from a design; choose another name")
