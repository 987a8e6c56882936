"""Refitting and repairing batches."""

from collections import Counter
from decimal import Decimal

from turnwright.campaign.forces.batches import being_worked_on, ids_of, pick
from turnwright.campaign.forces.production import project_receipt
from turnwright.campaign.projects.events import Plan, ProjectsStarted
from turnwright.campaign.projects.funding import check_room
from turnwright.common.numbers import divide_up, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.orders import player
from turnwright.systems.after_ether.processors.designs import rate, unit_named
from turnwright.systems.after_ether.processors.legality import check_legal
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.state import EtherContext

ORDERS = Orders()


@ORDERS.on
def refit(order: player.Refit, context: EtherContext) -> Outcome:
    nation, rules, busy = context[order.power], context.rules.refit, being_worked_on(context[order.power])
    old, new = (unit_named(name, nation, context.rules) for name in (order.design, order.target))
    modifications = _modifications(old, new)
    check_legal(new)
    _, batches = pick(
        order, nation.military, lambda batch: batch.id not in busy, "not being refitted or repaired"
    )
    check_room(nation, len(batches))
    each = rules.infantry if "infantry" in new.type.kinds else rules.vehicle
    each *= new.type.multiplier if rules.multiplied else 1
    plan = Plan(
        "refit", order.target, each * modifications, rules.quarters * modifications + new.multiplier_quarters
    )
    what = counted(modifications, "modification")
    step = Step("refit", f"{what} × {each} IP, over {counted(plan.turns, 'quarter')}")
    yield from rate(nation, order.target, new)
    ids = nation.new_ids(context.turn, len(batches))
    yield ProjectsStarted(nation.name, ids, plan, subjects=ids_of(batches), working=(step,))
    return project_receipt(nation, plan, len(batches), what, context)


@ORDERS.on
def repair(order: player.Repair, context: EtherContext) -> Outcome:
    nation, busy = context[order.power], being_worked_on(context[order.power])
    _, batches = pick(
        order, nation.military, lambda batch: batch.is_hurt and batch.id not in busy, "waiting for repair"
    )
    check_room(nation, len(batches))
    design, plans = nation.military.designs[order.design], []
    for batch in batches:
        missing = 100 * batch.lost + batch.damage  # in hundredths of a unit
        cost, quarters = (
            divide_up(whole * missing, 100 * design.units) for whole in (design.cost, design.quarters)
        )
        plans.append(Plan("repair", order.design, cost, quarters))
        units = figure(Decimal(missing) / 100)
        step = Step(
            "repair",
            f"{units} of {design.units} units, of {design.cost} IP and {design.quarters} quarters",
        )
        yield ProjectsStarted(
            nation.name, nation.new_ids(context.turn, 1), plans[-1], subjects=(batch.id,), working=(step,)
        )
    time = counted(max(plan.turns for plan in plans), "quarter")
    return Receipt(f"paid over {time}", {"ip": sum(plan.cost for plan in plans)})


def _modifications(old: Unit, new: Unit) -> int:
    """Each upgrade or downgrade added or removed is one. So is the exchange of one for another."""
    was, will_be = old.blueprint, new.blueprint
    if (was.type, was.elite, was.without) != (will_be.type, will_be.elite, will_be.without):
        raise Refusal(
            "a refit changes only upgrades and downgrades, and not the type, Elite or the aptitudes"
        )
    before, after = (
        Counter({(name, n > 0): abs(n) for name, n in unit.changes.items()}) for unit in (old, new)
    )
    hangars = (was.collars, was.dp_as_cargo) != (will_be.collars, will_be.dp_as_cargo)
    if not (modifications := max((before - after).total(), (after - before).total()) + hangars):
        raise Refusal("the two designs are the same, so there is nothing to refit")
    return modifications
