"""Sending batches to another nation."""

from itertools import count

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Step
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.events import Blueprint
from turnwright.systems.after_ether.orders import player
from turnwright.systems.after_ether.processors.designs import rate
from turnwright.systems.after_ether.processors.forces import ids_of, in_the_yards, numbered, pick, reserve_at
from turnwright.systems.after_ether.processors.pricing import Maker
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherTable, Nation

ORDERS = Registry("order")


@ORDERS.on
def send_batches(order: player.SendBatches, table: EtherTable) -> Outcome:
    nation = table[order.power]
    busy = in_the_yards(nation)
    force, batches = pick(order, nation, lambda batch: batch.id not in busy, "not being refitted or repaired")
    if force.between:
        raise Refusal(f"{force.name} is between systems")
    yield events.BatchesSent(nation.name, force.name, order.design, ids_of(batches), order.recipient)
    return Receipt(
        f"handed over at {force.location}, with the design, once every power has acted", pending=True
    )


def deliver_batches(sender: Nation, table: EtherTable) -> Events:
    for consignment in sender.consigned:
        nation, blueprint = table[consignment.to], consignment.design.blueprint
        name = _name_for(consignment.name, blueprint, nation, table.rules)
        yield from rate(nation, name, Maker.of(nation, table.rules).make(blueprint))
        force = yield from reserve_at(consignment.location, nation)
        ids = nation.new_ids(table.turn, len(consignment.lost))
        step = Step("transfers", "arrived once every power had acted")
        yield events.BatchesAdded(
            nation.name, force, name, ids, None, consignment.lost, sender.name, working=(step,)
        )


def _name_for(wanted: str, blueprint: Blueprint, nation: Nation, rules: Rules) -> str:
    """What a received design is called: its own name, unless that already means something else."""
    meanings = {name: Blueprint(name) for name in rules.units}
    meanings |= {name: design.blueprint for name, design in nation.designs.items()}
    spellings = (numbered(wanted, number) for number in count(1))
    known = (names.same(name, meanings) or name for name in spellings)
    return next(name for name in known if meanings.get(name, blueprint) == blueprint)
