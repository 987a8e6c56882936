"""Bringing what follows from other figures into line, and turning the year."""

from decimal import Decimal
from typing import get_args

from turnwright.events.base import Step
from turnwright.processors.accounts import change_to, opening
from turnwright.processors.table import Events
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
from turnwright.systems.lords_of_ether.state import LordsBoard, LordsTable, Realm


def derived(realm: Realm, board: LordsBoard) -> dict[str, tuple[Decimal, list[Step]]]:
    rules = board.rules
    return {
        **{
            f"monthly.{name}": production.output(name, realm, rules)
            for name in ("industry", "wealth", "ether")
        },
        "yearly_research": production.output("research", realm, rules),
        "draft_pool": designs.draft_pool(realm, rules),
        "drafted": designs.drafted(realm),
        "growth_rate": growth.growth_rate(realm, rules),
        "civil_order_due": civil_order.due(realm, board),
    }


def restate(realm: Realm, table: LordsTable) -> Events:
    yield from areas.rebalance(realm)
    yield from nomads.release_settlers(realm, table.rules)
    for field, (value, working) in derived(realm, table).items():
        if field in realm.figures:
            yield from change_to(realm, field, value, "Worked out afresh", *working)
        else:
            yield opening(realm.name, field, value, *working)
    yield from diplomacy.publish(realm, table)


def end_year(realm: Realm, table: LordsTable) -> Events:
    if table.calendar.left_in_year(table.turn):
        return
    yield from restate(realm, table)
    yield from production.collect_research(realm, table)
    yield from civil_order.settle_year(realm, table)
    yield from growth.grow(realm, table)
    yield from nomads.move_on(realm, table)
    for arm in get_args(Arm):
        yield from change_to(realm, f"elite_{arm}_raised", 0, "A new year")
    yield events.YearEnded(realm.name)
