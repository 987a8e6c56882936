"""How the events of After Ether change its state."""

import dataclasses

from msgspec.structs import replace

from turnwright.campaign.actions.events import ActionAnswered
from turnwright.campaign.map.events import PlacesRenamed
from turnwright.campaign.map.state import Geography
from turnwright.events.game import BooksClosed
from turnwright.maps.layout import Border, Layout, Place
from turnwright.projections.fold import Folds
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.state import Expansion, Galaxy, Nation

FOLDS = Folds()


@FOLDS.on
def npc_listed(galaxy: Galaxy, event: events.NpcListed) -> None:
    if event.npc:
        galaxy.npcs[event.name] = event.npc
    else:
        del galaxy.npcs[event.name]


@FOLDS.on
def starway_charted(galaxy: Galaxy, event: events.StarwayCharted) -> None:
    geography = Geography.of(galaxy)
    chart, (one, other) = geography.chart, event.ends
    places = chart.layout.places | {end: Place() for end in event.ends if end not in chart.layout.places}
    borders = [each for each in chart.layout.borders if {each.one, each.other} != {one, other}]
    if event.length:
        borders.append(Border(one, other, "starway", event.length))
    layout = Layout(places, tuple(borders), chart.layout.wraps)
    geography.redraw(dataclasses.replace(chart, layout=layout, is_open=chart.is_open or not geography.packed))


@FOLDS.on
def places_renamed(nation: Nation, event: PlacesRenamed) -> None:
    for expansion in nation.expansion.values():
        expansion.purchases = [
            replace(each, base=event.successors.get(each.base, each.base)) if each.base else each
            for each in expansion.purchases
        ]


@FOLDS.on
def trait_changed(nation: Nation, event: events.TraitChanged) -> None:
    (nation.traits.append if event.held else nation.traits.remove)(event.trait)


@FOLDS.on
def caster_listed(nation: Nation, event: events.CasterListed) -> None:
    nation.casters[event.caster] = event.level
    if not event.level:
        del nation.casters[event.caster]


@FOLDS.on
def year_began(nation: Nation, event: events.YearBegan) -> None:
    nation.year, nation.year_start = event.year, event.ratings


@FOLDS.on
def year_ended(nation: Nation, event: events.YearEnded) -> None:
    nation.year, nation.token_used, nation.expansion, nation.meta_actions = None, False, {}, {}


@FOLDS.on
def token_used(nation: Nation, event: events.TokenUsed) -> None:
    nation.token_used = True


@FOLDS.on
def expansion_ordered(nation: Nation, event: events.ExpansionOrdered) -> None:
    expansion = nation.expansion.setdefault(event.area, Expansion())
    expansion.purchases.append(event.purchase)
    expansion.paid += event.paid


@FOLDS.on
def expansion_cleared(nation: Nation, event: events.ExpansionCleared) -> None:
    del nation.expansion[event.area]


@FOLDS.on
def meta_action_taken(nation: Nation, event: events.MetaActionTaken) -> None:
    nation.meta_actions[event.action] = event.target


@FOLDS.on
def action_answered(nation: Nation, event: ActionAnswered) -> None:
    if not event.approved:
        nation.meta_actions.pop(event.action.id, None)


@FOLDS.on
def design_rated(nation: Nation, event: events.DesignRated) -> None:
    nation.military.designs[event.name] = event.design


@FOLDS.on
def tempo_set(nation: Nation, event: events.TempoSet) -> None:
    force = nation.military.forces[event.force]
    force.tempo, force.rate = event.tempo, event.rate


@FOLDS.on
def enchanted(nation: Nation, event: events.Enchanted) -> None:
    for batch in nation.military.named_by(event):
        batch.enchantments += (event.enchantment,)
    if caster := event.enchantment.caster:
        nation.cast[caster] = nation.cast.get(caster, 0) + len(event.ids)


@FOLDS.on
def enchantments_ended(nation: Nation, event: events.EnchantmentsEnded) -> None:
    for batch in nation.military.forces[event.force].batches.values():
        batch.enchantments = tuple(
            each for each in batch.enchantments if event.until not in (None, each.until)
        )


@FOLDS.on
def books_closed(nation: Nation, event: BooksClosed) -> None:
    nation.cast = {}
