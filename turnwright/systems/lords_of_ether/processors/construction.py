"""Building infrastructure and housing, and recruiting members."""

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from turnwright.common import limits
from turnwright.common.numbers import figure, percent, round_half_up, total
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, label
from turnwright.events.base import Step
from turnwright.processors.accounts import change, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Area, Works
from turnwright.systems.lords_of_ether.orders import player
from turnwright.systems.lords_of_ether.processors.areas import area_of, shift
from turnwright.systems.lords_of_ether.processors.features import granting, held, in_words, require, scaled
from turnwright.systems.lords_of_ether.rulebook import MEMBERS, Rules, Work
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm

ORDERS = Orders()

_ABROAD, _BASE, _ASSOCIATES = "abroad", "base", "associates"


def price_factors(work: Work, place: str | None, realm: Realm, rules: Rules) -> dict[str, Decimal]:
    """The flaws that make some work dearer. Work with no place is neither at home nor abroad."""
    by = {}
    for each, feature in held(realm, rules):
        local = (
            feature.dearer_at_home.get(work)
            if place == realm.military.home
            else place and feature.dearer_abroad
        )
        if (factor := feature.dearer.get(work, 1) * (local or 1)) != 1:
            by[each.name] = Decimal(factor)
    return by


def scarcity(work: Work, gives: str, points: int, realm: Realm, rules: Rules) -> Decimal:
    """How many times its price some work costs, for a power that has plenty of it already."""
    if (plenty := rules.construction.plenty.get(work)) is None:
        return Decimal(1)
    owned = total(realm.group(work).values()) if work == "associates" else realm[gives]
    kind = "associates." if work == "associates" else gives  # associates are counted over all hosts
    coming = sum(works.points for works in realm.works.values() if works.gives.startswith(kind))
    return max(round_half_up((owned + coming + Decimal(points) / 2) / plenty, 2), Decimal(1))


def rates_at(area: Area, realm: Realm, rules: Rules) -> dict[str, int]:
    """The construction rates that work in an area may draw on, in the order that it does."""
    rate = rules.of(realm.kind).construction_rate * max(realm.level("engineering", "creation"), 1)
    abroad = area.name != realm.military.home
    if abroad and granting(realm, rules, "homebound"):
        return {}
    if realm.kind == "transtellar":
        return {f"at {area.name}": int(rate * rules.risks[area.risk].construction)}
    return {_ABROAD: rate, _BASE: rate} if abroad and granting(realm, rules, "colonizes") else {_BASE: rate}


def associates_rate(realm: Realm, rules: Rules) -> dict[str, int]:
    rate = rules.transtellar.construction_rate * max(realm.level("psychology", "mental"), 1)
    return {_ASSOCIATES: int(rate * rules.construction.associates)}


def left_of(rates: Mapping[str, int], realm: Realm) -> dict[str, int]:
    return {name: max(rate - realm.rates_used.get(name, 0), 0) for name, rate in rates.items()}


