"""Where a power's people and production are: founding areas, and keeping their shares true."""

from collections.abc import Mapping

from msgspec.structs import replace

from turnwright.campaign.forces.events import HomeSet
from turnwright.campaign.forces.rulings import SetHome
from turnwright.common import limits, names
from turnwright.common.numbers import ZERO, Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Area
from turnwright.systems.lords_of_ether.orders import gm, player
from turnwright.systems.lords_of_ether.processors.features import require
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, SAFE
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

ORDERS = Orders()
RULINGS = Orders()


def area_of(realm: Realm, name: str | None) -> Area:
    return realm.areas[name or realm.military.home]


def shift(realm: Realm, area: Area, what: str, by: Number, memo: str, *working: Step) -> Events:
    """Change what one area holds, and the power's total with it."""
    yield from change(realm, realm.holdings[what], by, memo, *working)
    yield from _reshare(realm, area, {what: by})


def rebalance(realm: Realm) -> Events:
    """Make the areas add up to the totals. A gain goes to the first, and a loss falls on each in turn."""
    gaps = {
        what: realm[field] - sum(area.holds.get(what, 0) for area in realm.areas.values())
        for what, field in realm.holdings.items()
    }
    for area in list(realm.areas.values()):
        taken = {what: max(gap, -area.holds.get(what, ZERO)) for what, gap in gaps.items()}
        gaps = {what: gap - taken[what] for what, gap in gaps.items()}
        yield from _reshare(realm, area, taken)


def _reshare(realm: Realm, area: Area, by: Mapping[str, Number]) -> Events:
    if any(by.values()):
        holds = {what: exact(area.holds.get(what, 0) + by.get(what, 0)) for what in realm.holdings}
        yield events.AreaChanged(realm.name, replace(area, holds=holds))


def check_vacant(place: str, realm: Realm) -> None:
    if taken := names.same(place, realm.areas):
        raise Refusal(f"there is already an area at {taken}")
    for area in realm.areas.values():
        if names.same(place, filter(None, [area.bound_for])):
            raise Refusal(f"the area at {area.name} is already bound for {area.bound_for}")


def _check_room(place: str, realm: Realm) -> None:
    check_vacant(place, realm)
    if len(realm.areas) >= limits.AREAS:
        raise Refusal(f"a power may have at most {limits.AREAS} areas", code="over_limit")


@ORDERS.on
def found_area(order: player.FoundArea | player.FoundShadowArea, context: LordsContext) -> Outcome:
    realm, price = context[order.power], {"wealth": context.rules.areas.price}
    _check_room(order.place, realm)
    if order.shadow:
        require(realm, context.rules, "shadow", "keep a shadow area")
    area = Area(order.place, SAFE, context.turn, host=order.host, shadow=order.shadow)
    yield from pay(realm, price, f"A new area at {area.name}", Step("risks", "the price of an area"))
    yield events.AreaChanged(realm.name, area)
    yield Warned(
        realm.name, f"The new area at {area.name} is {area.standing}, if the GM agrees.", for_gm=True
    )
    return Receipt(f"empty until you build there, as in `expand wealth 2 at {area.name}`", price)


@RULINGS.on
def set_area(order: gm.SetArea | gm.SetShadowArea, context: LordsContext) -> Outcome:
    realm = context[order.power]
    if order.place not in realm.areas:
        _check_room(order.place, realm)
    area = realm.areas.get(order.place) or Area(order.place, order.risk, context.turn)
    yield events.AreaChanged(realm.name, replace(area, risk=order.risk, host=order.host, shadow=order.shadow))
    return Receipt(realm.areas[area.name].standing)


@RULINGS.on
def set_holding(order: gm.SetHolding, context: LordsContext) -> Outcome:
    realm = context[order.power]
    if order.amount < 0:
        raise Refusal("an area cannot hold less than 0")
    area = realm.areas[order.area]
    by = order.amount - area.holds.get(order.what, 0)
    yield from shift(realm, area, order.what, by, f"GM: {order.reason}")
    return Receipt(f"{figure(realm[realm.holdings[order.what]])} {order.what} in all")


@RULINGS.on
def lose_area(order: gm.LoseArea, context: LordsContext) -> Outcome:
    realm, memo = context[order.power], f"GM: {order.reason}"
    if len(realm.areas) == 1:
        raise Refusal(f"{order.area} is {realm.name}'s last area; `retire` takes a power out of play")
    for what, amount in realm.areas[order.area].holds.items():
        if what in PEOPLES[realm.kind]:
            yield from change(realm, f"housed_{what}", -min(amount, realm[f"housed_{what}"]), memo)
        yield from change(realm, realm.holdings[what], -amount, memo)
    yield events.AreaLost(realm.name, order.area)
    if order.area == realm.military.home:
        yield HomeSet(realm.name, next(iter(realm.areas)))
    return Receipt("its people, housing and production go with it; forces there stay")


@RULINGS.on
def set_home(order: SetHome, context: LordsContext) -> Outcome:
    areas = context[order.power].areas
    yield HomeSet(
        order.power, names.choose(order.place, areas, "area at", "`area POWER PLACE is safe` makes one")
    )
    return Receipt()
