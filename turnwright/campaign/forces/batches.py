"""Finding the batches that an order means, and the force that takes new ones."""

from collections.abc import Callable, Collection, Generator, Sequence
from itertools import count

from turnwright.campaign.forces import events
from turnwright.campaign.forces.events import batches_of
from turnwright.campaign.forces.state import (
    RESERVE,
    AnyForce,
    AnyMilitary,
    B,
    Batch,
    D,
    F,
    Force,
    Military,
    forces_of,
    military_of,
)
from turnwright.campaign.projects.funding import end_projects
from turnwright.campaign.projects.state import projects_of
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Event
from turnwright.orders.counts import Count
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import Events
from turnwright.projections.state import Power


class ForceOrder(PowerOrder):
    clerical = True
    force: str


class BatchOrder(PowerOrder, kw_only=True):
    """An order for some batches. It may leave out their force if only one has that design."""

    count: Count
    design: str
    force: str | None = None


def check_not_held(military: AnyMilitary, *forces: str) -> None:
    for force in forces:
        if force in military.held:
            raise Refusal(f"{force} is held in the battle {military.held[force]} until that is settled")


def holder(military: Military[B, F, D], design: str, force: str | None) -> F:
    """The force that an order names, or else the only one with that design."""
    holders = [each for each in military.forces.values() if each.of(design)]
    if not holders:
        raise Refusal(f"no force has any {design}")
    if force is None and len(holders) > 1:
        raise Refusal(f"say which force, as {design} serves in {listed(each.name for each in holders)}")
    return military.forces[force] if force else holders[0]


def pick(
    order: BatchOrder, military: Military[B, Force[B], D], fit: Callable[[B], bool] = bool, what: str = ""
) -> tuple[Force[B], list[B]]:
    """The batches that an order means: the first of its force that are fit for it."""
    force = holder(military, order.design, order.force)
    check_not_held(military, force.name)
    wanted = order.count.batches(military.designs[order.design].units, order.design)
    found = [batch for batch in force.of(order.design) if fit(batch)]
    if len(found) < wanted:
        raise Refusal(
            f"{force.name} has only {batches_of(len(found), order.design, military.singly)} {what}".rstrip()
        )
    return force, found[:wanted]


def ids_of(batches: Sequence[Batch]) -> tuple[str, ...]:
    return tuple(batch.id for batch in batches)


def being_worked_on(power: Power) -> set[str | None]:
    return {project.subject for project in projects_of(power).values()}


def check_batch_room(power: Power, more: int) -> None:
    built = sum(len(force.batches) for force in forces_of(power).values())
    building = sum(project.subject is None for project in projects_of(power).values())
    if built + building + more > limits.BATCHES:
        what = "items" if military_of(power).singly else "batches"
        raise Refusal(
            f"a power may have at most {limits.BATCHES:,} {what}, built and building", code="over_limit"
        )


def check_force_room(power: Power) -> None:
    if len(forces_of(power)) >= limits.FORCES:
        raise Refusal(f"a power may have at most {limits.FORCES:,} forces", code="over_limit")


def takes_deliveries(force: AnyForce, power: Power) -> bool:
    return not force.route and force.name not in military_of(power).held


def reserve_at(place: str, power: Power) -> Generator[Event, None, str]:
    """The reserve that stands at a place, formed if there is none."""
    wanted = RESERVE if names.key(place) == names.key(military_of(power).home) else f"{RESERVE} at {place}"
    for number in count(1):
        name = numbered(wanted, number)
        force = forces_of(power).get(names.same(name, forces_of(power)) or name)
        if force is None:
            yield events.ForcePlaced(power.name, name, place)
            return name
        if takes_deliveries(force, power) and names.key(force.location) == names.key(place):
            return force.name
    raise AssertionError


def numbered(name: str, number: int, always: bool = False) -> str:
    """A name, with a number unless it is the first, cut short if need be to stay within the limit."""
    suffix = f" {number}" if always or number > 1 else ""
    return name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number if it is taken."""
    spellings = (numbered(name, number) for number in count(1))
    return next(each for each in spellings if not names.same(each, taken))


def remove(power: Power, force: AnyForce, batches: Sequence[Batch]) -> Events:
    """Take batches of one design out of play, with any work on them."""
    gone = {batch.id for batch in batches}
    work = [project for project in projects_of(power).values() if project.subject in gone]
    yield from end_projects(power, work, finished=False)
    yield events.BatchesRemoved(
        power.name, force.name, batches[0].design, ids_of(batches), singly=military_of(power).singly
    )
