"""Items: paid for when ordered, and delivered at the end of their last turn."""

import math
from collections.abc import Generator, Iterator, Sequence
from itertools import groupby

from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure, total
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted, goods, listed
from turnwright.events.base import Event
from turnwright.events.economy import Plan, ProjectsAdvanced, ProjectsStarted
from turnwright.events.orders import Warned
from turnwright.orders import forces as orders
from turnwright.processors.accounts import change, check_can_pay
from turnwright.processors.forces import consignments, formations, yards
from turnwright.processors.projects import check_room, end_projects
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.projections.forces import RESERVE
from turnwright.projections.state import Project
from turnwright.systems.homebrew.events import Delivered, ItemKnown, ItemsSent, so_many
from turnwright.systems.homebrew.processors.eligibility import unmet_later
from turnwright.systems.homebrew.processors.figures import Price, amounts, apply, pay_for, price_of
from turnwright.systems.homebrew.processors.reckoning import reckon
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeBoard, HomeTable, Realm, count_of

ORDERS = Registry("order")


@ORDERS.on
def build(order: orders.Build, table: HomeTable) -> Outcome:
    realm, name = table[order.power], order.design
    count = order.count.batches(1, name)
    if reason := next(hindrances(realm, name, count, table), None):
        raise Refusal(reason)
    check_space(realm, count)
    plan, price = plan_for(realm, name, table)
    check_can_pay(realm, amounts(price, count))
    if reason := unmet_later(realm, plan, count, table):
        raise Refusal(reason)
    yield from pay_for(realm, price, f"Build {so_many(count, name)}", count)
    yield from start(realm, plan, count, order.force, table)
    if order.force and not table.rules.items[name].mob:
        yield Warned(realm.name, f"{name} does not fight, so it joins no force")
    return Receipt(
        f"ready at the end of {table.calendar.add(table.turn, plan.turns - 1)}", amounts(price, count)
    )


@ORDERS.on
def cancel(order: orders.Cancel, table: HomeTable) -> Outcome:
    realm = table[order.power]
    projects = yards.pick_projects(realm, order.project, order.count, least_advanced=True)
    yield from end_projects(realm, projects, finished=False)
    return Receipt(f"{len(projects)} cancelled; nothing is refunded")


@ORDERS.on
def scrap(order: orders.Scrap, table: HomeTable) -> Outcome:
    _check_can_go(order.design, "scrapped", table)
    if table.rules.items[order.design].mob:
        return formations.scrap(order, table)
    return discard(table[order.power], order.design, order.count.number, "Scrapped")


@ORDERS.on
def send(order: orders.SendBatches, table: HomeTable) -> Outcome:
    _check_can_go(order.design, "sent", table)
    if table.rules.items[order.design].mob:
        return (yield from consignments.send_batches(order, table))
    yield from discard(table[order.power], order.design, order.count.number, f"Sent to {order.recipient}")
    yield ItemsSent(order.power, order.design, order.count.number, order.recipient)
    return Receipt("arrives once every power has acted", pending=True)


def _check_can_go(name: str, how: str, board: HomeBoard) -> None:
    """Else a nation could keep the gift and be rid of the upkeep, or pass the limit by building again."""
    if board.rules.items[name].gives:
        raise Refusal(f"{name} has given what it gives for good, so it cannot be {how}")


def deliver_items(sender: Realm, table: HomeTable) -> Events:
    for sent in sender.parcels:
        yield from change(table[sent.to], f"items.{sent.item}", sent.count, f"From {sender.name}")
        yield Delivered(sent.to, sent.item, sent.count, sender.name)


def hindrances(realm: Realm, name: str, count: int, board: HomeBoard) -> Iterator[str]:
    """Why a nation cannot build so many of an item, its price apart."""
    item = board.rules.items[name]
    if lacking := [needed for needed in item.requires if not _has(realm, needed, board)]:
        yield f"{name} requires {listed(lacking)}"
    if item.when and not (test := reckon(item.when, ("items", name, "when"), realm, board)).value:
        yield f"{name} can be built only when {item.when}, and that is {test.filled}"
    if item.limit:
        most = reckon(item.limit, ("items", name, "limit"), realm, board).value
        have = count_of(realm, name, board.rules) + sum(
            p.plan.design == name for p in realm.projects.values()
        )
        if have + count > most:
            yield f"you may have at most {max(int(most), 0):,} of {name}, and have {have:,} built or building"


