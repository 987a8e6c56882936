"""Items: paid for when ordered, and delivered at the end of their last turn."""

import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import groupby

from turnwright.campaign.forces import formations, production, unit_transfers
from turnwright.campaign.forces.batches import check_batch_room, remove
from turnwright.campaign.forces.formations import Scrap
from turnwright.campaign.forces.production import Build, Cancel
from turnwright.campaign.forces.state import RESERVE, UnitTransfer
from turnwright.campaign.forces.unit_transfers import SendBatches
from turnwright.campaign.projects.events import Plan, ProjectsAdvanced, ProjectsStarted
from turnwright.campaign.projects.funding import check_room, end_projects
from turnwright.campaign.projects.state import Project, projects_of
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, total
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, goods, listed
from turnwright.events.base import Event
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change, check_can_pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.homebrew.events import Delivered, Design, ItemKnown, ItemsSent, so_many
from turnwright.systems.homebrew.orders import BuildAt
from turnwright.systems.homebrew.processors import buildings
from turnwright.systems.homebrew.processors.eligibility import unmet_later
from turnwright.systems.homebrew.processors.evaluation import evaluate_rule
from turnwright.systems.homebrew.processors.figures import Price, amounts, apply, pay_for, price_of
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm, count_of, holds

ORDERS = Orders()


@ORDERS.on
def build(order: Build | BuildAt, context: HomeContext) -> Outcome:
    realm, name = context[order.power], order.design
    count = order.count.batches(1, name)
    if reason := next(hindrances(realm, name, count, context), None):
        raise Refusal(reason)
    check_space(realm, count)
    place, force = (order.place, None) if isinstance(order, BuildAt) else (None, order.force)
    plan, price = plan_for(realm, name, context, buildings.site_for(realm, name, count, place, context))
    check_can_pay(realm, amounts(price, count))
    if reason := unmet_later(realm, plan, count, context):
        raise Refusal(reason)
    yield from pay_for(realm, price, f"Build {so_many(count, name)}", count)
    yield from start(realm, plan, count, force, context)
    if force and not context.rules.items[name].mob:
        yield Warned(realm.name, f"{name} does not fight, so it joins no force")
    return Receipt(
        f"ready at the end of {context.calendar.add(context.turn, plan.turns - 1)}", amounts(price, count)
    )


@ORDERS.on
def cancel(order: Cancel, context: HomeContext) -> Outcome:
    realm = context[order.power]
    projects = production.pick_projects(realm, order.project, order.count, least_advanced=True)
    yield from end_projects(realm, projects, finished=False)
    return Receipt(f"{len(projects)} cancelled; nothing is refunded")


@ORDERS.on
def scrap(order: Scrap, context: HomeContext) -> Outcome:
    _check_can_go(order.design, "scrapped", context)
    if context.rules.items[order.design].mob:
        return formations.scrap(order, context)
    return discard(context[order.power], order.design, order.count.number, "Scrapped")


@ORDERS.on
def send(order: SendBatches, context: HomeContext) -> Outcome:
    _check_can_go(order.design, "sent", context)
    if context.rules.items[order.design].per_place:
        raise Refusal(f"{order.design} stands in a place, and goes with it: `cede` that")
    if context.rules.items[order.design].mob:
        return (yield from unit_transfers.send_batches(order, context))
    yield from discard(context[order.power], order.design, order.count.number, f"Sent to {order.recipient}")
    yield ItemsSent(order.power, order.design, order.count.number, order.recipient)
    return Receipt("arrives once every power has acted", pending=True)


def _check_can_go(name: str, how: str, view: HomeView) -> None:
    """Refuse to part with an item that `gives` something, or the gift would outlast its upkeep and limit."""
    if view.rules.items[name].gives:
        raise Refusal(f"{name} has had a permanent effect, so it cannot be {how}")


def adopt(transfer: UnitTransfer[Design], realm: Realm, context: HomeContext) -> Generator[Event, None, str]:
    yield from known(realm, transfer.name)
    return transfer.name


def deliver_items(sender: Realm, context: HomeContext) -> Events:
    for sent in sender.parcels:
        yield from change(context[sent.to], f"items.{sent.item}", sent.count, f"From {sender.name}")
        yield Delivered(sent.to, sent.item, sent.count, sender.name)


def hindrances(realm: Realm, name: str, count: int, view: HomeView) -> Iterator[str]:
    """Why a nation cannot build so many of an item, its price apart."""
    item = view.rules.items[name]
    if lacking := [needed for needed in item.requires if not _has(realm, needed, view)]:
        yield f"{name} requires {listed(lacking)}"
    if item.when and not (test := evaluate_rule(item.when, ("items", name, "when"), realm, view)).value:
        yield f"{name} can be built only when {item.when}, and that is {test.filled}"
    if item.limit and count > (room := room_for(realm, name, view)):
        have = _built_or_building(realm, name, view)
        yield f"you may have at most {max(have + room, 0):,} of {name}, and have {have:,} built or building"


