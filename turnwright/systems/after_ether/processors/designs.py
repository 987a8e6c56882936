"""Drafting designs, and keeping their recorded figures true."""

from collections.abc import Generator
from functools import lru_cache

from turnwright.campaign.forces.events import UnitsCounted
from turnwright.campaign.forces.state import UnitTransfer, uses_design
from turnwright.campaign.forces.unit_transfers import check_not_a_stock, name_for
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.events import Blueprint, Design, DesignRated
from turnwright.systems.after_ether.orders.player import Draft
from turnwright.systems.after_ether.processors.legality import check_legal
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherContext, Nation

ORDERS = Orders()


@ORDERS.on
def draft(order: Draft, context: EtherContext) -> Outcome:
    nation = context[order.power]
    check_legal(Maker.of(nation, context.rules).make(order.blueprint))
    name = names.same(order.name, nation.military.designs)
    if name and nation.military.designs[name].blueprint != order.blueprint and uses_design(nation, name):
        raise Refusal(
            f"{name} is in use as {nation.military.designs[name].blueprint}; give the new design another name"
        )
    return (yield from record_draft(nation, order.name, order.blueprint, context.rules))


def record_draft(nation: Nation, name: str, blueprint: Blueprint, rules: Rules) -> Outcome:
    check_name(name, blueprint, rules)
    name = names.same(name, [*nation.military.designs, *rules.units]) or name
    if name not in nation.military.designs and len(nation.military.designs) >= limits.DESIGNS:
        raise Refusal(f"a nation may have at most {limits.DESIGNS:,} designs", code="over_limit")
    yield from rate(nation, name, Maker.of(nation, rules).make(blueprint))
    design = nation.military.designs[name]
    return Receipt(str(design), worth={"ip": design.cost})


def check_name(name: str, blueprint: Blueprint, rules: Rules) -> None:
    if (kind := names.same(name, rules.units)) and blueprint != Blueprint(kind):
        raise Refusal(f"{kind} is the name of that type's plain design; give this one another name")
    check_not_a_stock(name, rules)


def unit_named(name: str, nation: Nation, rules: Rules) -> Unit:
    """One of the nation's designs, or else the plain design of a unit type."""
    return Maker.of(nation, rules).make(
        nation.military.designs[name].blueprint if name in nation.military.designs else Blueprint(name)
    )


def rate(nation: Nation, name: str, unit: Unit) -> Events:
    """Record a design's figures, if they are new or have changed."""
    design, working = rated(unit)
    before = nation.military.designs.get(name)
    if before != design:
        yield DesignRated(nation.name, name, design, working=working)
    if before and before.units != design.units:
        yield from _scale_losses(nation, name, before.units, design.units)


def adopt(
    transfer: UnitTransfer[Design], nation: Nation, context: EtherContext
) -> Generator[Event, None, str]:
    blueprint = transfer.design.blueprint
    meanings = {name: Blueprint(name) for name in context.rules.units}
    meanings |= {name: design.blueprint for name, design in nation.military.designs.items()}
    name = name_for(transfer.name, blueprint, meanings)
    yield from rate(nation, name, Maker.of(nation, context.rules).make(blueprint))
    return name


def rate_all(nation: Nation, context: EtherContext) -> Events:
    maker = Maker.of(nation, context.rules)
    for name, design in list(nation.military.designs.items()):
        if rated(unit := maker.make(design.blueprint))[0] != design:
            yield from rate(nation, name, unit)


@lru_cache(maxsize=4 * limits.DESIGNS)
def rated(unit: Unit) -> tuple[Design, tuple[Step, ...]]:
    """A design's figures and working. They are cached, since each of the GM's lines rechecks them all."""
    return unit.rate()


def _scale_losses(nation: Nation, name: str, before: int, after: int) -> Events:
    """The size of a batch has changed, and what is missing from each keeps its share."""
    for force in nation.military.forces.values():
        for batch in (batch for batch in force.of(name) if batch.lost):
            step = Step("repair", f"{batch.lost} × {after} ÷ {before}, rounded down")
            lost = batch.lost * after // before
            yield UnitsCounted(
                nation.name, force.name, name, (batch.id,), lost, batch.damage, working=(step,)
            )
