"""How the events of a GM's own game change its state."""

from turnwright.campaign.forces.events import ForceMoved
from turnwright.events.figures import SecretChanged
from turnwright.events.game import BooksClosed
from turnwright.projections.fold import Folds
from turnwright.systems.homebrew import events
from turnwright.systems.homebrew.events import Design
from turnwright.systems.homebrew.state import Country, Realm, Secrets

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
def claimed(realm: Realm, event: events.Claimed) -> None:
    realm.claims[event.place] = event.price


@FOLDS.on
def claim_failed(realm: Realm, event: events.ClaimFailed) -> None:
    del realm.claims[event.place]


@FOLDS.on
def ceding(realm: Realm, event: events.Ceding) -> None:
    realm.ceding[event.place] = event.to


@FOLDS.on
def place_changed_hands(country: Country, event: events.PlaceChangedHands) -> None:
    country.owners.pop(event.place, None)
    if event.owner:
        country.owners[event.place] = event.owner


@FOLDS.on
def force_moved(realm: Realm, event: ForceMoved) -> None:
    realm.arrived.append(event.force)


@FOLDS.on
def books_closed(realm: Realm, event: BooksClosed) -> None:
    realm.claims, realm.ceding, realm.parcels, realm.arrived = {}, {}, [], []