def _has(realm: Realm, needed: str, board: HomeBoard) -> bool:
    if item := named(needed, board.rules.items):
        return count_of(realm, item, board.rules) > 0
    return bool(named(needed, [*realm.traits, *board.world.holdings(realm.name)]))


def check_space(realm: Realm, count: int) -> None:
    check_room(realm, count)
    formations.check_batch_room(realm, count)


def plan_for(realm: Realm, name: str, board: HomeBoard) -> tuple[Plan, Price]:
    item = board.rules.items[name]
    price = price_of(item.cost, ("items", name, "cost"), realm, board)
    turns = math.ceil(reckon(item.turns, ("items", name, "turns"), realm, board).value)
    return Plan("build", name, 0, max(1, min(turns, limits.TURNS)), amounts(price)), price


def known(realm: Realm, name: str) -> Events:
    if name not in realm.designs:
        yield ItemKnown(realm.name, name)


def start(
    realm: Realm, plan: Plan, count: int, into: str | None, table: HomeTable, left: int | None = None
) -> Events:
    yield from known(realm, plan.design)
    into = into if table.rules.items[plan.design].mob and into != RESERVE else None
    steps = plan.turns - (left or plan.turns)
    ids = realm.new_ids(table.turn, count)
    yield ProjectsStarted(realm.name, ids, plan, into, paid=total(plan.price.values()), steps=steps)


def advance(realm: Realm, table: HomeTable) -> Events:
    for plan, alike in groupby(list(realm.projects.values()), lambda project: project.plan):
        yield ProjectsAdvanced(realm.name, tuple(project.id for project in alike), plan, total(()), True)
    yield from finish(realm, [p for p in realm.projects.values() if p.steps >= p.plan.turns], table)


def finish(realm: Realm, projects: Sequence[Project], table: HomeTable) -> Events:
    yield from end_projects(realm, projects, finished=True)
    for name in dict.fromkeys(project.plan.design for project in projects):
        alike = [project for project in projects if project.plan.design == name]
        if table.rules.items[name].mob:
            yield from yards.deliver(realm, alike, table.turn)
        else:
            yield Delivered(realm.name, name, len(alike))
        yield from receive(realm, name, len(alike), alike[0].id, table)


def receive(realm: Realm, name: str, count: int, occasion: str, table: HomeTable) -> Events:
    """Enter new items in the books, with what they give."""
    item, memo = table.rules.items[name], f"New {so_many(count, name)}"
    if item.kept and not item.mob:
        yield from change(realm, f"items.{name}", count, memo)
    yield from apply(item.gives, ("items", name, "gives"), memo, realm, table, count, occasion)


def discard(realm: Realm, name: str, count: int, memo: str) -> Outcome:
    """Take away items that do not fight."""
    if count > (have := realm[f"items.{name}"]):
        raise Refusal(f"{realm.name} has only {figure(have)} of {name}")
    yield from change(realm, f"items.{name}", -count, memo)
    return Receipt(f"{figure(have - count)} left")


def take_away(
    realm: Realm, name: str, count: int, memo: str, table: HomeTable
) -> Generator[Event, None, int]:
    """Take up to so many, from the newest forces first and none from a battle, and say how many went."""
    if not table.rules.items[name].mob:
        yield from discard(realm, name, count, memo)
        return count
    left = count
    for force in reversed(realm.forces.values()):
        if left and force.name not in realm.held and (batches := force.of(name)[-left:]):
            yield from formations.remove(realm, force, batches)
            left -= len(batches)
    return count - left


def forecast(realm: Realm, board: HomeBoard) -> dict[str, Turn]:
    projects = realm.projects.values()
    return {p.id: board.calendar.add(board.turn, p.plan.turns - p.steps - 1) for p in projects}


def offers(realm: Realm, board: HomeBoard) -> Iterator[tuple[str, str]]:
    """Each item that the nation could order now, with its terms."""
    for name in board.rules.items:
        try:
            plan, _ = plan_for(realm, name, board)
            if not any(hindrances(realm, name, 1, board)) and not unmet_later(realm, plan, 1, board):
                yield name, f"{goods(plan.price) or 'free'}, {counted(plan.turns, board.calendar.noun)}"
        except Refusal:
            continue
