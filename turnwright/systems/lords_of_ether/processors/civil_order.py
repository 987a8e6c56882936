"""Keeping people in line: with wealth or PP, or with troops."""

import math
from decimal import Decimal

from turnwright.campaign.forces.batches import check_not_held
from turnwright.common import names
from turnwright.common.numbers import ZERO, exact, figure, round_half_up
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change, change_to, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.orders import player
from turnwright.systems.lords_of_ether.processors.features import factors, in_words, scaled
from turnwright.systems.lords_of_ether.rulebook import Rules
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm

ORDERS = Orders()


def due(realm: Realm, view: LordsView) -> tuple[Decimal, list[Step]]:
    """The year's whole bill, less what garrisons have saved so far."""
    rules, months = view.rules, len(view.calendar.parts)
    people = realm.willing if realm.kind == "nation" else realm.unwilling
    by, policed = factors(realm, rules, "civil_order"), realm["unit_months_policed"]
    text = f"{figure(realm[people])} {people} × {figure(rules.civil_order.price)}{in_words(by)}"
    steps = [Step("civil_order", text, {people: realm[people]})]
    if policed:
        steps.append(Step("garrisons", f"less {figure(policed)} ÷ {months} units that troops kept in line"))
    owed = scaled(max(realm[people] * months - policed, ZERO) * rules.civil_order.price, by)
    return exact(math.ceil(owed / months)), steps


def guards(realm: Realm, rules: Rules) -> tuple[Decimal, Decimal]:
    """How many units of people the garrisons' soldiers could keep in line, and how many their security."""
    soldiers = security = ZERO
    posted = (f for f in realm.military.forces.values() if f.garrison and names.same(f.location, realm.areas))
    for batch in (batch for force in posted for batch in force.batches.values()):
        design = realm.military.designs[batch.design]
        kind, men = rules.units[design.type], realm.military.units([batch])
        if kind.draft is None and kind.arm == "security":
            order = rules.civil_order
            security += men * (order.propaganda if "propaganda" in design.marks else order.security)
        elif kind.draft is None:
            soldiers += men
    soldiers, security = (round_half_up(n / rules.civil_order.men, 3) for n in (soldiers, security))
    return soldiers, security


def unguarded(realm: Realm, rules: Rules) -> Decimal:
    return max(realm[realm.unwilling] - sum(guards(realm, rules)), ZERO)


def policed(realm: Realm, rules: Rules) -> Decimal:
    """The citizens kept in line by those who are left when the subjects have their guard."""
    if realm.kind != "nation":
        return ZERO
    soldiers, security = guards(realm, rules)
    spare = soldiers + security - realm["subjects"]
    return max(min(spare if realm.martial_law else min(spare, security), realm["population"]), ZERO)


def patrol(realm: Realm, context: LordsContext) -> Events:
    units = policed(realm, context.rules)
    step = Step("garrisons", f"{figure(units)} units of citizens kept in line this month")
    return change(realm, "unit_months_policed", units, "Garrisons", step)


def close_year(realm: Realm, context: LordsContext) -> Events:
    bill, steps = due(realm, context)
    owed = bill - realm["civil_order_paid"]
    paid = ZERO if realm.declined else max(min(owed, realm["stock.wealth"]), ZERO)
    yield from change(realm, "stock.wealth", -paid, "Civil order", *steps)
    loose = unguarded(realm, context.rules)
    notes = {
        f"Civil order fell {figure(owed - paid)} short of the {figure(bill)} due.": owed > paid,
        f"Civil order was paid {figure(-owed)} beyond the {figure(bill)} due.": owed < 0,
        "The year ends under martial law.": realm.martial_law,
        f"No garrison guards {figure(loose)} units of {realm.unwilling}.": loose > 0,
    }
    yield from (Warned(realm.name, note, for_gm=True) for note, holds in notes.items() if holds)
    for field in ("civil_order_paid", "unit_months_policed"):
        yield from change_to(realm, field, 0, "A new year")


@ORDERS.on
def pay_civil_order(order: player.PayCivilOrder, context: LordsContext) -> Outcome:
    realm, price = context[order.power], {order.stock: order.amount}
    if order.stock not in ("wealth", "pp"):
        raise Refusal(f"civil order is paid in wealth or PP, not {label(order.stock)}")
    step = Step("civil_order", "paid ahead of the year's end")
    yield from pay(realm, price, "Civil order", step)
    yield from change(realm, "civil_order_paid", order.amount, "Civil order", step)
    paid, bill = figure(realm["civil_order_paid"]), figure(due(realm, context)[0])
    return Receipt(f"{paid} paid of this year's {bill}", price)


@ORDERS.on
def decline(order: player.DeclineCivilOrder | player.ResumeCivilOrder, context: LordsContext) -> Outcome:
    yield events.CivilOrderDeclined(order.power, order.declined)
    return Receipt(
        "for this year; the GM is told of any shortfall" if order.declined else "paid as the year ends"
    )


@ORDERS.on
def set_martial_law(
    order: player.DeclareMartialLaw | player.LiftMartialLaw, context: LordsContext
) -> Outcome:
    realm = context[order.power]
    if realm.kind != "nation":
        raise Refusal("only a nation has martial law; a garrison guards indentured members without it")
    if realm.martial_law == order.declared:
        raise Refusal(f"martial law is {'already' if order.declared else 'not'} in force")
    yield events.MartialLawSet(realm.name, order.declared)
    if order.declared:
        yield Warned(realm.name, "Martial law is declared, and the GM judges how it is taken.", for_gm=True)
    return _kept(realm, context.rules)


@ORDERS.on
def set_garrison(order: player.Garrison | player.Relieve, context: LordsContext) -> Outcome:
    realm = context[order.power]
    check_not_held(realm.military, order.force)
    yield events.GarrisonSet(realm.name, order.force, order.garrison)
    return _kept(realm, context.rules)


def _kept(realm: Realm, rules: Rules) -> Receipt:
    guarded = realm[realm.unwilling] - unguarded(realm, rules)
    citizens = (
        f", and keep {figure(policed(realm, rules))} of citizens in line" if realm.kind == "nation" else ""
    )
    return Receipt(f"garrisons guard {figure(guarded)} units of {realm.unwilling}{citizens}")
