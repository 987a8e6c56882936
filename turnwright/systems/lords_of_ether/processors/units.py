"""Raising units: from PP, from starting allowances, as creatures, as mercenaries and as mages."""

import math
from collections.abc import Generator
from decimal import Decimal

from msgspec.structs import replace

from turnwright.campaign.forces import production
from turnwright.campaign.forces.batches import check_batch_room, ids_of, pick, takes_deliveries
from turnwright.campaign.forces.events import BatchesRefitted
from turnwright.campaign.forces.production import Build, GiveBatches, StartProjects
from turnwright.campaign.projects.events import Plan
from turnwright.campaign.projects.funding import due_dates, fund_projects
from turnwright.campaign.projects.state import projects_of
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, figure, percent
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Event, Step, audience_of
from turnwright.events.orders import Warned
from turnwright.processors.accounts import Shortfall, change, pay
from turnwright.processors.context import Events
from turnwright.processors.dice import throw
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Design
from turnwright.systems.lords_of_ether.orders import player
from turnwright.systems.lords_of_ether.processors import designs
from turnwright.systems.lords_of_ether.processors.features import factors, granting, in_words, scaled
from turnwright.systems.lords_of_ether.rulebook import Rules
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm

ORDERS = Orders()
RULINGS = Orders()

_FORECAST_MONTHS = 600
_ALLOWANCES = {
    "military": "the starting military",
    "initial": "initial production",
    "creatures": "this month's creatures",
    "mercenaries": "the mercenaries' roll",
}


def plan_for(name: str, realm: Realm, rules: Rules) -> tuple[Plan, Step]:
    design, building = realm.military.designs[name], rules.building
    by = factors(realm, rules, "infantry_time") if rules.units[design.type].infantry else {}
    usual = min(design.cost * building.months_per_pp, Decimal(building.longest))
    months, least = scaled(usual, by), min(design.cost * building.least_months_per_pp, usual)
    text = f"{design.cost:,} PP × {figure(building.months_per_pp)} months, at most {building.longest}"
    text += in_words(by) + (f", but at least {figure(least)}" if months < least else "")
    return Plan("build", name, design.cost, max(math.ceil(max(months, least)), 1)), Step("projects", text)


