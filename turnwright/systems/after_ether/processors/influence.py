"""Buying influence, and spending it on meta-actions."""

import re

from turnwright.campaign.actions.filing import file_action, new_action
from turnwright.common.numbers import divide_up, figure, signed
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, label, listed
from turnwright.events.base import Step
from turnwright.processors.accounts import change, pay
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.events import MetaActionTaken, Npc
from turnwright.systems.after_ether.orders.player import BuyInfluence, MetaAction
from turnwright.systems.after_ether.state import EtherContext, Nation

ORDERS = Orders()


@ORDERS.on
def buy_influence(order: BuyInfluence, context: EtherContext) -> Outcome:
    nation, prices = context[order.power], context.rules.influence.price
    if order.stock is None or order.stock not in prices:
        choices = listed((f"`with {label(stock)}` ({each} each)" for stock, each in prices.items()), "or")
        raise Refusal(f"influence is bought {choices}")
    price = {order.stock: order.amount * prices[order.stock]}
    step = Step("influence", f"{figure(order.amount)} × {prices[order.stock]} {label(order.stock)}")
    yield from pay(nation, price, "Influence bought", step)
    yield from change(nation, "stock.influence", order.amount, "Influence bought", step)
    return Receipt(price=price)


@ORDERS.on
def meta_action(order: MetaAction, context: EtherContext) -> Outcome:
    nation, rules = context[order.power], context.rules.meta
    _check_allowed(order, nation, context)
    terms = _price_terms(order, nation, context)
    price = max(sum(terms.values()), rules.least)
    steps = [Step("meta", ", ".join(f"{why} {signed(n)}" for why, n in terms.items() if n))]
    if price != sum(terms.values()):
        steps.append(Step("meta_price", f"raised to the lowest price, {price}"))
    claimed = f" ({order.terms})" if str(order.terms) else ""
    action = new_action(
        order, context, f"Meta-action on {order.target}{claimed}: {order.text}", {"influence": price}
    )
    receipt = yield from file_action(nation, action, *steps)
    yield MetaActionTaken(nation.name, action.id, order.target)
    return Receipt(f"{steps[0].text}; {receipt.message}", receipt.price, pending=True)


def _price_terms(order: MetaAction, nation: Nation, context: EtherContext) -> dict[str, int]:
    rules, terms = context.rules.meta, order.terms
    npc = context.world.npcs.get(order.target, Npc(""))
    stance = npc.stances.get(nation.name, "")
    earlier = list(nation.meta_actions.values()).count(order.target)
    base = (
        {f"wayward military of {figure(terms.wayward_ip)} IP": divide_up(terms.wayward_ip, rules.wayward_ip)}
        if terms.wayward_ip
        else {f"{npc.size} NPC": rules.size[npc.size]}
    )
    return base | {
        f"{stance} ally": rules.ally.get(stance, 0),
        "year-long": rules.year_long * terms.year_long,
        f"{counted(earlier, 'earlier action')} this year": rules.repeat * earlier,
        "minor": rules.minor * terms.minor,
        "significant": rules.significant * terms.significance,
    }


def _check_allowed(order: MetaAction, nation: Nation, context: EtherContext) -> None:
    if barred := [name for name in nation.traits if not context.rules.traits[name].meta_actions]:
        raise Refusal(f"a nation with {barred[0]} cannot take meta-actions")
    if not re.search(r"https?://\S", order.text, re.IGNORECASE):
        raise Refusal("a meta-action needs the link to its in-character post, anywhere after the colon")
    if order.target in context.world.npcs:
        _check_not_immune(order, nation, context)
    elif not order.terms.wayward_ip:
        raise Refusal(f"{order.target} is a player's nation: only its wayward military can be a target")


def _check_not_immune(order: MetaAction, nation: Nation, context: EtherContext) -> None:
    npc = context.world.npcs[order.target]
    if npc.immune:
        raise Refusal(f"{order.target} is immune to meta-actions")
    for power, stance in npc.stances.items():
        if not context.world.roster[power]:
            continue
        if stance == "rival":
            raise Refusal(f"{order.target} is {power}'s rival, and so immune to meta-actions")
        if stance == "hostile" and power == nation.name:
            raise Refusal(f"{order.target} is hostile to you, and so immune to your meta-actions")
        if stance != "hostile" and power != nation.name:
            raise Refusal(f"{order.target} is {power}'s ally, and so immune to your meta-actions")
