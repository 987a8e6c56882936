"""What an After Ether GM can change: traits, casters, designs, new batches, NPCs and the map."""

from msgspec.structs import replace

from turnwright.campaign.economy.traits import GrantTrait, RevokeTrait
from turnwright.campaign.forces.batches import check_batch_room
from turnwright.campaign.forces.production import GiveBatches, StartProjects, enlist
from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.orders import gm
from turnwright.systems.after_ether.processors.building import start_building
from turnwright.systems.after_ether.processors.designs import rate, record_draft, unit_named
from turnwright.systems.after_ether.processors.expansion import record_expansion
from turnwright.systems.after_ether.processors.legality import trait_faults
from turnwright.systems.after_ether.state import EtherContext

RULINGS = Orders()


@RULINGS.on
def grant_trait(order: GrantTrait, context: EtherContext) -> Outcome:
    held, trait = context[order.power].traits, context.rules.traits[order.trait]
    if order.trait in held:
        raise Refusal(f"{order.power} already has {order.trait}")
    if faults := list(trait_faults([*held, order.trait], context.rules)):
        raise Refusal(*faults)
    yield events.TraitChanged(order.power, order.trait, held=True)
    return Receipt(
        trait.text + (" Its growth counts only on a sheet: `give` any token." if trait.growth else "")
    )


@RULINGS.on
def revoke_trait(order: RevokeTrait, context: EtherContext) -> Outcome:
    if order.trait not in context[order.power].traits:
        raise Refusal(f"{order.power} does not have {order.trait}")
    yield events.TraitChanged(order.power, order.trait, held=False)
    return Receipt()


@RULINGS.on
def list_caster(order: gm.ListCaster, context: EtherContext) -> Outcome:
    casters, highest = context[order.power].casters, context.rules.enchantment.highest
    if order.level > highest:
        raise Refusal(f"a caster's level is a whole number up to {highest}, and 0 strikes the caster off")
    name = (
        (names.same(order.name, casters) or order.name)
        if order.level
        else names.choose(order.name, casters, "caster")
    )
    yield events.CasterListed(order.power, name, order.level)
    return Receipt()


@RULINGS.on
def set_expansion(order: gm.SetExpansion | gm.SetFlatExpansion, context: EtherContext) -> Outcome:
    nation = context[order.power]
    yield from record_expansion(nation, order.area, order.points, order.paid, order.flat, context.rules)
    return Receipt(
        f"+{figure(order.points)} {order.area} as the year ends; stocks and IP owed are as they were"
    )


@RULINGS.on
def draft_for(order: gm.DraftFor, context: EtherContext) -> Outcome:
    """The GM's design need not be legal, and may replace one in use. Only a legal one can be built."""
    nation = context[order.power]
    name = names.same(order.name, nation.military.designs)
    if name and nation.military.designs[name].blueprint.type != order.blueprint.type:
        raise Refusal(
            f"{name} is a {nation.military.designs[name].blueprint.type}, and its type cannot change"
        )
    return record_draft(nation, order.name, order.blueprint, context.rules)


@RULINGS.on
def give_batches(order: GiveBatches, context: EtherContext) -> Outcome:
    nation = context[order.power]
    unit = unit_named(order.design, nation, context.rules)
    batches = order.count.batches(unit.type.batch, order.design)
    check_batch_room(nation, batches)
    yield from rate(nation, order.design, unit)
    force = yield from enlist(nation, order.design, batches, order.force, context.turn)
    return Receipt(f"{counted(batches * unit.type.batch, 'unit')} in {force}")


@RULINGS.on
def start_projects(order: StartProjects, context: EtherContext) -> Outcome:
    nation = context[order.power]
    batches = order.count.batches(unit_named(order.design, nation, context.rules).type.batch, order.design)
    plan = yield from start_building(nation, order.design, batches, order.force, context, order.paid)
    return Receipt(f"each has {figure(plan.cost - order.paid)} IP still to be paid")


@RULINGS.on
def expend(order: gm.Expend, context: EtherContext) -> Outcome:
    if not any(
        batch.enchantments for batch in context[order.power].military.forces[order.force].batches.values()
    ):
        raise Refusal(f"{order.force} has no enchantments")
    yield events.EnchantmentsEnded(order.power, order.force)
    return Receipt("its enchantments are spent")


@RULINGS.on
def list_npc(order: gm.ListNpc, context: EtherContext) -> Outcome:
    npcs = context.world.npcs
    if power := names.same(order.name, context.world.roster):
        raise Refusal(f"{power} is a player's nation")
    if order.status in context.rules.meta.size:
        name = names.same(order.name, npcs) or order.name
        yield events.NpcListed(name, replace(npcs.get(name, events.Npc("")), size=order.status))
    else:
        name = names.choose(order.name, npcs, "NPC", "give it a size first")
        npc = None if order.status == "gone" else replace(npcs[name], immune=order.status == "immune")
        yield events.NpcListed(name, npc)
    return Receipt()


@RULINGS.on
def set_stance(order: gm.SetStance, context: EtherContext) -> Outcome:
    npc = context.world.npcs[order.npc]
    stances = {
        power: stance
        for power, stance in (npc.stances | {order.toward: order.stance}).items()
        if stance != "neutral"
    }
    yield events.NpcListed(order.npc, replace(npc, stances=stances))
    return Receipt()


@RULINGS.on
def chart(order: gm.Chart | gm.CloseStarway, context: EtherContext) -> Outcome:
    if names.key(order.here) == names.key(order.there):
        raise Refusal("a starway joins two different systems")
    systems = chart_of(context).layout.neighbours
    if order.length is None and order.there not in systems.get(order.here, {}):
        raise Refusal(f"there is no starway between {order.here} and {order.there}")
    new = [place for place in (order.here, order.there) if place not in systems]
    yield events.StarwayCharted((order.here, order.there), order.length)
    return Receipt(f"new on the map: {', '.join(new)}" if new else "")