@ORDERS.on
def expand(order: player.Expand, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    area, sources = area_of(realm, order.area), realm["ether_sources"]
    taps = order.production == "ether" and not granting(realm, rules, "expands_ether")
    if taps and order.amount > sources:
        raise Refusal(
            f"ether grows only with Ether Rich, or from sources that the GM grants ({figure(sources)} left)"
        )
    rates = rates_at(area, realm, rules)
    receipt = yield from _build(
        order, order.production, f"ratings.{order.production}", area.name, rates, context
    )
    if taps:
        yield from change(
            realm, "ether_sources", -order.amount, "Tapped", Step("construction", "one a point")
        )
    return receipt


@ORDERS.on
def house(order: player.House, context: LordsContext) -> Outcome:
    realm, field = context[order.power], f"housed_{order.people}"
    coming = Counter[str]()
    for works in realm.works.values():
        coming[works.gives] += works.points
    growing = coming["population"] if order.people == "population" else 0
    unhoused = max(math.ceil(realm[order.people] + growing - realm[field] - coming[field]), 0)
    if order.amount > unhoused:
        raise Refusal(f"only {counted(unhoused, 'unit')} of {order.people} will be without housing")
    work: Work = "housing" if order.people == realm.willing else "subject_housing"
    return _build(order, work, field, area_of(realm, order.area).name, None, context)


@ORDERS.on
def recruit(order: player.Recruit, context: LordsContext) -> Outcome:
    realm = context[order.power]
    if realm.kind != "transtellar":
        raise Refusal("only a transtellar recruits members; a nation's people grow")
    if order.people == "members" and (trait := granting(realm, context.rules, "grows")):
        raise Refusal(f"the members of a {trait} grow by themselves, and cannot be hired")
    area = area_of(realm, order.area)
    return _build(order, order.people, order.people, area.name, rates_at(area, realm, context.rules), context)


@ORDERS.on
def recruit_associates(order: player.RecruitAssociates, context: LordsContext) -> Outcome:
    realm = context[order.power]
    require(realm, context.rules, "associates", "have associates")
    rates = associates_rate(realm, context.rules)
    receipt = yield from _build(order, "associates", f"associates.{order.host}", None, rates, context)
    share = percent(context.rules.areas.associate_share)
    return Receipt(f"{receipt.message}; any past {share} of its people are refunded", receipt.price)


def _build(
    order: player.Expand | player.House | player.Recruit | player.RecruitAssociates,
    work: Work,
    gives: str,
    place: str | None,
    rates: Mapping[str, int] | None,
    context: LordsContext,
) -> Outcome:
    """With no rates at all, the work is outside them."""
    realm, rules, points = context[order.power], context.rules.construction, order.amount
    drawn, beyond = {}, 0 if rates is None else points
    for name, left in left_of(rates or {}, realm).items():
        drawn[name] = min(left, beyond)
        beyond -= drawn[name]
    by = price_factors(work, place, realm, context.rules)
    scarce = scarcity(work, gives, points, realm, context.rules)
    paid = math.ceil(scaled((points + beyond * (rules.beyond_rate - 1)) * rules.prices[work] * scarce, by))
    steps = [Step("construction", f"{figure(points)} × {figure(rules.prices[work])}{in_words(by)}")]
    if scarce > 1:
        steps.append(Step("plenty", f"× {figure(scarce)} for having more than {rules.plenty[work]:,}"))
    past = f"{figure(beyond)} past the construction rate cost ×{figure(rules.beyond_rate)}"
    steps += [Step("construction_rate", past)] if beyond else []
    due = context.calendar.add(context.turn, rules.months - 1)
    works = Works(realm.new_ids(context.turn, 1)[0], gives, points, paid, due, place)
    receipt = yield from begin_works(realm, works, {name: n for name, n in drawn.items() if n}, *steps)
    return Receipt(f"{receipt.message}; {past}", receipt.price) if beyond else receipt


def begin_works(realm: Realm, works: Works, rates: dict[str, int], *working: Step) -> Outcome:
    if len(realm.works) >= limits.PROJECTS:
        raise Refusal(f"a power may have at most {limits.PROJECTS:,} works under way", code="over_limit")
    yield from pay(realm, {"wealth": works.paid}, f"Work on {works}", *working)
    yield events.WorksBegun(realm.name, works, rates)
    return Receipt(f"ready at the end of {works.due}", {"wealth": works.paid})


def ready(realm: Realm, view: LordsView) -> list[Works]:
    now = view.calendar.ordinal(view.turn)
    return [works for works in realm.works.values() if view.calendar.ordinal(works.due) <= now]


def finish_works(realm: Realm, context: LordsContext) -> Events:
    """Associates wait for the phase in which their host is measured."""
    for works in ready(realm, context):
        if works.gives.startswith("associates."):
            continue
        step, what = Step("construction", f"bought for {figure(works.paid)} wealth"), label(works.gives)
        yield events.WorksEnded(realm.name, works)
        if what in realm.holdings:
            yield from shift(
                realm, area_of(realm, works.place), what, works.points, "Came into service", step
            )
        else:
            yield from change(realm, works.gives, works.points, "Came into service", step)
        if what in MEMBERS:
            yield from change(realm, f"housed_{what}", works.points, "Recruits come housed", step)
