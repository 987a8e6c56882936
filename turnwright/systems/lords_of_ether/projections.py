"""How the events of Lords of Ether change its state."""

from msgspec.structs import replace

from turnwright.common.registry import Registry
from turnwright.events.economy import BooksClosed
from turnwright.events.game import GameStarted
from turnwright.projections.fold import Projection
from turnwright.projections.forces import FORCE_FOLDS
from turnwright.projections.shared import SHARED_FOLDS
from turnwright.projections.war import WAR_FOLDS, WarDesk
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.state import Galaxy, Realm

FOLDS = Registry("event")
on = FOLDS.on


@on
def game_started(galaxy: Galaxy, event: GameStarted) -> None:
    galaxy.began = event.turn


@on
def reputed(galaxy: Galaxy, event: events.Reputed) -> None:
    galaxy.reputes[event.name] = event.repute


@on
def founded(realm: Realm, event: events.Founded) -> None:
    realm.kind = event.form


@on
def feature_changed(realm: Realm, event: events.FeatureChanged) -> None:
    (realm.features.append if event.gained else realm.features.remove)(event.feature)


@on
def fused(realm: Realm, event: events.Fused) -> None:
    realm.fusions[event.fusion.pair] = event.fusion
    if not event.held:
        del realm.fusions[event.fusion.pair]


@on
def area_changed(realm: Realm, event: events.AreaChanged) -> None:
    realm.areas[event.area.name] = event.area


@on
def area_moved(realm: Realm, event: events.AreaMoved) -> None:
    realm.areas[event.origin] = event.area
    realm.areas = {area.name: area for area in realm.areas.values()}
    for id, works in realm.works.items():
        if works.place == event.origin:
            realm.works[id] = replace(works, place=event.area.name)


@on
def area_lost(realm: Realm, event: events.AreaLost) -> None:
    del realm.areas[event.place]
    realm.works = {id: works for id, works in realm.works.items() if works.place != event.place}


@on
def pillaged(realm: Realm, event: events.Pillaged) -> None:
    realm.pillaged[event.place] = realm.pillaged.get(event.place, 0) + event.points


@on
def guests_seen(realm: Realm, event: events.GuestsSeen) -> None:
    realm.guests[event.guest] = event.places
    if not event.places:
        del realm.guests[event.guest]


@on
def works_begun(realm: Realm, event: events.WorksBegun) -> None:
    realm.works[event.works.id] = event.works
    realm.ids_used += 1
    for rate, points in event.rates.items():
        realm.rates_used[rate] = realm.rates_used.get(rate, 0) + points


@on
def works_ended(realm: Realm, event: events.WorksEnded) -> None:
    del realm.works[event.works.id]


@on
def martial_law_set(realm: Realm, event: events.MartialLawSet) -> None:
    realm.martial_law = event.declared


@on
def civil_order_declined(realm: Realm, event: events.CivilOrderDeclined) -> None:
    realm.declined = event.declined


@on
def garrison_set(realm: Realm, event: events.GarrisonSet) -> None:
    realm.forces[event.force].garrison = event.garrison


@on
def year_ended(realm: Realm, event: events.YearEnded) -> None:
    realm.rates_used, realm.declined = {}, False


@on
def mercenaries_rolled(realm: Realm, event: events.MercenariesRolled) -> None:
    realm.mercenary_year = event.year


@on
def designed(realm: Realm, event: events.Designed) -> None:
    realm.designs[event.name] = event.design


@on
def books_closed(realm: Realm, event: BooksClosed) -> None:
    realm.pillaged = {}


PROJECTION = Projection(Galaxy, Realm, [SHARED_FOLDS, WAR_FOLDS, FORCE_FOLDS, FOLDS], version=1, desk=WarDesk)
