"""What the GM can do in a game of their own, beyond what they can in any."""

from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.orders import forces, gm
from turnwright.processors.forces import rulings as shared
from turnwright.processors.forces import yards
from turnwright.processors.forces.formations import check_batch_room
from turnwright.processors.table import Outcome, Receipt
from turnwright.systems.homebrew import orders
from turnwright.systems.homebrew.events import PlaceChangedHands, TraitLost
from turnwright.systems.homebrew.processors import building
from turnwright.systems.homebrew.processors.figures import add, gain_trait, hold
from turnwright.systems.homebrew.processors.founding import check_compatible
from turnwright.systems.homebrew.state import HomeTable, held

RULINGS = Registry("order")


@RULINGS.on
def adjust(order: gm.Adjust, table: HomeTable) -> Outcome:
    """A rating has only the limits that the rulebook gives it."""
    realm, path = table[order.power], order.field
    before = held(realm, path, table)
    after = before + order.by if order.to is None else order.to
    if path.startswith("items.") and (after < 0 or after != int(after)):
        raise Refusal("items are counted in whole numbers, from 0")
    yield from add(realm, path, after - before, f"GM: {order.reason}", table)
    if path.startswith(("ratings.", "secret.")):
        yield from hold(realm, path, table)
    return Receipt(f"{path} {figure(before)} → {figure(held(realm, path, table))}")


@RULINGS.on
def give(order: forces.GiveBatches, table: HomeTable) -> Outcome:
    realm, name = table[order.power], order.design
    count = order.count.batches(1, name)
    check_batch_room(realm, count)
    yield from building.known(realm, name)
    if table.rules.items[name].mob:
        yield from yards.enlist(realm, name, count, order.force, table.turn)
    yield from building.receive(realm, name, count, "a gift", table)
    return Receipt("at once, with what it gives")


@RULINGS.on
def lose(order: forces.Lose, table: HomeTable) -> Outcome:
    if table.rules.items[order.design].mob:
        return shared.lose(order, table)
    return building.discard(table[order.power], order.design, order.count.number, f"GM: {order.reason}")


@RULINGS.on
def start_work(order: orders.StartWork, table: HomeTable) -> Outcome:
    realm, count = table[order.power], order.count.batches(1, order.design)
    if order.left and order.left > limits.TURNS:
        raise Refusal(f"a project takes at most {limits.TURNS:,} turns")
    building.check_space(realm, count)
    plan, _ = building.plan_for(realm, order.design, table)
    plan = replace(plan, turns=max(plan.turns, order.left or 0))
    yield from building.start(realm, plan, count, order.force, table, order.left)
    return Receipt("under way, with nothing to pay")


@RULINGS.on
def complete(order: forces.Complete, table: HomeTable) -> Outcome:
    realm = table[order.power]
    projects = yards.pick_projects(realm, order.project, order.count, least_advanced=False)
    yield from building.finish(realm, projects, table)
    return Receipt("delivered at once")


@RULINGS.on
def grant(order: gm.GrantTrait, table: HomeTable) -> Outcome:
    check_compatible(order.trait, table[order.power], table.rules)
    yield from gain_trait(table[order.power], order.trait, table)
    return Receipt()


@RULINGS.on
def revoke(order: gm.RevokeTrait, table: HomeTable) -> Outcome:
    if order.trait not in table[order.power].traits:
        raise Refusal(f"{order.power} does not have {order.trait}")
    yield TraitLost(order.power, order.trait)
    return Receipt("what it gave at first stays" if table.rules.traits[order.trait].gives else "")


@RULINGS.on
def award(order: orders.Award, table: HomeTable) -> Outcome:
    if (former := table.world.owners.get(order.place)) == order.power:
        raise Refusal(f"{order.power} already holds {order.place}")
    yield PlaceChangedHands(order.place, order.power, former)
    if former:
        yield from table.engine.restate(table[former], table)
    return Receipt("at once, and in public")


@RULINGS.on
def vacate(order: orders.Vacate, table: HomeTable) -> Outcome:
    if not (former := table.world.owners.get(order.place)):
        raise Refusal(f"no one holds {order.place}")
    yield PlaceChangedHands(order.place, None, former)
    yield from table.engine.restate(table[former], table)
    return Receipt("it can be claimed")
