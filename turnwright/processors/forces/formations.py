"""Forming forces, and moving batches between them."""

from collections.abc import Callable, Generator, Sequence
from itertools import count
from typing import Any

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import listed
from turnwright.events import forces as events
from turnwright.events.base import Event
from turnwright.events.forces import batches_of
from turnwright.orders import forces as orders
from turnwright.processors.engagements import check_not_held
from turnwright.processors.projects import end_projects
from turnwright.processors.table import Events, Outcome, Receipt, Table
from turnwright.projections.forces import RESERVE, AnyArmed, AnyForce, Armed, B, Batch, D, F, Force, grouped
from turnwright.projections.war import Theatre

ArmedTable = Table[Theatre, AnyArmed, Any]

ORDERS = Registry("order")


def holder(power: Armed[B, F, D], design: str, force: str | None) -> F:
    """The force that an order names, or else the only one with that design."""
    holders = [each for each in power.forces.values() if each.of(design)]
    if not holders:
        raise Refusal(f"no force has any {design}")
    if force is None and len(holders) > 1:
        raise Refusal(f"say which force, as {design} serves in {listed(each.name for each in holders)}")
    return power.forces[force] if force else holders[0]


def pick(
    order: orders.BatchOrder, power: Armed[B, Force[B], D], fit: Callable[[B], bool] = bool, what: str = ""
) -> tuple[Force[B], list[B]]:
    """The batches that an order means: the first of its force that are fit for it."""
    force = holder(power, order.design, order.force)
    check_not_held(power, force.name)
    wanted = order.count.batches(power.designs[order.design].units, order.design)
    found = [batch for batch in force.of(order.design) if fit(batch)]
    if len(found) < wanted:
        raise Refusal(f"{force.name} has only {batches_of(len(found), order.design)} {what}".rstrip())
    return force, found[:wanted]


def ids_of(batches: Sequence[Batch]) -> tuple[str, ...]:
    return tuple(batch.id for batch in batches)


def in_the_yards(power: AnyArmed) -> set[str | None]:
    return {project.subject for project in power.projects.values()}


def check_batch_room(power: AnyArmed, more: int) -> None:
    built = sum(len(force.batches) for force in power.forces.values())
    building = sum(project.subject is None for project in power.projects.values())
    if built + building + more > limits.BATCHES:
        raise Refusal(f"a power may have at most {limits.BATCHES:,} batches, built and building")


def check_force_room(power: AnyArmed) -> None:
    if len(power.forces) >= limits.FORCES:
        raise Refusal(f"a power may have at most {limits.FORCES:,} forces")


def takes_deliveries(force: AnyForce, power: AnyArmed) -> bool:
    return not force.route and force.name not in power.held


def reserve_at(place: str, power: AnyArmed) -> Generator[Event, None, str]:
    """The reserve that stands at a place, formed if there is none."""
    wanted = RESERVE if names.key(place) == names.key(power.home) else f"{RESERVE} at {place}"
    for number in count(1):
        name = numbered(wanted, number)
        force = power.forces.get(names.same(name, power.forces) or name)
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


def remove(power: AnyArmed, force: AnyForce, batches: Sequence[Batch]) -> Events:
    """Take batches of one design out of play, with any work on them."""
    gone = {batch.id for batch in batches}
    work = [project for project in power.projects.values() if project.subject in gone]
    yield from end_projects(power, work, finished=False)
    yield events.BatchesRemoved(power.name, force.name, batches[0].design, ids_of(batches))


@ORDERS.on
def form(order: orders.Form, table: ArmedTable) -> Outcome:
    power = table[order.power]
    _check_free(order.name, power)
    check_force_room(power)
    what = "home, base or force of yours at"
    place = names.choose(order.place, power.places(), what) if order.place else power.home
    yield events.ForcePlaced(power.name, order.name, place)
    return Receipt(f"an idle force at {place}")


@ORDERS.on
def rename(order: orders.Rename, table: ArmedTable) -> Outcome:
    check_not_held(table[order.power], order.force)
    if names.key(order.name) != names.key(order.force):
        _check_free(order.name, table[order.power])
    yield events.ForceRenamed(order.power, order.force, order.name)
    return Receipt()


@ORDERS.on
def disband(order: orders.Disband, table: ArmedTable) -> Outcome:
    check_not_held(table[order.power], order.force)
    if table[order.power].forces[order.force].batches:
        raise Refusal(f"{order.force} still has batches: merge it into another force, or scrap them")
    yield events.ForceDisbanded(order.power, order.force)
    return Receipt()


@ORDERS.on
def merge(order: orders.Merge, table: ArmedTable) -> Outcome:
    power = table[order.power]
    force = power.forces[order.force]
    yield from _meet(power, force, order.to)
    for design, batches in grouped(force.batches.values()).items():
        yield events.BatchesTransferred(power.name, force.name, design, ids_of(batches), order.to)
    yield events.ForceDisbanded(power.name, force.name, order.to)
    return Receipt()


@ORDERS.on
def transfer(order: orders.Transfer, table: ArmedTable) -> Outcome:
    power = table[order.power]
    force, batches = pick(order, power)
    to = names.same(order.to, power.forces) or order.to
    yield from _meet(power, force, to)
    yield events.BatchesTransferred(power.name, force.name, order.design, ids_of(batches), to)
    return Receipt(f"from {force.name}, at {force.location}")


@ORDERS.on
def scrap(order: orders.Scrap, table: ArmedTable) -> Outcome:
    power = table[order.power]
    force, batches = pick(order, power)
    weakest = sorted(force.of(order.design), key=lambda batch: -batch.lost)
    yield from remove(power, force, weakest[: len(batches)])
    return Receipt(f"from {force.name}, the most damaged first; nothing is refunded")


@ORDERS.on
def take_stance(order: orders.TakeStance, table: ArmedTable) -> Outcome:
    check_not_held(table[order.power], order.force)
    yield events.StanceSet(order.power, order.force, order.stance)
    return Receipt("in any battle that opens from now on")


def _check_free(name: str, power: AnyArmed) -> None:
    if taken := names.same(name, power.forces):
        raise Refusal(f"there is already a force {taken}")


def _meet(power: AnyArmed, force: AnyForce, name: str) -> Events:
    """Batches pass only between forces in one place. An empty force goes to where its first batches are."""
    check_not_held(power, force.name, name)
    other = power.forces.get(name)
    if other is force:
        raise Refusal(f"those batches are already in {name}")
    if other is None:
        check_force_room(power)
    if under_way := [each.name for each in (force, other) if each and each.between and each.batches]:
        raise Refusal(f"{under_way[0]} is between systems")
    if other is None or other.between or names.key(other.location) != names.key(force.location):
        if other and other.batches and force.batches:
            raise Refusal(f"{force.name} is at {force.location}, but {name} is at {other.location}")
        if force.batches:
            yield events.ForcePlaced(power.name, name, force.location)
