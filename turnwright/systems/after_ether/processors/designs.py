"""Drafting designs, and keeping their recorded figures true."""

from collections.abc import Generator
from functools import lru_cache

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Event, Step
from turnwright.events.forces import UnitsCounted
from turnwright.processors.forces.consignments import check_not_a_stock, name_for
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.projections.forces import Consignment
from turnwright.systems.after_ether.events import Blueprint, Design, DesignRated
from turnwright.systems.after_ether.orders.player import Draft
from turnwright.systems.after_ether.processors.legality import check_legal
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherTable, Nation

ORDERS = Registry("order")


@ORDERS.on
def draft(order: Draft, table: EtherTable) -> Outcome:
    nation = table[order.power]
    check_legal(Maker.of(nation, table.rules).make(order.blueprint))
    name = names.same(order.name, nation.designs)
    if name and nation.designs[name].blueprint != order.blueprint and nation.uses(name):
        raise Refusal(
            f"{name} is in use as {nation.designs[name].blueprint}; give the new design another name"
        )
    return (yield from record_draft(nation, order.name, order.blueprint, table.rules))


def record_draft(nation: Nation, name: str, blueprint: Blueprint, rules: Rules) -> Outcome:
    check_name(name, blueprint, rules)
    name = names.same(name, [*nation.designs, *rules.units]) or name
    if name not in nation.designs and len(nation.designs) >= limits.DESIGNS:
        raise Refusal(f"a nation may have at most {limits.DESIGNS:,} designs")
    yield from rate(nation, name, Maker.of(nation, rules).make(blueprint))
    design = nation.designs[name]
    return Receipt(str(design), worth={"ip": design.cost})


def check_name(name: str, blueprint: Blueprint, rules: Rules) -> None:
    if (kind := names.same(name, rules.units)) and blueprint != Blueprint(kind):
        raise Refusal(f"{kind} is the name of that type's plain design; give this one another name")
    check_not_a_stock(name, rules)


def unit_named(name: str, nation: Nation, rules: Rules) -> Unit:
    """One of the nation's designs, or else the plain design of a unit type."""
    return Maker.of(nation, rules).make(
        nation.designs[name].blueprint if name in nation.designs else Blueprint(name)
    )


def rate(nation: Nation, name: str, unit: Unit) -> Events:
    """Record a design's figures, if they are new or have changed."""
    design, working = unit.rate()
    before = nation.designs.get(name)
    if before != design:
        yield DesignRated(nation.name, name, design, working=working)
    if before and before.units != design.units:
        yield from _scale_losses(nation, name, before.units, design.units)


def adopt(consignment: Consignment[Design], nation: Nation, table: EtherTable) -> Generator[Event, None, str]:
    blueprint = consignment.design.blueprint
    meanings = {name: Blueprint(name) for name in table.rules.units}
    meanings |= {name: design.blueprint for name, design in nation.designs.items()}
    name = name_for(consignment.name, blueprint, meanings)
    yield from rate(nation, name, Maker.of(nation, table.rules).make(blueprint))
    return name


def rate_all(nation: Nation, table: EtherTable) -> Events:
    maker = Maker.of(nation, table.rules)
    for name, design in list(nation.designs.items()):
        if _figures(unit := maker.make(design.blueprint)) != design:
            yield from rate(nation, name, unit)


@lru_cache(maxsize=4 * limits.DESIGNS)
def _figures(unit: Unit) -> Design:
    """Remembered, since every design is looked over after every line of the GM's."""
    return unit.rate()[0]


def _scale_losses(nation: Nation, name: str, before: int, after: int) -> Events:
    """The size of a batch has changed, and what is missing from each keeps its share."""
    for force in nation.forces.values():
        for batch in (batch for batch in force.of(name) if batch.lost):
            step = Step("repair", f"{batch.lost} × {after} ÷ {before}, rounded down")
            lost = batch.lost * after // before
            yield UnitsCounted(nation.name, force.name, name, (batch.id,), lost, working=(step,))
