"""What the GM can do to any power's forces."""

from decimal import Decimal
from itertools import accumulate

from msgspec.structs import replace

from turnwright.campaign.forces import events
from turnwright.campaign.forces.batches import check_force_room, holder, ids_of, remove
from turnwright.campaign.forces.events import batches_of
from turnwright.campaign.forces.production import deliver, pick_projects
from turnwright.campaign.forces.state import Batch, forces_of, grouped, military_of
from turnwright.campaign.projects.funding import end_projects
from turnwright.campaign.projects.state import projects_of
from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.orders.counts import Count
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.excess import Excess
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power

RULINGS = Orders()


class SetHome(PowerRuling):
    forms = ("home {power} at {place}" + REASON,)
    place: str


@RULINGS.on
def set_home(order: SetHome, context: AnyContext) -> Outcome:
    yield events.HomeSet(order.power, order.place)
    return Receipt()


class Lose(PowerRuling):
    forms = (
        "lose|take {power} {count} {design} [from|in {force}] [batch {batch}]" + REASON,
        "take {count} {design} from {power} [in {force}]" + REASON,
    )
    count: Count
    design: str
    force: str | None = None
    batch: str | None = None


@RULINGS.on
def lose(order: Lose, context: AnyContext) -> Outcome:
    """Losses fall on the batch that is named, or else on the most damaged first."""
    power = context[order.power]
    force, size = (
        holder(military_of(power), order.design, order.force),
        military_of(power).designs[order.design].units,
    )
    batches = sorted(force.of(order.design), key=lambda batch: (-batch.lost, -batch.damage))
    loser = force.name
    if order.batch:
        batches = [batch for batch in batches if names.same(order.batch, [batch.id])]
        loser = f"batch {order.batch}"
        if not batches:
            raise Refusal(f"{force.name} has no {loser} of {order.design}")
    strengths = [size - batch.lost for batch in batches]
    all_there_is = replace(order, count=Count(len(batches)))
    if order.count.in_units:
        units = order.count.number
    elif (whole := order.count.batches(size, order.design)) <= len(batches):
        units = sum(strengths[:whole])
    else:
        held = batches_of(len(batches), order.design, military_of(power).singly)
        raise Excess(f"{loser} has only {held}", fitted=all_there_is)
    if units > sum(strengths):
        raise Excess(
            f"{loser} has only {counted(sum(strengths), 'unit')} of {order.design}", fitted=all_there_is
        )
    destroyed = [batch for batch, upto in zip(batches, accumulate(strengths), strict=True) if upto <= units]
    if destroyed:
        yield from remove(power, force, destroyed)
    if rest := units - sum(strengths[: len(destroyed)]):
        hit = batches[len(destroyed)]
        yield from _end_repair(power, hit)
        yield events.UnitsCounted(
            power.name, force.name, order.design, (hit.id,), hit.lost + rest, hit.damage
        )
    return Receipt(f"{loser} has {figure(sum(strengths) - units)} of {counted(sum(strengths), 'unit')} left")


class Damage(PowerRuling):
    forms = (
        "damage {power} {design} [from|in {force}] [batch {batch}] at {percentage:quantity} percent" + REASON,
    )
    design: str
    percentage: Decimal
    force: str | None = None
    batch: str | None = None


@RULINGS.on
def damage(order: Damage, context: AnyContext) -> Outcome:
    """Set how much of one unit is gone, in the batch that is named or else in the most damaged."""
    power = context[order.power]
    if order.percentage not in range(100):
        raise Refusal(
            "damage is a whole percentage from 0 to 99; a unit that is destroyed is taken with `lose`"
        )
    force = holder(military_of(power), order.design, order.force)
    batches = [
        batch for batch in force.of(order.design) if not order.batch or names.same(order.batch, [batch.id])
    ]
    if not batches:
        raise Refusal(f"{force.name} has no batch {order.batch} of {order.design}")
    hit = max(batches, key=lambda batch: (batch.lost, batch.damage))
    yield from _end_repair(power, hit)
    yield events.UnitsCounted(
        power.name, force.name, order.design, (hit.id,), hit.lost, int(order.percentage)
    )
    return Receipt(f"batch {hit.id} is {events.shortfall(hit.lost, int(order.percentage)) or 'whole'}")


def _end_repair(power: Power, batch: Batch) -> Events:
    """A repair that is under way was priced for the batch as it was."""
    repairs = [p for p in projects_of(power).values() if p.subject == batch.id and p.plan.kind == "repair"]
    yield from end_projects(power, repairs, finished=False)


class Heal(PowerRuling):
    forms = ("repair {power} {force}" + REASON,)
    force: str


@RULINGS.on
def heal(order: Heal, context: AnyContext) -> Outcome:
    power = context[order.power]
    force = forces_of(power)[order.force]
    damaged = [batch for batch in force.batches.values() if batch.is_hurt]
    if not damaged:
        raise Refusal(f"{force.name} has no damaged batches")
    repairs = [
        p for p in projects_of(power).values() if p.subject in force.batches and p.plan.kind == "repair"
    ]
    yield from end_projects(power, repairs, finished=False)
    for design, batches in grouped(damaged).items():
        yield events.UnitsCounted(power.name, force.name, design, ids_of(batches), 0)
    return Receipt(f"{counted(len(damaged), 'batch', 'batches')} back at full strength")


class Complete(PowerRuling):
    forms = ("complete {power} {count} {project}" + REASON,)
    count: Count
    project: str


@RULINGS.on
def complete(order: Complete, context: AnyContext) -> Outcome:
    power = context[order.power]
    projects = pick_projects(power, order.project, order.count, least_advanced=False)
    yield from end_projects(power, projects, finished=True)
    yield from deliver(power, projects, context.turn)
    return Receipt("in service at once")


class PlaceForce(PowerRuling):
    forms = ("place {power} {name} at {place}" + REASON,)
    name: str
    place: str


@RULINGS.on
def place(order: PlaceForce, context: AnyContext) -> Outcome:
    power = context[order.power]
    known = names.same(order.name, forces_of(power))
    if not known:
        check_force_room(power)
    yield events.ForcePlaced(power.name, known or order.name, order.place)
    return Receipt("moved there at once" if known else "a new force")
