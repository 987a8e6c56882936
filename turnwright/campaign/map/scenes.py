"""What one reader may see of the map."""

from collections.abc import Iterator
from itertools import takewhile

from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.campaign.forces.state import AnyForce, military_of
from turnwright.campaign.map.chart import Chart, chart_of
from turnwright.campaign.map.colours import colours_of
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.sight import sight_of
from turnwright.campaign.map.state import Territory
from turnwright.events.base import GM, audience_of
from turnwright.maps.scene import ForceMarker, Scene, Shading
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


def scene_of(
    view: AnyView,
    reader: str,
    title: str = "",
    subtitle: str = "",
    shading: Shading | None = None,
    by_terrain: bool = False,
) -> Scene:
    """`reader` is an audience: the GM, the public or a power. The view must hold the whole state."""
    chart, territory, eyes = chart_of(view), Territory.of(view.world), _Eyes(view, reader)
    owners = {place: owner for place, owner in territory.owners.items() if place in chart.layout.places}
    seen = [(power, force) for power in view.state.in_play() for force in eyes.forces_of(power)]
    standing: dict[str, set[str]] = {}
    for power, force in seen:
        if not force.between:
            standing.setdefault(chart.find(force.location), set()).add(power.name)

    def is_invaded(place: str, power: str) -> bool:
        return power in view.world.roster and not standing[place].isdisjoint(enemies_of(view.world, power))

    battles = {place for place, powers in standing.items() if any(is_invaded(place, each) for each in powers)}
    homes = {power.name: chart.known(home) for power in view.state.in_play() if (home := eyes.home_of(power))}
    capitals = {**territory.capitals, **homes}
    return Scene(
        title=title or view.rules.title,
        subtitle=subtitle,
        layout=chart.layout,
        owners=owners,
        colours=colours_of(view.world),
        capitals=frozenset(place for name, place in capitals.items() if place and owners.get(place) == name),
        former_owners={
            place: former
            for place, former in (territory.changing | territory.changed).items()
            if place in chart.layout.places and former != owners.get(place)
        },
        forces=tuple(eyes.marker(power, force, chart) for power, force in seen),
        battles=frozenset(battles),
        sieges=frozenset(
            each for each in standing.keys() - battles if is_invaded(each, owners.get(each, ""))
        ),
        in_sight=eyes.sight if eyes.power and not eyes.sees_everywhere else None,
        shading=shading,
        by_terrain=by_terrain,
    )


class _Eyes:
    """A reader knows all of its own forces, what open books show of others, and what stands in its sight."""

    def __init__(self, view: AnyView, reader: str) -> None:
        self.view, self.is_gm, self.chart = view, reader == GM, chart_of(view)
        self.power = next((name for name in view.state.powers if audience_of(name) == reader), None)
        self.sees_everywhere = view.rules.books.open or not map_rules_of(view).land.fog
        self.sight = sight_of(self.power, view) if self.power else frozenset()
        if not map_rules_of(view).land.fog:
            self.sight = frozenset(self.chart.layout.places)

    def home_of(self, power: Power) -> str | None:
        if self._is_privy_to(power):
            return military_of(power).home
        return military_of(power.published()).home if self.view.rules.books.open else None

    def forces_of(self, power: Power) -> Iterator[AnyForce]:
        published = military_of(power.published()).forces if self.view.rules.books.open else {}
        for force in military_of(power).forces.values():
            if force.batches and (place := self.chart.known(force.location)):
                is_in_sight = place in self.sight and (self.sees_everywhere or not force.between)
                if self._is_privy_to(power) or force.name in published or is_in_sight:
                    yield force

    def marker(self, power: Power, force: AnyForce, chart: Chart) -> ForceMarker:
        """Of another's force, the route is secret, and the way that it came is known only within sight."""
        is_own, trail = self._is_privy_to(power), force.trail or force.last_trail
        known = takewhile(
            lambda each: each in chart.layout.places and (is_own or each in self.sight), trail[::-1]
        )
        came_by = tuple(known)[:0:-1]
        route = tuple(leg.to for leg in force.route if is_own and leg.to in chart.layout.places)
        place = chart.find(force.location)
        is_fleet = chart.has_starways or chart.layout.places[place].is_sea
        return ForceMarker(power.name, force.name, place, len(force.batches), is_fleet, came_by, route)

    def _is_privy_to(self, power: Power) -> bool:
        return self.is_gm or power.name == self.power
