"""How the events of a GM's own game change its state."""

from collections import Counter

from msgspec.structs import replace

from turnwright.campaign.map.events import PlacesRenamed
from turnwright.campaign.projects.state import projects_of
from turnwright.events.figures import SecretChanged
from turnwright.events.game import BooksClosed
from turnwright.projections.fold import Folds
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.state import Realm, Secrets

FOLDS = Folds()


@FOLDS.on
def secret_changed(screen: Secrets, event: SecretChanged) -> None:
    screen.secrets.setdefault(event.name, {})[event.field] = event.to


@FOLDS.on
def secret_modifier_added(screen: Secrets, event: events.SecretModifierAdded) -> None:
    screen.modifiers.setdefault(event.name, []).append(event.modifier)


@FOLDS.on
def secret_modifier_ended(screen: Secrets, event: events.SecretModifierEnded) -> None:
    screen.modifiers[event.name].remove(event.modifier)


@FOLDS.on
def item_known(realm: Realm, event: events.ItemKnown) -> None:
    realm.military.designs[event.item] = Design(units=1, cost=0, name=event.item)


@FOLDS.on
def items_sent(realm: Realm, event: events.ItemsSent) -> None:
    realm.parcels.append(event)


@FOLDS.on
def trait_gained(realm: Realm, event: events.TraitGained) -> None:
    realm.traits.append(event.trait)


@FOLDS.on
def trait_lost(realm: Realm, event: events.TraitLost) -> None:
    realm.traits.remove(event.trait)


@FOLDS.on
def buildings_changed(realm: Realm, event: events.BuildingsChanged) -> None:
    there = Counter(realm.buildings.pop(event.place, {}))
    there[event.item] += event.by
    if standing := +there:
        realm.buildings[event.place] = dict(standing)


@FOLDS.on
def places_renamed(realm: Realm, event: PlacesRenamed) -> None:
    buildings: dict[str, Counter[str]] = {}
    for place, items in realm.buildings.items():
        buildings.setdefault(event.successors.get(place, place), Counter()).update(items)
    realm.buildings = {place: dict(items) for place, items in buildings.items()}
    for project in projects_of(realm).values():
        if project.plan.place in event.successors:
            project.plan = replace(project.plan, place=event.successors[project.plan.place])


@FOLDS.on
def books_closed(realm: Realm, event: BooksClosed) -> None:
    realm.parcels = []
