"""Advancement and fusions."""

import math
from collections.abc import Iterator
from decimal import Decimal

from turnwright.common.numbers import divide_up, figure
from turnwright.common.problems import Refusal
from turnwright.events.base import Step
from turnwright.processors.accounts import change_to, pay
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Fusion
from turnwright.systems.lords_of_ether.orders import gm, player
from turnwright.systems.lords_of_ether.orders.words import read_fusion
from turnwright.systems.lords_of_ether.processors.features import ceiling, granting, is_inept
from turnwright.systems.lords_of_ether.rulebook import LEVEL, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

ORDERS = Orders()
RULINGS = Orders()


def fusion_faults(fusion: Fusion, realm: Realm, rules: Rules) -> Iterator[str]:
    if bar := granting(realm, rules, "no_fusions"):
        yield f"{bar} forbids fusions"
    if abs(fusion.technology_level - fusion.magic_level) > (gap := rules.advancement.fusion_gap):
        yield f"{fusion} cannot be fused, as the levels may be at most {gap} apart"
    if not fusion.level:
        yield f"{fusion} has no levels to fuse"
    for category, level in ((fusion.technology, fusion.technology_level), (fusion.magic, fusion.magic_level)):
        if level > realm.level(category):
            has = figure(realm[f"advancement.{category}"])
            yield f"{category} {level} needs {figure(level * LEVEL)} points of {category}, not {has}"


def points_per_rp(realm: Realm, rules: Rules, *categories: str) -> int:
    return rules.advancement.per_rp_inept if is_inept(realm, rules, *categories) else rules.advancement.per_rp


@ORDERS.on
def research(order: player.Research, context: LordsContext) -> Outcome:
    realm, rules, field = context[order.power], context.rules, f"advancement.{order.category}"
    (most, flaw), each = ceiling(realm, rules, order.category), points_per_rp(realm, rules, order.category)
    before, price = realm[field], {"research": order.amount}
    if order.amount > (useful := max(math.ceil((most - before) / each), 0)):
        limit = f"{order.category} stops at {most}" + (f" with {flaw}" if flaw else "")
        raise Refusal(f"{limit}, so it can use {f'only {useful} more RP' if useful else 'no more RP'}")
    step = Step("advancement", f"{figure(order.amount)} RP × {each}")
    yield from pay(realm, price, f"Research into {order.category}", step)
    yield from change_to(realm, field, min(before + order.amount * each, Decimal(most)), "Research", step)
    return Receipt(f"{order.category} {figure(before)} → {figure(realm[field])}", price)


@ORDERS.on
def fuse(order: player.Fuse, context: LordsContext) -> Outcome:
    realm, fusion = context[order.power], _fusion(order, context)
    old = realm.fusions.get(fusion.pair)
    if old and old.level >= fusion.level:
        raise Refusal(f"there is already the fusion of {old}")
    points = (fusion.level - (old.level if old else 0)) * LEVEL
    each = points_per_rp(realm, context.rules, fusion.technology, fusion.magic)
    price = {"research": divide_up(points, each)}
    yield from pay(realm, price, f"Fusion of {fusion.pair}", Step("fusing", f"{points} points ÷ {each}"))
    yield events.Fused(realm.name, fusion)
    return Receipt(f"a level {fusion.level} fusion", price)


@RULINGS.on
def grant_fusion(order: gm.GrantFusion, context: LordsContext) -> Outcome:
    yield events.Fused(order.power, fusion := _fusion(order, context))
    return Receipt(f"a level {fusion.level} fusion")


@RULINGS.on
def revoke_fusion(order: gm.RevokeFusion, context: LordsContext) -> Outcome:
    pair = read_fusion([(order.one, 0), (order.other, 0)]).pair
    if (fusion := context[order.power].fusions.get(pair)) is None:
        raise Refusal(f"{order.power} has no fusion of {pair}")
    yield events.Fused(order.power, fusion, held=False)
    return Receipt()


def _fusion(order: player.Fuse | gm.GrantFusion, context: LordsContext) -> Fusion:
    fusion = read_fusion([(order.one, order.one_level), (order.other, order.other_level)])
    if faults := list(fusion_faults(fusion, context[order.power], context.rules)):
        raise Refusal(*faults)
    return fusion
