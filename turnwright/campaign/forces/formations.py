"""Forming forces, and moving batches between them."""

from turnwright.campaign.forces import events
from turnwright.campaign.forces.batches import (
    BatchOrder,
    ForceOrder,
    check_force_room,
    check_not_held,
    ids_of,
    pick,
    remove,
)
from turnwright.campaign.forces.state import AnyForce, forces_of, grouped, military_of, places_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.stances import Stance
from turnwright.orders.player import PowerOrder
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Orders()


class FormForce(PowerOrder):
    forms = ("form {name} [at {place}]",)
    also = ("form|create [a] [new] force|fleet|army called|named {name} [at {place}]",)
    clerical = True
    name: str
    place: str | None = None


@ORDERS.on
def form(order: FormForce, context: AnyContext) -> Outcome:
    power = context[order.power]
    _check_free(order.name, power)
    check_force_room(power)
    what = "home, base or force of yours at"
    place = names.choose(order.place, places_of(power), what) if order.place else military_of(power).home
    yield events.ForcePlaced(power.name, order.name, place)
    return Receipt(f"an idle force at {place}")


class Rename(ForceOrder):
    forms = ("rename {force} to|as {name}",)
    name: str


@ORDERS.on
def rename(order: Rename, context: AnyContext) -> Outcome:
    check_not_held(military_of(context[order.power]), order.force)
    if names.key(order.name) != names.key(order.force):
        _check_free(order.name, context[order.power])
    yield events.ForceRenamed(order.power, order.force, order.name)
    return Receipt()


class Disband(ForceOrder):
    forms = ("disband {force}",)


@ORDERS.on
def disband(order: Disband, context: AnyContext) -> Outcome:
    check_not_held(military_of(context[order.power]), order.force)
    if forces_of(context[order.power])[order.force].batches:
        raise Refusal(f"{order.force} still has units: merge it into another force, or scrap them")
    yield events.ForceDisbanded(order.power, order.force)
    return Receipt()


class Merge(ForceOrder):
    forms = ("merge {force} into {to:force}",)
    also = ("merge|combine {force} into|with {to:force}",)
    to: str


@ORDERS.on
def merge(order: Merge, context: AnyContext) -> Outcome:
    power = context[order.power]
    force = forces_of(power)[order.force]
    yield from _meet(power, force, order.to)
    for design, batches in grouped(force.batches.values()).items():
        yield events.BatchesTransferred(
            power.name, force.name, design, ids_of(batches), order.to, singly=military_of(power).singly
        )
    yield events.ForceDisbanded(power.name, force.name, order.to)
    return Receipt()


class Transfer(BatchOrder, kw_only=True):
    forms = ("transfer {count} {design} [from {force}] to|into {to:destination}",)
    also = ("move {count} {design} from {force} to|into {to:destination}",)
    clerical = True
    to: str


@ORDERS.on
def transfer(order: Transfer, context: AnyContext) -> Outcome:
    power = context[order.power]
    force, batches = pick(order, military_of(power))
    to = names.same(order.to, forces_of(power)) or order.to
    yield from _meet(power, force, to)
    yield events.BatchesTransferred(
        power.name, force.name, order.design, ids_of(batches), to, singly=military_of(power).singly
    )
    return Receipt(f"from {force.name}, at {force.location}")


class Scrap(BatchOrder):
    forms = ("scrap {count} {design} [from|in {force}]",)
    clerical = True


@ORDERS.on
def scrap(order: Scrap, context: AnyContext) -> Outcome:
    power = context[order.power]
    force, batches = pick(order, military_of(power))
    weakest = sorted(force.of(order.design), key=lambda batch: (-batch.lost, -batch.damage))
    yield from remove(power, force, weakest[: len(batches)])
    return Receipt(f"from {force.name}, the most damaged first; nothing is refunded")


class TakeStance(ForceOrder):
    forms = ("stance {force} {stance}", "stance {force} to|: {stance}")
    stance: Stance


@ORDERS.on
def take_stance(order: TakeStance, context: AnyContext) -> Outcome:
    check_not_held(military_of(context[order.power]), order.force)
    yield events.StanceSet(order.power, order.force, order.stance)
    return Receipt("in any battle that opens from now on")


def _check_free(name: str, power: Power) -> None:
    if taken := names.same(name, forces_of(power)):
        raise Refusal(f"there is already a force {taken}")


def _meet(power: Power, force: AnyForce, name: str) -> Events:
    """Batches pass only between forces in one place. An empty force goes to where its first batches are."""
    check_not_held(military_of(power), force.name, name)
    other = forces_of(power).get(name)
    if other is force:
        raise Refusal(f"they are already in {name}")
    if other is None:
        check_force_room(power)
    if under_way := [each.name for each in (force, other) if each and each.between and each.batches]:
        raise Refusal(f"{under_way[0]} is between systems")
    if other is None or other.between or names.key(other.location) != names.key(force.location):
        if other and other.batches and force.batches:
            raise Refusal(f"{force.name} is at {force.location}, but {name} is at {other.location}")
        if force.batches:
            yield events.ForcePlaced(power.name, name, force.location)