@ORDERS.on
def build(order: Build, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    design, batches = _ordered(order, realm)
    if verb := _other_verb(design, rules):
        raise Refusal(f"{order.design} is not built with PP: write `{verb}` in place of `build`")
    check_can_raise(design, batches, realm, rules)
    plan, step = plan_for(order.design, realm, rules)
    production.check_can_start(realm, plan, batches, ZERO)
    yield from _count_elite(design, batches, realm, rules)
    yield production.started(realm, plan, realm.new_ids(context.turn, batches), order.force, ZERO, step)
    return production.project_receipt(realm, plan, batches, counted(batches * design.units, "unit"), context)


@ORDERS.on
def field(order: player.Field, context: LordsContext) -> Outcome:
    realm = context[order.power]
    batches = _ordered(order, realm)[1]
    _check_at_home(order.force, realm)
    name = yield from draw_starting(order.design, batches, "military", realm, context.rules)
    return (yield from _enlist(replace(order, design=name), batches, "military", context))


@ORDERS.on
def begin(order: player.Begin, context: LordsContext) -> Outcome:
    realm = context[order.power]
    plan = yield from begin_initial(order.design, _ordered(order, realm)[1], order.force, realm, context)
    left = figure(realm[f"allowance.{_initial_allowance(realm.military.designs[order.design])}"])
    return Receipt(
        f"{percent(context.rules.start.initial_done)} done of {plan.cost:,} PP each; {left} PP are left"
    )


def begin_initial(
    name: str, batches: int, into: str | None, realm: Realm, context: LordsContext
) -> Generator[Event, None, Plan]:
    plan, step = plan_for(name, realm, context.rules)
    paid = plan.cost * context.rules.start.initial_done
    production.check_can_start(realm, plan, batches, paid)
    allowance = _initial_allowance(realm.military.designs[name])
    plan = replace(plan, design=(yield from draw_starting(name, batches, allowance, realm, context.rules)))
    yield production.started(realm, plan, realm.new_ids(context.turn, batches), into, paid, step)
    return plan


def _initial_allowance(design: Design) -> str:
    return "creatures" if "creature" in design.marks else "initial"


def draw_starting(
    name: str, batches: int, allowance: str, realm: Realm, rules: Rules
) -> Generator[Event, None, str]:
    """Pay for batches that the power has had from the start, and give back the design that they have."""
    design = realm.military.designs[name]
    check_can_raise(design, batches, realm, rules)
    great = batches * ("super weapon" in design.marks)
    if great and realm["starting_super_weapons"] + great > (most := rules.start.super_weapons):
        raise Refusal(f"a power starts with at most {counted(most, 'super weapon')}, built or building")
    if "mercenary" in design.marks:
        raise Refusal("mercenaries are hired in play, from each year's roll")
    drawing = _draw(realm, allowance, design.cost * batches, "allowances")
    name = yield from designs.starting_form(name, realm, rules)
    yield from drawing
    yield from change(realm, "starting_super_weapons", great, "A starting super weapon")
    return name


@ORDERS.on
def summon(order: player.Summon | player.Hire, context: LordsContext) -> Outcome:
    realm = context[order.power]
    design, batches = _ordered(order, realm)
    mark, allowance = (
        ("creature", "creatures") if isinstance(order, player.Summon) else ("mercenary", "mercenaries")
    )
    if mark not in design.marks:
        raise Refusal(f"{order.design} is not a design marked {mark}")
    check_can_raise(design, batches, realm, context.rules)
    _check_at_home(order.force, realm)
    counting = list(_count_elite(design, batches, realm, context.rules))
    yield from _draw(realm, allowance, design.cost * batches, allowance)
    yield from counting
    return (yield from _enlist(order, batches, allowance, context))


@ORDERS.on
def train(order: player.Train, context: LordsContext) -> Outcome:
    realm = context[order.power]
    design, batches = _ordered(order, realm)
    if designs.arm_of(design, context.rules) != "mages":
        raise Refusal(f"only mages are trained with RP: `build` {order.design}")
    check_can_raise(design, batches, realm, context.rules)
    _check_at_home(order.force, realm)
    price = {"research": design.cost * batches}
    yield from pay(realm, price, f"Training {order.design}", Step("projects", "mages are bought with RP"))
    force = yield from production.enlist(realm, order.design, batches, order.force, context.turn)
    return Receipt(f"{counted(batches * design.units, 'unit')} in {force}", price)


@ORDERS.on
def promote(order: player.Promote, context: LordsContext) -> Outcome:
    realm, rules = context[order.power], context.rules
    force, batches = pick(order, realm.military)
    if (elite := designs.as_elite(realm.military.designs[order.design])) == realm.military.designs[
        order.design
    ]:
        raise Refusal(f"{order.design} is elite already")
    designs.check_legal(elite, realm, rules)
    counting = list(_count_elite(elite, len(batches), realm, rules))
    name = yield from designs.elite_form(order.design, realm, rules)
    yield from counting
    yield BatchesRefitted(realm.name, force.name, name, ids_of(batches))
    return Receipt(f"now {name}")


@RULINGS.on
def give_batches(order: GiveBatches, context: LordsContext) -> Outcome:
    realm = context[order.power]
    design, batches = _ordered(order, realm)
    check_batch_room(realm, batches)
    force = yield from production.enlist(realm, order.design, batches, order.force, context.turn)
    return Receipt(f"{counted(batches * design.units, 'unit')} in {force}")


@RULINGS.on
def start_projects(order: StartProjects, context: LordsContext) -> Outcome:
    realm = context[order.power]
    (plan, step), batches = plan_for(order.design, realm, context.rules), _ordered(order, realm)[1]
    production.check_can_start(realm, plan, batches, order.paid)
    yield production.started(realm, plan, realm.new_ids(context.turn, batches), order.force, order.paid, step)
    return Receipt(f"each has {figure(plan.cost - order.paid)} PP still to be paid")


def spend_industry(realm: Realm, context: LordsContext) -> Events:
    finished = yield from fund_projects(realm, "stock.pp")
    yield from production.deliver(realm, finished, context.turn)
    if (idle := realm["stock.pp"]) > 0:
        yield from change(realm, "stock.pp", -idle, "Idle industry", Step("production", "PP cannot be saved"))
        yield Warned(realm.name, f"Idle industry: {figure(idle)} PP go unused this month, and are lost.")


def forecast(realm: Realm, view: LordsView) -> dict[str, Turn]:
    """When each project will be finished, if industry stays as it is and no more is ordered."""
    months = (view.calendar.add(view.turn, n) for n in range(_FORECAST_MONTHS))
    return due_dates(projects_of(realm).values(), ((month, realm["monthly.industry"]) for month in months))


def roll_for_mercenaries(realm: Realm, context: LordsContext) -> Events:
    year, rules = context.calendar.year(context.calendar.add(context.turn, 1)), context.rules.mercenaries
    if granting(realm, context.rules, "mercenaries") and realm.mercenary_year != year:
        purpose = f"mercenaries of {realm.name} for {year}"
        roll = throw(context, audience_of(realm.name), purpose, rules.dice, rules.sides)
        faces = roll.faces
        yield events.MercenariesRolled(realm.name, year, (roll,))
        step = Step("mercenaries", f"{rules.dice}d{rules.sides} shows {', '.join(map(str, faces))}")
        yield from change(realm, "allowance.mercenaries", sum(faces), f"The roll for {year}", step)


def check_can_raise(design: Design, batches: int, realm: Realm, rules: Rules) -> None:
    designs.check_legal(design, realm, rules)
    designs.check_draft(design, batches, realm, rules)
    check_batch_room(realm, batches)


def _ordered(order: Build | player.Raise | GiveBatches | StartProjects, realm: Realm) -> tuple[Design, int]:
    design = realm.military.designs[order.design]
    return design, order.count.batches(design.units, order.design)


def _other_verb(design: Design, rules: Rules) -> str | None:
    verbs = {
        "hire": "mercenary" in design.marks,
        "summon": "creature" in design.marks,
        "train": designs.arm_of(design, rules) == "mages",
    }
    return next((verb for verb, holds in verbs.items() if holds), None)


def _check_at_home(name: str | None, realm: Realm) -> None:
    """Batches that serve at once cannot be dropped into a far-off force, or into a battle."""
    force = realm.military.forces.get(name or "")
    if force and not (takes_deliveries(force, realm) and names.same(force.location, realm.areas)):
        raise Refusal(f"{force.name} can take new batches at once only while it rests at one of your areas")


def _count_elite(design: Design, batches: int, realm: Realm, rules: Rules) -> Events:
    if "elite" in design.marks:
        arm = designs.arm_of(design, rules)
        field, quota = f"elite_{arm}_raised", designs.elite_quota(arm, realm, rules) or 0
        if batches > (left := max(quota - realm[field], ZERO)):
            raise Refusal(f"only {figure(left)} of this year's {quota} elite batches are left")
        yield from change(realm, field, batches, "Elite batches", Step("elite", f"{quota} a year"))


def _draw(realm: Realm, allowance: str, pp: int, rule: str) -> Events:
    field = f"allowance.{allowance}"
    if pp > realm[field]:
        raise Shortfall(f"this needs {pp:,} PP, and {_ALLOWANCES[allowance]} has {figure(realm[field])} left")
    return change(realm, field, -pp, "Units raised", Step(rule, f"drawn from {_ALLOWANCES[allowance]}"))


def _enlist(order: player.Raise, batches: int, allowance: str, context: LordsContext) -> Outcome:
    realm = context[order.power]
    design = realm.military.designs[order.design]
    force = yield from production.enlist(realm, order.design, batches, order.force, context.turn)
    left = f"{figure(realm[f'allowance.{allowance}'])} PP are left"
    return Receipt(
        f"{counted(batches * design.units, 'unit')} in {force}; {left}", worth={"pp": design.cost * batches}
    )
