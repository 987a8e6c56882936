"""How the events of Lords of Ether change its state."""

from msgspec.structs import replace

from turnwright.campaign.map.events import PlacesRenamed
from turnwright.events.game import BooksClosed, GameStarted
from turnwright.projections.fold import Folds
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.state import Galaxy, Realm

FOLDS = Folds()


@FOLDS.on
def game_started(galaxy: Galaxy, event: GameStarted) -> None:
    galaxy.began = event.turn


@FOLDS.on
def reputed(galaxy: Galaxy, event: events.Reputed) -> None:
    galaxy.reputes[event.name] = event.repute


@FOLDS.on
def founded(realm: Realm, event: events.Founded) -> None:
    realm.kind = event.form


@FOLDS.on
def feature_changed(realm: Realm, event: events.FeatureChanged) -> None:
    (realm.features.append if event.gained else realm.features.remove)(event.feature)


@FOLDS.on
def fused(realm: Realm, event: events.Fused) -> None:
    realm.fusions[event.fusion.pair] = event.fusion
    if not event.held:
        del realm.fusions[event.fusion.pair]


@FOLDS.on
def area_changed(realm: Realm, event: events.AreaChanged) -> None:
    realm.areas[event.area.name] = event.area


@FOLDS.on
def area_moved(realm: Realm, event: events.AreaMoved) -> None:
    realm.areas[event.origin] = event.area
    realm.areas = {area.name: area for area in realm.areas.values()}
    for id, works in realm.works.items():
        if works.place == event.origin:
            realm.works[id] = replace(works, place=event.area.name)


@FOLDS.on
def places_renamed(realm: Realm, event: PlacesRenamed) -> None:
    def now(place: str) -> str:
        return event.successors.get(place, place)

    realm.areas = {
        now(name): replace(area, name=now(name), bound_for=area.bound_for and now(area.bound_for))
        for name, area in realm.areas.items()
    }
    realm.works = {
        id: replace(each, place=each.place and now(each.place)) for id, each in realm.works.items()
    }
    realm.guests = {guest: tuple(map(now, places)) for guest, places in realm.guests.items()}


@FOLDS.on
def area_lost(realm: Realm, event: events.AreaLost) -> None:
    del realm.areas[event.place]
    realm.works = {id: works for id, works in realm.works.items() if works.place != event.place}


@FOLDS.on
def pillaged(realm: Realm, event: events.Pillaged) -> None:
    realm.pillaged[event.place] = realm.pillaged.get(event.place, 0) + event.points


@FOLDS.on
def guests_seen(realm: Realm, event: events.GuestsSeen) -> None:
    realm.guests[event.guest] = event.places
    if not event.places:
        del realm.guests[event.guest]


@FOLDS.on
def works_begun(realm: Realm, event: events.WorksBegun) -> None:
    realm.works[event.works.id] = event.works
    realm.ids_used += 1
    for rate, points in event.rates.items():
        realm.rates_used[rate] = realm.rates_used.get(rate, 0) + points


@FOLDS.on
def works_ended(realm: Realm, event: events.WorksEnded) -> None:
    del realm.works[event.works.id]


@FOLDS.on
def martial_law_set(realm: Realm, event: events.MartialLawSet) -> None:
    realm.martial_law = event.declared


@FOLDS.on
def civil_order_declined(realm: Realm, event: events.CivilOrderDeclined) -> None:
    realm.declined = event.declined


@FOLDS.on
def garrison_set(realm: Realm, event: events.GarrisonSet) -> None:
    realm.military.forces[event.force].garrison = event.garrison


@FOLDS.on
def year_ended(realm: Realm, event: events.YearEnded) -> None:
    realm.rates_used, realm.declined = {}, False


@FOLDS.on
def mercenaries_rolled(realm: Realm, event: events.MercenariesRolled) -> None:
    realm.mercenary_year = event.year


@FOLDS.on
def designed(realm: Realm, event: events.Designed) -> None:
    realm.military.designs[event.name] = event.design


@FOLDS.on
def books_closed(realm: Realm, event: BooksClosed) -> None:
    realm.pillaged = {}
