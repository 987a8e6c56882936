"""Building batches as projects: starting them, cancelling them, and putting them into service.

`Build` has no handler here. Each game prices and builds in its own way, and so supplies its own.
"""

from collections.abc import Generator, Sequence
from decimal import Decimal
from itertools import groupby
from types import MappingProxyType

from turnwright.campaign.forces import events
from turnwright.campaign.forces.batches import check_batch_room, reserve_at, takes_deliveries
from turnwright.campaign.forces.events import batches_of
from turnwright.campaign.forces.state import RESERVE, forces_of, military_of
from turnwright.campaign.projects.events import Plan, ProjectsStarted
from turnwright.campaign.projects.funding import check_room, end_projects
from turnwright.campaign.projects.state import Project, projects_of
from turnwright.common.calendar import Turn
from turnwright.common.numbers import exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, goods, label
from turnwright.events.base import Event, Step
from turnwright.orders.counts import Count
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView

ORDERS = Orders()


_BUILD = "build|construct|make|produce|buy|purchase|recruit|raise|train|commission"


_INTO = " [into|in|for {force:destination}]"


class Build(PowerOrder):
    forms = (
        "build {count} {design:buildable} [into|in|for {force:destination}]",
        "build {design:buildable} {count:times} [into|in|for {force:destination}]",
    )
    also = (
        _BUILD + " [me|us] {count} {design:buildable}" + _INTO,
        _BUILD + " {design:buildable} {count:times}" + _INTO,
        _BUILD + " {design:buildable}" + _INTO,
        "start|begin building|constructing {count} {design:buildable}" + _INTO,
    )
    implied = MappingProxyType({"count": Count(1)})
    count: Count
    design: str
    force: str | None = None


class GiveBatches(PowerRuling):
    forms = (
        "give {power} {count} {design:buildable} [into|in {force:destination}]" + REASON,
        "give {count} {design:buildable} to {power} [into|in {force:destination}]" + REASON,
    )
    count: Count
    design: str
    force: str | None = None


class StartProjects(PowerRuling):
    forms = (
        "project {power} {count} {design:buildable} [paid {paid:number}] [into|in {force:destination}]"
        + REASON,
    )
    count: Count
    design: str
    paid: Decimal = Decimal(0)
    force: str | None = None


def check_can_start(power: Power, plan: Plan, batches: int, paid: Decimal) -> None:
    if not 0 <= paid < plan.cost:
        cost = goods({military_of(power).builds_with: plan.cost})
        raise Refusal(f"a batch of {plan.design} costs {cost}, so what is paid runs from 0 to less than that")
    check_room(power, batches)
    check_batch_room(power, batches)


def started(
    power: Power, plan: Plan, ids: tuple[str, ...], into: str | None, paid: Decimal, *working: Step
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


def project_receipt(power: Power, plan: Plan, batches: int, what: str, view: AnyView) -> Receipt:
    earliest, takes = view.calendar.add(view.turn, plan.turns - 1), counted(plan.turns, view.calendar.noun)
    message = f"{what}, paid over {takes}, ready in {earliest} at the earliest"
    return Receipt(message, {military_of(power).builds_with: plan.cost * batches})


class Cancel(PowerOrder):
    forms = ("cancel {count} {project}", "cancel all {project}")
    clerical = True
    project: str
    count: Count | None = None


@ORDERS.on
def cancel(order: Cancel, context: AnyContext) -> Outcome:
    power = context[order.power]
    projects = pick_projects(power, order.project, order.count, least_advanced=True)
    yield from end_projects(power, projects, finished=False)
    paid = f"{figure(sum(project.paid for project in projects))} {label(military_of(power).builds_with)}"
    return Receipt(f"{len(projects)} cancelled; the {paid} paid are lost")


def pick_projects(power: Power, design: str, count: Count | None, least_advanced: bool) -> list[Project]:
    projects = sorted(
        (p for p in projects_of(power).values() if p.plan.design == design), key=lambda p: -p.paid
    )
    wanted = count.batches(military_of(power).designs[design].units, design) if count else len(projects)
    if wanted > len(projects):
        found = batches_of(len(projects), design, military_of(power).singly)
        raise Refusal(f"only {found} can be found among the projects")
    return projects[-wanted:] if least_advanced else projects[:wanted]


def deliver(power: Power, projects: Sequence[Project], turn: Turn) -> Events:
    """Put what finished projects made into service."""
    homes = {id: force.name for force in forces_of(power).values() for id in force.batches}
    for (plan, into, holder), alike in groupby(
        projects, lambda p: (p.plan, p.into, homes.get(p.subject or ""))
    ):
        ids = tuple(project.subject or project.id for project in alike)
        if holder and plan.kind == "refit":
            yield events.BatchesRefitted(power.name, holder, plan.design, ids)
        elif holder:
            yield events.UnitsCounted(power.name, holder, plan.design, ids, 0)
        else:
            if into not in forces_of(power) or not takes_deliveries(forces_of(power)[into], power):
                into = yield from reserve_at(military_of(power).home, power)
            yield events.BatchesAdded(
                power.name, into, plan.design, ids, turn, singly=military_of(power).singly
            )


def enlist(
    power: Power, design: str, batches: int, into: str | None, turn: Turn
) -> Generator[Event, None, str]:
    """Put batches into service at once, and give back the force that took them."""
    force = into if into in forces_of(power) else (yield from reserve_at(military_of(power).home, power))
    yield events.BatchesAdded(
        power.name, force, design, power.new_ids(turn, batches), singly=military_of(power).singly
    )
    return force
