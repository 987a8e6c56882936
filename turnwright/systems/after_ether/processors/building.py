"""Building batches, and spending the quarter's IP on projects."""

from collections.abc import Generator, Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, counted, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Event, Step
from turnwright.events.economy import Plan, ProjectsStarted
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.projects import check_room, due_dates, end_projects, fund_projects
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.projections.state import Project
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.orders import player
from turnwright.systems.after_ether.orders.counts import Count
from turnwright.systems.after_ether.processors.designs import rate, unit_named
from turnwright.systems.after_ether.processors.forces import (
    check_batch_room,
    reserve_at,
    takes_deliveries,
)
from turnwright.systems.after_ether.processors.income import coming_output
from turnwright.systems.after_ether.processors.legality import check_legal
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.state import RESERVE, EtherBoard, EtherTable, Nation

ORDERS = Registry("order")

_FORECAST_QUARTERS = 400
_FORECAST_STEPS = 300_000  # projects times quarters, so a queue of thousands is not followed as far


@ORDERS.on
def build(order: player.Build, table: EtherTable) -> Outcome:
    nation = table[order.power]
    unit = unit_named(order.design, nation, table.rules)
    batches = order.count.batches(unit.type.batch, order.design)
    check_legal(unit)
    _check_mass_production(unit, batches, nation)
    plan = yield from start_building(nation, order.design, batches, order.force, table)
    return project_receipt(plan, batches, counted(batches * unit.type.batch, "unit"), table)


def start_building(
    nation: Nation, name: str, batches: int, into: str | None, table: EtherTable, paid: Decimal = ZERO
) -> Generator[Event, None, Plan]:
    """Start a project for each batch, with as many steps done as what is already paid would cover."""
    unit = unit_named(name, nation, table.rules)
    design, working = unit.rate()
    if not 0 <= paid < design.cost:
        raise Refusal(
            f"a batch of {name} costs {figure(design.cost)} IP, so what is paid runs from 0 to less than that"
        )
    check_room(nation, batches)
    check_batch_room(nation, batches)
    yield from rate(nation, name, unit)
    plan = Plan("build", name, design.cost, design.quarters)
    yield ProjectsStarted(
        nation.name,
        nation.new_ids(table.turn, batches),
        plan,
        None if into == RESERVE else into,
        paid=exact(paid),
        steps=int(paid) * plan.turns // plan.cost,
        working=working,
    )
    return plan


@ORDERS.on
def cancel(order: player.Cancel, table: EtherTable) -> Outcome:
    nation = table[order.power]
    projects = pick_projects(nation, order.project, order.count, least_advanced=True)
    yield from end_projects(nation, projects, finished=False)
    return Receipt(f"{len(projects)} cancelled; the {figure(sum(p.paid for p in projects))} IP paid are lost")


def pick_projects(nation: Nation, design: str, count: Count | None, least_advanced: bool) -> list[Project]:
    projects = sorted((p for p in nation.projects.values() if p.plan.design == design), key=lambda p: -p.paid)
    wanted = count.batches(nation.designs[design].units, design) if count else len(projects)
    if wanted > len(projects):
        raise Refusal(f"only {events.batches_of(len(projects), design)} can be found among the projects")
    return projects[-wanted:] if least_advanced else projects[:wanted]


def spend_industry(nation: Nation, table: EtherTable) -> Events:
    """IP go to what expansion owes, then to the projects. What is left is lost."""
    paid = min(nation["ip_owed"], max(nation["stock.ip"], ZERO))
    for field in ("stock.ip", "ip_owed"):
        yield from change(
            nation, field, -paid, "Work on expansion", Step("ip_owed", "expansion is paid first")
        )
    finished = yield from fund_projects(nation, "stock.ip")
    yield from deliver(nation, finished, table.turn)
    if (idle := nation["stock.ip"]) > 0:
        yield from change(nation, "stock.ip", -idle, "Idle industry", Step("income", "IP cannot be saved"))
        yield Warned(nation.name, f"Idle industry: {figure(idle)} IP go unused this quarter, and are lost.")


def deliver(nation: Nation, projects: Sequence[Project], turn: Turn) -> Events:
    """Put what finished projects made into service."""
    homes = {id: force.name for force in nation.forces.values() for id in force.batches}
    for (plan, into, holder), alike in groupby(
        projects, lambda p: (p.plan, p.into, homes.get(p.subject or ""))
    ):
        ids = tuple(project.subject or project.id for project in alike)
        if holder and plan.kind == "refit":
            yield events.BatchesRefitted(nation.name, holder, plan.design, ids)
        elif holder:
            yield events.UnitsCounted(nation.name, holder, plan.design, ids, 0)
        else:
            if into not in nation.forces or not takes_deliveries(nation.forces[into], nation):
                into = yield from reserve_at(nation.home, nation)
            yield events.BatchesAdded(nation.name, into, plan.design, ids, turn)


def forecast(nation: Nation, board: EtherBoard) -> dict[str, Turn]:
    """When each project will be finished, if no more is ordered."""

    quarters = min(_FORECAST_QUARTERS, _FORECAST_STEPS // max(len(nation.projects), 1))

    def budgets() -> Iterator[tuple[Turn, Decimal]]:
        owed = nation["ip_owed"] - nation["stock.ip"]
        for turn, output in coming_output(nation, board, "industry", quarters):
            yield turn, output - owed
            owed = max(owed - output, ZERO)

    return due_dates(nation.projects.values(), budgets())


def project_receipt(plan: Plan, batches: int, what: str, table: EtherTable) -> Receipt:
    earliest = table.calendar.add(table.turn, plan.turns - 1)
    message = f"{what}, paid over {counted(plan.turns, 'quarter')}, ready in {earliest} at the earliest"
    return Receipt(message, {"ip": plan.cost * batches})


def _check_mass_production(unit: Unit, batches: int, nation: Nation) -> None:
    """A design is the same design under any name."""
    building = (nation.designs[p.plan.design] for p in nation.projects.values() if p.plan.kind == "build")
    net = unit.upgrades - unit.downgrades
    for name, trait in unit.maker.traits.items():
        limited = trait.mass_production is not None and net > trait.mass_production
        if limited and (batches > 1 or any(design.blueprint == unit.blueprint for design in building)):
            raise Refusal(f"with {name}, a design of {net} net upgrades is built one batch at a time")
