"""Recomputing the derived figures, and turning the year."""

from decimal import Decimal
from typing import get_args

from turnwright.events.base import Step
from turnwright.processors.accounts import change_to, opening
from turnwright.processors.context import Events
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.processors import (
    areas,
    civil_order,
    designs,
    diplomacy,
    growth,
    nomads,
    production,
)
from turnwright.systems.lords_of_ether.rulebook import Arm
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm


def derived(realm: Realm, view: LordsView) -> dict[str, tuple[Decimal, list[Step]]]:
    rules = view.rules
    return {
        **{
            f"monthly.{name}": production.output(name, realm, rules)
            for name in ("industry", "wealth", "ether")
        },
        "yearly_research": production.output("research", realm, rules),
        "draft_pool": designs.draft_pool(realm, rules),
        "drafted": designs.drafted(realm, rules),
        "growth_rate": growth.growth_rate(realm, rules),
        "civil_order_due": civil_order.due(realm, view),
    }


def recompute_derived(realm: Realm, context: LordsContext) -> Events:
    yield from areas.rebalance(realm)
    yield from nomads.release_settlers(realm, context.rules)
    for field, (value, working) in derived(realm, context).items():
        if field in realm.figures:
            yield from change_to(realm, field, value, "Worked out afresh", *working)
        else:
            yield opening(realm.name, field, value, *working)
    yield from diplomacy.publish(realm, context)


def end_year(realm: Realm, context: LordsContext) -> Events:
    if context.calendar.left_in_year(context.turn):
        return
    yield from recompute_derived(realm, context)
    yield from production.collect_research(realm, context)
    yield from civil_order.close_year(realm, context)
    yield from growth.grow(realm, context)
    yield from nomads.move_on(realm, context)
    for arm in get_args(Arm):
        yield from change_to(realm, f"elite_{arm}_raised", 0, "A new year")
    yield events.YearEnded(realm.name)
