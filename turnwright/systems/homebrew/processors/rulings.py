"""What the GM can do in a game of their own, beyond what they can in any."""

from msgspec.structs import replace

from turnwright.campaign.economy.rulings import Adjust
from turnwright.campaign.economy.traits import GrantTrait, RevokeTrait
from turnwright.campaign.forces import production
from turnwright.campaign.forces import rulings as shared
from turnwright.campaign.forces.batches import check_batch_room
from turnwright.campaign.forces.production import GiveBatches
from turnwright.campaign.forces.rulings import Complete
from turnwright.common import limits
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.homebrew import orders
from turnwright.systems.homebrew.events import TraitLost
from turnwright.systems.homebrew.processors import building, buildings
from turnwright.systems.homebrew.processors.figures import add, gain_trait, hold
from turnwright.systems.homebrew.processors.founding import check_compatible
from turnwright.systems.homebrew.state import HomeContext, held

RULINGS = Orders()


@RULINGS.on
def adjust(order: Adjust, context: HomeContext) -> Outcome:
    """A rating has only the limits that the rulebook gives it."""
    realm, path = context[order.power], order.field
    before = held(realm, path, context)
    after = before + order.by if order.to is None else order.to
    if path.startswith("items.") and (after < 0 or after != int(after)):
        raise Refusal("items are counted in whole numbers, from 0")
    yield from add(realm, path, after - before, f"GM: {order.reason}", context)
    if path.startswith("items."):
        yield from buildings.pull_down_excess(realm, path.removeprefix("items."))
    if path.startswith(("ratings.", "secret.")):
        yield from hold(realm, path, context)
    return Receipt(f"{path} {figure(before)} → {figure(held(realm, path, context))}")


@RULINGS.on
def give(order: GiveBatches, context: HomeContext) -> Outcome:
    realm, name = context[order.power], order.design
    count = order.count.batches(1, name)
    check_batch_room(realm, count)
    yield from building.known(realm, name)
    if context.rules.items[name].mob:
        yield from production.enlist(realm, name, count, order.force, context.turn)
    yield from building.receive(realm, name, count, "a gift", context)
    yield from buildings.raise_at(realm, name, count, None, context)
    return Receipt("at once, with what it gives")


@RULINGS.on
def lose(order: orders.LoseItems, context: HomeContext) -> Outcome:
    if context.rules.items[order.design].mob:
        return shared.lose(order, context)
    return building.discard(context[order.power], order.design, order.count.number, f"GM: {order.reason}")


@RULINGS.on
def start_work(order: orders.StartWork, context: HomeContext) -> Outcome:
    realm, count = context[order.power], order.count.batches(1, order.design)
    if order.left and order.left > limits.TURNS:
        raise Refusal(f"a project takes at most {limits.TURNS:,} turns", code="over_limit")
    building.check_space(realm, count)
    plan, _ = building.plan_for(realm, order.design, context)
    plan = replace(plan, turns=max(plan.turns, order.left or 0))
    yield from building.start(realm, plan, count, order.force, context, order.left)
    return Receipt("under way, with nothing to pay")


@RULINGS.on
def complete(order: Complete, context: HomeContext) -> Outcome:
    realm = context[order.power]
    projects = production.pick_projects(realm, order.project, order.count, least_advanced=False)
    yield from building.finish(realm, projects, context)
    return Receipt("delivered at once")


@RULINGS.on
def grant(order: GrantTrait, context: HomeContext) -> Outcome:
    check_compatible(order.trait, context[order.power], context.rules)
    yield from gain_trait(context[order.power], order.trait, context)
    return Receipt()


@RULINGS.on
def revoke(order: RevokeTrait, context: HomeContext) -> Outcome:
    if order.trait not in context[order.power].traits:
        raise Refusal(f"{order.power} does not have {order.trait}")
    yield TraitLost(order.power, order.trait)
    return Receipt("what it gave at first stays" if context.rules.traits[order.trait].gives else "")
