"""How the events of After Ether change its state."""

from turnwright.common.registry import Registry
from turnwright.events.economy import BooksClosed
from turnwright.events.orders import ActionAnswered
from turnwright.projections.fold import Projection
from turnwright.projections.shared import SHARED_FOLDS
from turnwright.projections.war import WAR_FOLDS, WarDesk
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.state import Batch, Consignment, Expansion, Force, Galaxy, Nation

FOLDS = Registry("event")
on = FOLDS.on


@on
def npc_listed(galaxy: Galaxy, event: events.NpcListed) -> None:
    if event.npc:
        galaxy.npcs[event.name] = event.npc
    else:
        del galaxy.npcs[event.name]


@on
def starway_charted(galaxy: Galaxy, event: events.StarwayCharted) -> None:
    for here, there in (event.ends, reversed(event.ends)):
        if event.length:
            galaxy.starways.setdefault(here, {})[there] = event.length
        else:
            del galaxy.starways[here][there]


@on
def home_set(nation: Nation, event: events.HomeSet) -> None:
    nation.home = event.place


@on
def trait_changed(nation: Nation, event: events.TraitChanged) -> None:
    (nation.traits.append if event.held else nation.traits.remove)(event.trait)


@on
def caster_listed(nation: Nation, event: events.CasterListed) -> None:
    nation.casters[event.caster] = event.level
    if not event.level:
        del nation.casters[event.caster]


@on
def year_began(nation: Nation, event: events.YearBegan) -> None:
    nation.year, nation.year_start = event.year, event.ratings


@on
def year_ended(nation: Nation, event: events.YearEnded) -> None:
    nation.year, nation.token_used, nation.expansion, nation.meta_actions = None, False, {}, {}


@on
def token_used(nation: Nation, event: events.TokenUsed) -> None:
    nation.token_used = True


@on
def expansion_ordered(nation: Nation, event: events.ExpansionOrdered) -> None:
    expansion = nation.expansion.setdefault(event.area, Expansion())
    expansion.purchases.append(event.purchase)
    expansion.paid += event.paid


@on
def expansion_cleared(nation: Nation, event: events.ExpansionCleared) -> None:
    del nation.expansion[event.area]


@on
def meta_action_taken(nation: Nation, event: events.MetaActionTaken) -> None:
    nation.meta_actions[event.action] = event.target


@on
def action_answered(nation: Nation, event: ActionAnswered) -> None:
    if not event.approved:
        nation.meta_actions.pop(event.action.id, None)


@on
def design_rated(nation: Nation, event: events.DesignRated) -> None:
    nation.designs[event.name] = event.design


@on
def force_placed(nation: Nation, event: events.ForcePlaced) -> None:
    force = nation.forces.setdefault(event.force, Force(event.force, event.location))
    force.location, force.route, force.between = event.location, (), False


@on
def force_renamed(nation: Nation, event: events.ForceRenamed) -> None:
    nation.forces[event.force].name = event.name
    nation.forces = {force.name: force for force in nation.forces.values()}
    _redirect(nation, event.force, event.name)


@on
def force_disbanded(nation: Nation, event: events.ForceDisbanded) -> None:
    del nation.forces[event.force]
    _redirect(nation, event.force, event.successor)


@on
def tempo_set(nation: Nation, event: events.TempoSet) -> None:
    force = nation.forces[event.force]
    force.tempo, force.rate = event.tempo, event.rate


@on
def stance_set(nation: Nation, event: events.StanceSet) -> None:
    nation.forces[event.force].stance = event.stance


@on
def course_set(nation: Nation, event: events.CourseSet) -> None:
    nation.forces[event.force].route = event.route


@on
def force_moved(nation: Nation, event: events.ForceMoved) -> None:
    force = nation.forces[event.force]
    force.location, force.route, force.between = event.location, event.route, event.between


@on
def batches_added(nation: Nation, event: events.BatchesAdded) -> None:
    for id, lost in zip(event.ids, event.lost or (0,) * len(event.ids), strict=True):
        nation.forces[event.force].batches[id] = Batch(id, event.design, event.built, lost)
    nation.ids_used += 0 if event.built else len(event.ids)


@on
def batches_removed(nation: Nation, event: events.BatchesRemoved) -> None:
    _take(nation, event)


@on
def batches_sent(nation: Nation, event: events.BatchesSent) -> None:
    lost = tuple(batch.lost for batch in _take(nation, event))
    location = nation.forces[event.force].location
    nation.consigned.append(Consignment(event.to, location, event.design, nation.designs[event.design], lost))


@on
def batches_transferred(nation: Nation, event: events.BatchesTransferred) -> None:
    nation.forces[event.to].batches |= {batch.id: batch for batch in _take(nation, event)}


@on
def batches_refitted(nation: Nation, event: events.BatchesRefitted) -> None:
    for batch in _batches(nation, event):
        batch.design = event.design


@on
def units_counted(nation: Nation, event: events.UnitsCounted) -> None:
    for batch in _batches(nation, event):
        batch.lost = event.lost


@on
def enchanted(nation: Nation, event: events.Enchanted) -> None:
    for batch in _batches(nation, event):
        batch.enchantments += (event.enchantment,)
    if caster := event.enchantment.caster:
        nation.cast[caster] = nation.cast.get(caster, 0) + len(event.ids)


@on
def enchantments_ended(nation: Nation, event: events.EnchantmentsEnded) -> None:
    for batch in nation.forces[event.force].batches.values():
        batch.enchantments = tuple(
            each for each in batch.enchantments if event.until not in (None, each.until)
        )


@on
def books_closed(nation: Nation, event: BooksClosed) -> None:
    nation.cast, nation.consigned = {}, []


def _batches(nation: Nation, event: events.BatchEvent) -> list[Batch]:
    return [nation.forces[event.force].batches[id] for id in event.ids]


def _take(nation: Nation, event: events.BatchEvent) -> list[Batch]:
    return [nation.forces[event.force].batches.pop(id) for id in event.ids]


def _redirect(nation: Nation, old: str, new: str | None) -> None:
    for project in nation.projects.values():
        if project.into == old:
            project.into = new


PROJECTION = Projection(Galaxy, Nation, [SHARED_FOLDS, WAR_FOLDS, FOLDS], version=3, desk=WarDesk)
