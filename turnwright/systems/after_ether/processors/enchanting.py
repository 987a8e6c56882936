"""Enchantments."""

import math

from turnwright.campaign.forces.batches import ids_of, pick
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, label
from turnwright.events.base import Step
from turnwright.processors.accounts import pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.events import Enchanted, Enchantment, EnchantmentsEnded
from turnwright.systems.after_ether.orders.player import Enchant
from turnwright.systems.after_ether.processors.designs import unit_named
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import Batch, EtherContext, Nation

ORDERS = Orders()


@ORDERS.on
def enchant(order: Enchant, context: EtherContext) -> Outcome:
    nation, rules = context[order.power], context.rules.enchantment
    unit = unit_named(order.design, nation, context.rules)
    level = _working_level(order, unit)
    room = slots(unit) if order.caster else min(slots(unit), rules.pool_slots)

    def has_room(batch: Batch) -> bool:
        clashes = (
            bool(each.caster) != bool(order.caster) or each.aptitude == order.aptitude
            for each in batch.enchantments
        )
        return len(batch.enchantments) < room and not any(clashes)

    holds = f"each holds {room}, one for each aptitude, and cannot mix the logistics pool's with a caster's"
    force, batches = pick(order, nation.military, has_room, f"with room for this enchantment ({holds})")
    _check_caster(order, len(batches), nation, context.rules)
    quarters, factor = (len(context.calendar.parts), rules.year_factor) if order.term == "year" else (1, 1)
    factors = {
        counted(len(batches), "batch", "batches"): len(batches),
        f"{order.level * rules.ether_per_level} for the level": order.level * rules.ether_per_level,
        f"{unit.type.multiplier} for the cost multiplier": unit.type.multiplier,
        f"{factor} for a {order.term}": factor,
    }
    price = {"ether": math.prod(factors.values())}
    yield from pay(nation, price, f"Enchantment of {order.design}", Step("enchantments", " × ".join(factors)))
    enchantment = Enchantment(
        order.aptitude, level, context.calendar.add(context.turn, quarters - 1), order.caster
    )
    yield Enchanted(nation.name, force.name, order.design, ids_of(batches), enchantment)
    return Receipt(
        str(enchantment) + (", which is less on top of its upgrade" if level < order.level else ""), price
    )


def slots(unit: Unit) -> int:
    circuits = sum(unit.rules.upgrades[name].enchantments * unit.upgraded(name) for name in unit.changes)
    return max(unit.rules.enchantment.slots + unit.aptitudes.get("magic", 0) + circuits, 0)


def lapse_enchantments(nation: Nation, context: EtherContext) -> Events:
    now = context.calendar.ordinal(context.turn)
    for force in nation.military.forces.values():
        for until in sorted({each.until for batch in force.batches.values() for each in batch.enchantments}):
            if context.calendar.ordinal(until) < now:
                step = Step("enchantment_term", "their last quarter has passed")
                yield EnchantmentsEnded(nation.name, force.name, until, working=(step,))


def _working_level(order: Enchant, unit: Unit) -> int:
    rules = unit.rules.enchantment
    if order.level > rules.highest:
        raise Refusal(f"enchantments go up to level {rules.highest}")
    if not unit.can_use(order.aptitude):
        raise Refusal(f"{order.design} cannot use the {label(order.aptitude)} aptitude")
    upgraded = unit.upgraded(unit.rules.aptitudes[order.aptitude].upgrade)
    return max(order.level - rules.lost_to_upgrade, 0) if upgraded else order.level


def _check_caster(order: Enchant, batches: int, nation: Nation, rules: Rules) -> None:
    if order.caster is None:
        if order.level > rules.enchantment.pool_level:
            raise Refusal(
                f"the logistics pool gives only level {rules.enchantment.pool_level}: add `by CASTER`"
            )
        return
    if order.level > nation.casters[order.caster]:
        raise Refusal(f"{order.caster} casts only up to level {nation.casters[order.caster]}")
    a_quarter = max(rules.enchantment.per_week + int(nation["aptitudes.magic"]), 0) * rules.speed.weeks
    if batches > (left := a_quarter - nation.cast.get(order.caster, 0)):
        raise Refusal(f"{order.caster} makes {a_quarter} enchantments a quarter, and has {left} left")
