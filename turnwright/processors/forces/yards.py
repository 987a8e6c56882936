"""Batches as projects: starting them, cancelling them, and putting them into service."""

from collections.abc import Generator, Sequence
from decimal import Decimal
from itertools import groupby

from turnwright.common.calendar import Turn
from turnwright.common.numbers import exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted, goods, label
from turnwright.events import forces as events
from turnwright.events.base import Event, Step
from turnwright.events.economy import Plan, ProjectsStarted
from turnwright.events.forces import batches_of
from turnwright.orders import forces as orders
from turnwright.orders.counts import Count
from turnwright.processors.forces.formations import ArmedTable, check_batch_room, reserve_at, takes_deliveries
from turnwright.processors.projects import check_room, end_projects
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.projections.forces import RESERVE, AnyArmed, ArmedBoard
from turnwright.projections.state import Project

ORDERS = Registry("order")


def check_can_start(power: AnyArmed, plan: Plan, batches: int, paid: Decimal) -> None:
    if not 0 <= paid < plan.cost:
        cost = goods({power.builds_with: plan.cost})
        raise Refusal(f"a batch of {plan.design} costs {cost}, so what is paid runs from 0 to less than that")
    check_room(power, batches)
    check_batch_room(power, batches)


def started(
    power: AnyArmed, plan: Plan, ids: tuple[str, ...], into: str | None, paid: Decimal, *working: Step
) -> ProjectsStarted:
    """A project for each batch, with as many steps done as what is already paid would cover."""
    steps = int(paid) * plan.turns // plan.cost
    return ProjectsStarted(
        power.name,
        ids,
        plan,
        None if into == RESERVE else into,
        paid=exact(paid),
        steps=steps,
        working=working,
    )


def project_receipt(power: AnyArmed, plan: Plan, batches: int, what: str, board: ArmedBoard) -> Receipt:
    earliest, takes = board.calendar.add(board.turn, plan.turns - 1), counted(plan.turns, board.calendar.noun)
    message = f"{what}, paid over {takes}, ready in {earliest} at the earliest"
    return Receipt(message, {power.builds_with: plan.cost * batches})


@ORDERS.on
def cancel(order: orders.Cancel, table: ArmedTable) -> Outcome:
    power = table[order.power]
    projects = pick_projects(power, order.project, order.count, least_advanced=True)
    yield from end_projects(power, projects, finished=False)
    paid = f"{figure(sum(project.paid for project in projects))} {label(power.builds_with)}"
    return Receipt(f"{len(projects)} cancelled; the {paid} paid are lost")


def pick_projects(power: AnyArmed, design: str, count: Count | None, least_advanced: bool) -> list[Project]:
    projects = sorted((p for p in power.projects.values() if p.plan.design == design), key=lambda p: -p.paid)
    wanted = count.batches(power.designs[design].units, design) if count else len(projects)
    if wanted > len(projects):
        raise Refusal(f"only {batches_of(len(projects), design)} can be found among the projects")
    return projects[-wanted:] if least_advanced else projects[:wanted]


def deliver(power: AnyArmed, projects: Sequence[Project], turn: Turn) -> Events:
    """Put what finished projects made into service."""
    homes = {id: force.name for force in power.forces.values() for id in force.batches}
    for (plan, into, holder), alike in groupby(
        projects, lambda p: (p.plan, p.into, homes.get(p.subject or ""))
    ):
        ids = tuple(project.subject or project.id for project in alike)
        if holder and plan.kind == "refit":
            yield events.BatchesRefitted(power.name, holder, plan.design, ids)
        elif holder:
            yield events.UnitsCounted(power.name, holder, plan.design, ids, 0)
        else:
            if into not in power.forces or not takes_deliveries(power.forces[into], power):
                into = yield from reserve_at(power.home, power)
            yield events.BatchesAdded(power.name, into, plan.design, ids, turn)


def enlist(
    power: AnyArmed, design: str, batches: int, into: str | None, turn: Turn
) -> Generator[Event, None, str]:
    """Put batches into service at once, and give back the force that took them."""
    force = into if into in power.forces else (yield from reserve_at(power.home, power))
    yield events.BatchesAdded(power.name, force, design, power.new_ids(turn, batches))
    return force
