"""Building batches, and spending the quarter's IP on projects."""

from collections.abc import Generator, Iterator
from decimal import Decimal

from turnwright.campaign.forces.production import Build, check_can_start, deliver, project_receipt, started
from turnwright.campaign.projects.events import Plan
from turnwright.campaign.projects.funding import due_dates, fund_projects
from turnwright.campaign.projects.state import projects_of
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Event, Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome
from turnwright.systems.after_ether.processors.designs import rate, rated, unit_named
from turnwright.systems.after_ether.processors.income import coming_output
from turnwright.systems.after_ether.processors.legality import check_legal
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.state import EtherContext, EtherView, Nation

ORDERS = Orders()

_FORECAST_QUARTERS = 400


@ORDERS.on
def build(order: Build, context: EtherContext) -> Outcome:
    nation = context[order.power]
    unit = unit_named(order.design, nation, context.rules)
    batches = order.count.batches(unit.type.batch, order.design)
    check_legal(unit)
    _check_mass_production(unit, batches, nation)
    plan = yield from start_building(nation, order.design, batches, order.force, context)
    return project_receipt(nation, plan, batches, counted(batches * unit.type.batch, "unit"), context)


def start_building(
    nation: Nation, name: str, batches: int, into: str | None, context: EtherContext, paid: Decimal = ZERO
) -> Generator[Event, None, Plan]:
    unit = unit_named(name, nation, context.rules)
    design, working = rated(unit)
    plan = Plan("build", name, design.cost, design.quarters)
    check_can_start(nation, plan, batches, paid)
    yield from rate(nation, name, unit)
    yield started(nation, plan, nation.new_ids(context.turn, batches), into, paid, *working)
    return plan


def spend_industry(nation: Nation, context: EtherContext) -> Events:
    """IP go to what expansion owes, then to the projects. What is left is lost, unless it is saved."""
    paid = min(nation["ip_owed"], max(nation["stock.ip"], ZERO))
    for field in ("stock.ip", "ip_owed"):
        yield from change(
            nation, field, -paid, "Work on expansion", Step("ip_owed", "expansion is paid first")
        )
    finished = yield from fund_projects(nation, "stock.ip")
    yield from deliver(nation, finished, context.turn)
    if (idle := nation["stock.ip"]) > 0 and not context.rules.income.save_ip:
        yield from change(nation, "stock.ip", -idle, "Idle industry", Step("income", "IP cannot be saved"))
        yield Warned(nation.name, f"Idle industry: {figure(idle)} IP go unused this quarter, and are lost.")


def forecast(nation: Nation, view: EtherView) -> dict[str, Turn]:
    """When each project will be finished, if no more is ordered."""

    def budgets() -> Iterator[tuple[Turn, Decimal]]:
        owed = nation["ip_owed"] - nation["stock.ip"]
        for turn, output in coming_output(nation, view, "industry", _FORECAST_QUARTERS):
            yield turn, output - owed
            owed = max(owed - output, ZERO)

    return due_dates(projects_of(nation).values(), budgets(), view.rules.income.save_ip)


def _check_mass_production(unit: Unit, batches: int, nation: Nation) -> None:
    """A design is the same design under any name."""
    building = (
        nation.military.designs[p.plan.design] for p in projects_of(nation).values() if p.plan.kind == "build"
    )
    net = unit.upgrades - unit.downgrades
    for name, trait in unit.maker.traits.items():
        limited = trait.mass_production is not None and net > trait.mass_production
        if limited and (batches > 1 or any(design.blueprint == unit.blueprint for design in building)):
            raise Refusal(f"with {name}, a design of {net} net upgrades is built one batch at a time")