def room_for(realm: Realm, name: str, view: HomeView) -> int:
    """How many more a nation may have of an item that has a `limit`."""
    limit = view.rules.items[name].limit
    assert limit
    most = evaluate_rule(limit, ("items", name, "limit"), realm, view).value
    return math.floor(most) - _built_or_building(realm, name, view)


def _built_or_building(realm: Realm, name: str, view: HomeView) -> int:
    return count_of(realm, name, view.rules) + sum(p.plan.design == name for p in projects_of(realm).values())


def _has(realm: Realm, needed: str, view: HomeView) -> bool:
    if item := named(needed, view.rules.items):
        return count_of(realm, item, view.rules) > 0
    return bool(named(needed, realm.traits)) or holds(realm, needed, view)


def check_space(realm: Realm, count: int) -> None:
    check_room(realm, count)
    check_batch_room(realm, count)


def plan_for(realm: Realm, name: str, view: HomeView, place: str | None = None) -> tuple[Plan, Price]:
    item = view.rules.items[name]
    price = price_of(item.cost, ("items", name, "cost"), realm, view)
    turns = math.ceil(evaluate_rule(item.turns, ("items", name, "turns"), realm, view).value)
    return Plan("build", name, 0, max(1, min(turns, limits.TURNS)), amounts(price), place), price


def known(realm: Realm, name: str) -> Events:
    if name not in realm.military.designs:
        yield ItemKnown(realm.name, name)


def start(
    realm: Realm, plan: Plan, count: int, into: str | None, context: HomeContext, left: int | None = None
) -> Events:
    yield from known(realm, plan.design)
    into = into if context.rules.items[plan.design].mob and into != RESERVE else None
    steps = plan.turns - (left or plan.turns)
    ids = realm.new_ids(context.turn, count)
    yield ProjectsStarted(realm.name, ids, plan, into, paid=total(plan.price.values()), steps=steps)


def advance(realm: Realm, context: HomeContext) -> Events:
    for plan, alike in groupby(list(projects_of(realm).values()), lambda project: project.plan):
        yield ProjectsAdvanced(realm.name, tuple(project.id for project in alike), plan, total(()), True)
    yield from finish(realm, [p for p in projects_of(realm).values() if p.steps >= p.plan.turns], context)


def finish(realm: Realm, projects: Sequence[Project], context: HomeContext) -> Events:
    yield from end_projects(realm, projects, finished=True)
    for name in dict.fromkeys(project.plan.design for project in projects):
        alike = [project for project in projects if project.plan.design == name]
        if context.rules.items[name].mob:
            yield from production.deliver(realm, alike, context.turn)
        else:
            yield Delivered(realm.name, name, len(alike))
        yield from receive(realm, name, len(alike), alike[0].id, context)
        for place, count in Counter(project.plan.place for project in alike).items():
            yield from buildings.raise_at(realm, name, count, place, context)


def receive(realm: Realm, name: str, count: int, occasion: str, context: HomeContext) -> Events:
    """Enter new items in the books, with what they give."""
    item, memo = context.rules.items[name], f"New {so_many(count, name)}"
    if item.kept and not item.mob:
        yield from change(realm, f"items.{name}", count, memo)
    yield from apply(item.gives, ("items", name, "gives"), memo, realm, context, count, occasion)


def discard(realm: Realm, name: str, count: int, memo: str) -> Outcome:
    """Take away items that do not fight."""
    if count > (have := realm[f"items.{name}"]):
        raise Refusal(f"{realm.name} has only {figure(have)} of {name}")
    yield from change(realm, f"items.{name}", -count, memo)
    yield from buildings.pull_down_excess(realm, name)
    return Receipt(f"{figure(have - count)} left")


def take_away(
    realm: Realm, name: str, count: int, memo: str, context: HomeContext, place: str = ""
) -> Generator[Event, None, int]:
    """Take up to so many, and say how many went.

    Those that fight go from the newest forces first, none from a battle, and with a `place` only from there.
    """
    if not context.rules.items[name].mob:
        yield from discard(realm, name, count, memo)
        return count
    left = count
    for force in reversed(realm.military.forces.values()):
        is_exposed = force.name not in realm.military.held and place in ("", force.location)
        if left and is_exposed and (batches := force.of(name)[-left:]):
            yield from remove(realm, force, batches)
            left -= len(batches)
    return count - left


def forecast(realm: Realm, view: HomeView) -> dict[str, Turn]:
    projects = projects_of(realm).values()
    return {p.id: view.calendar.add(view.turn, p.plan.turns - p.steps - 1) for p in projects}


def offers(realm: Realm, view: HomeView) -> Iterator[tuple[str, str]]:
    """Each item that the nation could order now, with its terms."""
    for name in view.rules.items:
        try:
            plan, _ = plan_for(realm, name, view)
            if not any(hindrances(realm, name, 1, view)) and not unmet_later(realm, plan, 1, view):
                yield name, f"{goods(plan.price) or 'free'}, {counted(plan.turns, view.calendar.noun)}"
        except Refusal:
            continue
