"""Nomads: moving on, scrounging and pillage."""

from msgspec.structs import replace

from turnwright.campaign.forces.events import ForcePlaced, HomeSet
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, figure, percent
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, goods, label, listed
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Area
from turnwright.systems.lords_of_ether.orders import player
from turnwright.systems.lords_of_ether.processors.areas import area_of, check_vacant, shift
from turnwright.systems.lords_of_ether.processors.features import granting, require
from turnwright.systems.lords_of_ether.processors.production import bonuses, produce
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm

ORDERS = Orders()

_SPOILS = ("wealth", "ether", "iuu")


def months_of_notice(area: Area, view: LordsView) -> int:
    """How many months are left in which to set out, this one included."""
    now, year = view.calendar.ordinal(view.turn), len(view.calendar.parts)
    opened = max(now - now % year, view.calendar.ordinal(area.since))
    return opened + view.rules.nomads.notice - now


@ORDERS.on
def relocate(order: player.Relocate, context: LordsContext) -> Outcome:
    realm = context[order.power]
    require(realm, context.rules, "nomadic", "move an area")
    area = realm.areas[order.area]
    if months_of_notice(area, context) <= 0 and not area.overstayed:
        raise Refusal(
            f"nomads set out in the first {counted(context.rules.nomads.notice, 'month')} of a year"
        )
    if not names.same(order.place, [area.bound_for or ""]):
        check_vacant(order.place, realm)
    yield events.AreaChanged(realm.name, replace(area, bound_for=order.place, next_host=order.host))
    return Receipt(
        f"there as {context.calendar.year(context.turn) + 1} begins, with the forces that stand at it"
    )


def remind(realm: Realm, context: LordsContext) -> Events:
    if granting(realm, context.rules, "nomadic"):
        for area in realm.areas.values():
            left = months_of_notice(area, context) - 1
            if not area.bound_for and left > 0:
                yield Warned(
                    realm.name, f"{area.name} must move on: `relocate` it within {counted(left, 'month')}."
                )


def move_on(realm: Realm, context: LordsContext) -> Events:
    """As the year ends, each area reaches its new place, or is found to have stayed too long."""
    nomadic, calendar = granting(realm, context.rules, "nomadic"), context.calendar
    new_year = calendar.add(context.turn, 1)
    for area in list(realm.areas.values()):
        stayed = calendar.ordinal(new_year) - calendar.ordinal(area.since)
        if area.bound_for:
            yield from _arrive(realm, area, area.bound_for, new_year)
        elif nomadic and stayed >= len(calendar.parts):
            yield events.AreaChanged(realm.name, replace(area, overstayed=True))
            share = percent(context.rules.nomads.overstay_yield)
            yield Warned(
                realm.name, f"{area.name} has not moved on, and yields {share} until it does.", for_gm=True
            )


def release_settlers(realm: Realm, rules: Rules) -> Events:
    """Clear the record of overstaying for a power that is no longer nomadic."""
    for area in list(realm.areas.values()):
        if area.overstayed and not granting(realm, rules, "nomadic"):
            yield events.AreaChanged(realm.name, replace(area, overstayed=False))


def _arrive(realm: Realm, area: Area, place: str, turn: Turn) -> Events:
    moved = Area(place, area.risk, turn, area.holds, area.next_host, area.shadow and bool(area.next_host))
    yield events.AreaMoved(realm.name, area.name, moved, working=(Step("nomads", "a year on the way"),))
    if realm.military.home == area.name:
        yield HomeSet(realm.name, place)
    for force in realm.military.forces.values():
        if names.same(force.location, [area.name]) and force.name not in realm.military.held:
            yield ForcePlaced(realm.name, force.name, place)


@ORDERS.on
def scrounge(order: player.Scrounge, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    require(realm, rules, "scrounges", "scrounge")
    _check_spoils(order.stock)
    core = next((bonus for bonus in bonuses(realm, rules) if bonus.people == realm.willing), None)
    left = (core.points if core else 0) - realm["scrounged"]
    if core is None or order.amount > left:
        raise Refusal(f"only {figure(left)} of the core members' bonus is left to scrounge this month")
    if (usual := core.yields.replace("industry", "pp")) == order.stock:
        raise Refusal(f"the core members yield {usual} already")
    step, price = Step("scrounging", f"taken in place of {label(usual)}"), {usual: order.amount}
    yield from pay(realm, price, "Scrounging", step)
    yield from produce(realm, order.stock, order.amount, "Scrounging", step, rules)
    yield from change(realm, "scrounged", order.amount, "Scrounging", step)
    return Receipt(f"brings {goods({order.stock: order.amount})} instead", price)


@ORDERS.on
def pillage(order: player.Pillage, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    require(realm, rules, "pillages", "pillage")
    _check_spoils(order.stock)
    area = area_of(realm, order.area)
    if order.production not in ("industry", "ether"):
        raise Refusal(f"only industry and ether can be pillaged, not {order.production}")
    if order.amount > (there := area.holds.get(order.production, ZERO)):
        raise Refusal(f"{area.name} has only {figure(there)} {order.production}")
    hands = int(sum(area.holds.get(people, 0) for people in PEOPLES[realm.kind]))
    if order.amount > (left := hands - realm.pillaged.get(area.name, 0)):
        raise Refusal(f"the members at {area.name} can pillage only {counted(left, 'more point')} this month")
    spoils = order.amount * rules.nomads.pillage_yield
    step = Step("pillage", f"{figure(order.amount)} {order.production} × {rules.nomads.pillage_yield}")
    yield events.Pillaged(realm.name, area.name, order.amount)
    yield from shift(realm, area, order.production, -order.amount, "Pillage", step)
    yield from produce(realm, order.stock, spoils, "Pillage", step, rules)
    return Receipt(f"brings {goods({order.stock: spoils})}, and the {order.production} is gone for good")


def _check_spoils(stock: str) -> None:
    if stock not in _SPOILS:
        raise Refusal(f"this brings {listed(map(label, _SPOILS), 'or')}, not {label(stock)}")
