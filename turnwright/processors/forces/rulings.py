"""What the GM can do to any power's forces."""

from itertools import accumulate

from msgspec.structs import replace

from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted
from turnwright.events import forces as events
from turnwright.events.forces import batches_of
from turnwright.orders import forces as orders
from turnwright.orders.counts import Count
from turnwright.processors.excess import Excess
from turnwright.processors.forces.formations import ArmedTable, check_force_room, holder, ids_of, remove
from turnwright.processors.forces.yards import deliver, pick_projects
from turnwright.processors.projects import end_projects
from turnwright.processors.table import Outcome, Receipt
from turnwright.projections.forces import grouped

RULINGS = Registry("order")


@RULINGS.on
def set_home(order: orders.SetHome, table: ArmedTable) -> Outcome:
    yield events.HomeSet(order.power, order.place)
    return Receipt()


@RULINGS.on
def lose(order: orders.Lose, table: ArmedTable) -> Outcome:
    """Losses fall on the batch that is named, or else on the most damaged first."""
    power = table[order.power]
    force, size = holder(power, order.design, order.force), power.designs[order.design].units
    batches = sorted(force.of(order.design), key=lambda batch: -batch.lost)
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
        raise Excess(f"{loser} has only {batches_of(len(batches), order.design)}", fitted=all_there_is)
    if units > sum(strengths):
        raise Excess(
            f"{loser} has only {counted(sum(strengths), 'unit')} of {order.design}", fitted=all_there_is
        )
    destroyed = [batch for batch, upto in zip(batches, accumulate(strengths), strict=True) if upto <= units]
    if destroyed:
        yield from remove(power, force, destroyed)
    if rest := units - sum(strengths[: len(destroyed)]):
        hit = batches[len(destroyed)]
        repairs = [p for p in power.projects.values() if p.subject == hit.id and p.plan.kind == "repair"]
        yield from end_projects(power, repairs, finished=False)  # it was priced for a smaller loss
        yield events.UnitsCounted(power.name, force.name, order.design, (hit.id,), hit.lost + rest)
    return Receipt(f"{loser} has {figure(sum(strengths) - units)} of {counted(sum(strengths), 'unit')} left")


@RULINGS.on
def heal(order: orders.Heal, table: ArmedTable) -> Outcome:
    power = table[order.power]
    force = power.forces[order.force]
    damaged = [batch for batch in force.batches.values() if batch.lost]
    if not damaged:
        raise Refusal(f"{force.name} has no damaged batches")
    repairs = [p for p in power.projects.values() if p.subject in force.batches and p.plan.kind == "repair"]
    yield from end_projects(power, repairs, finished=False)
    for design, batches in grouped(damaged).items():
        yield events.UnitsCounted(power.name, force.name, design, ids_of(batches), 0)
    return Receipt(f"{counted(len(damaged), 'batch', 'batches')} back at full strength")


@RULINGS.on
def complete(order: orders.Complete, table: ArmedTable) -> Outcome:
    power = table[order.power]
    projects = pick_projects(power, order.project, order.count, least_advanced=False)
    yield from end_projects(power, projects, finished=True)
    yield from deliver(power, projects, table.turn)
    return Receipt("in service at once")


@RULINGS.on
def place(order: orders.Place, table: ArmedTable) -> Outcome:
    power = table[order.power]
    known = names.same(order.name, power.forces)
    if not known:
        check_force_room(power)
    yield events.ForcePlaced(power.name, known or order.name, order.place)
    return Receipt("moved there at once" if known else "a new force")
