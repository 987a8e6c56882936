"""Items that stand in a place, and go with it."""

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.projects.funding import end_projects
from turnwright.campaign.projects.state import projects_of
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import BuildingsChanged, ItemKnown
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeView, Realm


def site_for(realm: Realm, name: str, count: int, place: str | None, view: HomeView) -> str | None:
    """Where so many of an item would be built, which is at home unless a place is given, or a refusal."""
    item = view.rules.items[name]
    if not item.per_place:
        if place:
            raise Refusal(f"{name} is not built in a place: leave out `at {place}`")
        return None
    place = place or realm.military.home
    if place not in holdings_of(view.world, realm.name):
        raise Refusal(f"you do not hold {place}: say where, as in `build {count} {name} at PLACE`")
    terrain = chart_of(view).layout.places[place].terrain
    if item.terrain and not named(terrain, item.terrain):
        raise Refusal(f"{name} stands only on {listed(item.terrain, 'or')}, and {place} is {terrain}")
    if count > (room := room_in(place, realm, name, view)):
        have = item.per_place - room
        raise Refusal(
            f"a place may have {item.per_place:,} of {name}, and {place} has {have:,} built or building"
        )
    return place


def room_in(place: str, realm: Realm, name: str, view: HomeView) -> int:
    """How many more of a building may stand there, besides those built and building."""
    planned = sum(
        (each.plan.design, each.plan.place) == (name, place) for each in projects_of(realm).values()
    )
    return view.rules.items[name].per_place - realm.buildings.get(place, {}).get(name, 0) - planned


def raise_at(realm: Realm, name: str, count: int, place: str | None, view: HomeView) -> Events:
    """What comes with no place, from a sheet or the GM, stands at home if its nation holds that."""
    place = place or realm.military.home
    if view.rules.items[name].per_place and count and place in holdings_of(view.world, realm.name):
        yield BuildingsChanged(realm.name, place, name, count)


def pull_down_excess(realm: Realm, name: str) -> Events:
    """After some of an item are scrapped or lost, they go from the places that were built in last."""
    sites = {place: items[name] for place, items in realm.buildings.items() if name in items}
    excess = sum(sites.values()) - max(int(realm[f"items.{name}"]), 0)
    for place, count in reversed(sites.items()):
        if excess > 0:
            yield BuildingsChanged(realm.name, place, name, -min(count, excess))
            excess -= count


def hand_over(place: str, former: Realm, owner: str | None, view: HomeView) -> Events:
    """The work under way in a place is lost with it, and so are its buildings unless a nation gains it."""
    unfinished = [each for each in projects_of(former).values() if each.plan.place == place]
    yield from end_projects(former, unfinished, finished=False)
    for name, count in dict(former.buildings.get(place, {})).items():
        yield BuildingsChanged(former.name, place, name, -count)
        yield from change(former, f"items.{name}", -count, f"Lost with {place}")
        if owner in view.world.roster:
            if name not in view[owner].military.designs:
                yield ItemKnown(owner, name)
            yield BuildingsChanged(owner, place, name, count)
            yield from change(view[owner], f"items.{name}", count, f"Gained with {place}")
