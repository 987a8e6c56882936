"""Items that a result gives or destroys. `place` is the one that its order named, if any."""

from turnwright.campaign.forces import production
from turnwright.campaign.forces.batches import check_batch_room
from turnwright.common.problems import Refusal
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import BuildingsChanged, ItemsWonOrLost
from turnwright.systems.homebrew.processors import building, buildings
from turnwright.systems.homebrew.state import HomeContext, Realm, count_of


def gain(realm: Realm, name: str, count: int, place: str, memo: str, context: HomeContext) -> Events:
    """They come at once, with what they give, and need nothing that they require. Limits still hold."""
    item = context.rules.items[name]
    try:
        count = min(count, building.room_for(realm, name, context)) if item.limit else count
        if item.per_place:
            count = min(count, buildings.room_in(place or realm.military.home, realm, name, context))
        if count < 1:
            raise Refusal("there is no room for more")
        check_batch_room(realm, count)
        site = buildings.site_for(realm, name, count, place, context) if item.per_place else None
    except Refusal as refusal:
        yield Warned(realm.name, f"{memo} brought no {name}: {refusal}.")
        return
    yield from building.known(realm, name)
    if item.mob:
        yield from production.enlist(realm, name, count, None, context.turn)
    yield from building.receive(realm, name, count, f"a gain of {count} at {site or 'home'}", context)
    yield from buildings.raise_at(realm, name, count, site, context)
    yield ItemsWonOrLost(realm.name, name, count, memo)


def destroy(realm: Realm, name: str, count: int, place: str, memo: str, context: HomeContext) -> Events:
    """In a named place, only the buildings and the forces that are there can be lost."""
    if place and context.rules.items[name].per_place:
        if lost := min(count, realm.buildings.get(place, {}).get(name, 0)):
            yield BuildingsChanged(realm.name, place, name, -lost)
            yield from change(realm, f"items.{name}", -lost, memo)
    else:
        most = min(count, count_of(realm, name, context.rules))
        lost = yield from building.take_away(realm, name, most, memo, context, place)
    if lost:
        yield ItemsWonOrLost(realm.name, name, -lost, memo)
