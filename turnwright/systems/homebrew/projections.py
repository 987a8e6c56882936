"""How the events of a GM's own game change its state."""

from turnwright.common.registry import Registry
from turnwright.events.economy import BooksClosed, SecretChanged
from turnwright.events.forces import ForceMoved
from turnwright.projections.fold import Projection
from turnwright.projections.forces import FORCE_FOLDS
from turnwright.projections.shared import SHARED_FOLDS
from turnwright.projections.war import WAR_FOLDS
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.state import Country, Realm, Screen

FOLDS = Registry("event")
on = FOLDS.on


@on
def secret_changed(screen: Screen, event: SecretChanged) -> None:
    screen.secrets.setdefault(event.name, {})[event.field] = event.to


@on
def secret_modifier_added(screen: Screen, event: events.SecretModifierAdded) -> None:
    screen.modifiers.setdefault(event.name, []).append(event.modifier)


@on
def secret_modifier_ended(screen: Screen, event: events.SecretModifierEnded) -> None:
    screen.modifiers[event.name].remove(event.modifier)


@on
def item_known(realm: Realm, event: events.ItemKnown) -> None:
    realm.designs[event.item] = Design(units=1, cost=0, name=event.item)


@on
def items_sent(realm: Realm, event: events.ItemsSent) -> None:
    realm.parcels.append(event)


@on
def trait_gained(realm: Realm, event: events.TraitGained) -> None:
    realm.traits.append(event.trait)


@on
def trait_lost(realm: Realm, event: events.TraitLost) -> None:
    realm.traits.remove(event.trait)


@on
def claimed(realm: Realm, event: events.Claimed) -> None:
    realm.claims[event.place] = event.price


@on
def claim_failed(realm: Realm, event: events.ClaimFailed) -> None:
    del realm.claims[event.place]


@on
def ceding(realm: Realm, event: events.Ceding) -> None:
    realm.ceding[event.place] = event.to


@on
def place_changed_hands(country: Country, event: events.PlaceChangedHands) -> None:
    country.owners.pop(event.place, None)
    if event.owner:
        country.owners[event.place] = event.owner


@on
def force_moved(realm: Realm, event: ForceMoved) -> None:
    realm.arrived.append(event.force)


@on
def books_closed(realm: Realm, event: BooksClosed) -> None:
    realm.claims, realm.ceding, realm.parcels, realm.arrived = {}, {}, [], []


PROJECTION = Projection(Country, Realm, [SHARED_FOLDS, WAR_FOLDS, FORCE_FOLDS, FOLDS], version=1, desk=Screen)
