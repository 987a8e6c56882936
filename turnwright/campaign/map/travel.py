"""Journeys across borders: which ways a force can take, and how far it gets in a turn."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

from turnwright.campaign.display import V_contra
from turnwright.campaign.forces.events import CourseSet, ForceMoved, Leg
from turnwright.campaign.forces.movement import Movement
from turnwright.campaign.forces.state import forces_of
from turnwright.campaign.map.borders import closed_to
from turnwright.campaign.map.chart import Chart, chart_of
from turnwright.campaign.map.paths import Landmarks, cheapest
from turnwright.campaign.map.rules import FixedLand, map_rules_of
from turnwright.campaign.phases import P_contra
from turnwright.common.calendar import Turn
from turnwright.common.numbers import exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


@dataclass(frozen=True)
class Passage:
    """Why a force cannot go over land, and why it cannot go by sea. Each is empty if it can."""

    no_land: str = ""
    no_sea: str = ""
    closed: frozenset[str] = frozenset()  # places whose holders do not let it in

    def allows(self, here: str, there: str, chart: Chart) -> bool:
        if there in self.closed:
            return False
        places = chart.layout.places
        return not (self.no_sea if places[here].is_sea or places[there].is_sea else self.no_land)


class MapMovement(Movement[P_contra, V_contra]):
    """Across borders a force spends points to enter each place. With none, any trip takes a turn."""

    def speed(self, force: str, power: P_contra, view: V_contra) -> Decimal:
        """In points a turn."""
        land = map_rules_of(view).land
        return Decimal(land.speed if isinstance(land, FixedLand) else 1)

    def passage(self, force: str, power: P_contra, view: V_contra) -> Passage:
        return Passage()

    def route(self, force: str, place: str, power: P_contra, view: V_contra) -> tuple[Leg, ...]:
        chart = chart_of(view)
        if not chart.has_borders:
            return super().route(force, place, power, view)
        location, end = forces_of(power)[force].location, chart.find(place)
        if not (start := chart.known(location)):
            raise Refusal(
                f"{force} is at {location}, which is not on the map; it will move to the first place you hold"
            )
        passage = self._passage_now(force, power, view)
        if (way := _cheapest(start, end, passage, view)) is not None:
            return tuple(map(Leg, way))
        if _cheapest(start, end, Passage(), view) is None:
            raise Refusal(f"no borders lead from {start} to {end}")
        if _cheapest(start, end, replace(passage, closed=frozenset()), view) is not None:
            raise Refusal(f"{force} has no way from {start} to {end} but over land where you have no passage")
        why = "; ".join(filter(None, [passage.no_sea, passage.no_land]))
        raise Refusal(f"{force} has no way from {start} to {end}: {why}")

    def timetable(self, force: str, route: Sequence[Leg], power: P_contra, view: V_contra) -> list[Fraction]:
        """When a force would enter each place of a route, in turns from the start of this one."""
        if not chart_of(view).has_borders:
            return [Fraction(1)] * len(route)
        speed, saved = Fraction(self._speed(force, power, view)), Fraction(forces_of(power)[force].points)
        costs = _entry_costs(view)
        return [(spent - saved) / speed for spent in accumulate(costs[leg.to] for leg in route)]

    def arrival(self, force: str, route: Sequence[Leg], power: P_contra, view: V_contra) -> Turn:
        turns = math.ceil(self.timetable(force, route, power, view)[-1])
        return view.calendar.add(view.turn, max(turns, 1) - 1)

    def set_out(self, force: str, route: tuple[Leg, ...], power: P_contra, view: V_contra) -> Outcome:
        if not chart_of(view).has_borders:
            return (yield from super().set_out(force, route, power, view))
        arrival = self.arrival(force, route, power, view)
        yield CourseSet(power.name, force, route)
        return Receipt(f"{' → '.join(leg.to for leg in route)}; arrives in {arrival}")

    def route_now(self, force: str, power: P_contra, view: V_contra) -> tuple[Leg, ...]:
        """A force's route, or a new one if the map or the force has changed so as to bar it."""
        own, chart = forces_of(power)[force], chart_of(view)
        if not chart.has_borders:
            return own.route
        passage, neighbours = self._passage_now(force, power, view), chart.layout.neighbours
        steps = pairwise([own.location, *(leg.to for leg in own.route)])
        if all(
            there in neighbours.get(here, ()) and passage.allows(here, there, chart) for here, there in steps
        ):
            return tuple(Leg(leg.to) for leg in own.route) if own.route[0].length else own.route
        return self.route(force, own.route[-1].to, power, view)

    def advance(self, force: str, power: P_contra, view: V_contra) -> ForceMoved:
        if not chart_of(view).has_borders:
            return super().advance(force, power, view)
        own, route = forces_of(power)[force], self.route_now(force, power, view)
        if route:
            self.check_can_travel(force, route, power, view)
        speed, costs = self._speed(force, power, view), _entry_costs(view)
        points, location, spent = own.points + speed, own.location, []
        while route and costs[route[0].to] <= points:
            location, route = route[0].to, route[1:]
            points -= costs[location]
            spent.append(f"{location} took {costs[location]}")
        had = counted(speed, "point") + (f" and {figure(own.points)} saved" if own.points else "")
        step = Step("terrain", "; ".join([had, *spent]))
        return ForceMoved(
            power.name, force, location, route, points=exact(points if route else 0), working=(step,)
        )

    def _passage_now(self, force: str, power: P_contra, view: V_contra) -> Passage:
        closed = closed_to(power, forces_of(power)[force].location, view)
        return replace(self.passage(force, power, view), closed=closed)

    def _speed(self, force: str, power: P_contra, view: V_contra) -> Decimal:
        if (speed := self.speed(force, power, view)) <= 0:
            raise Refusal(f"{force} holds something that cannot move: transfer that out of it first")
        return speed


def _cheapest(start: str, end: str, passage: Passage, view: AnyView) -> list[str] | None:
    least_left = _landmarks(chart_of(view)).least_borders_to(end)  # no place costs less than a point to enter
    return cheapest(start, end, _ways(start, passage, view), 0, least_left)


@lru_cache(maxsize=8)
def _landmarks(chart: Chart) -> Landmarks:
    return Landmarks(chart.layout)


def _ways(start: str, passage: Passage, view: AnyView) -> Callable[[str], Iterable[tuple[str, int]]]:
    chart, costs = chart_of(view), _entry_costs(view)
    places, neighbours = chart.layout.places, chart.layout.neighbours

    def every_way(here: str) -> list[tuple[str, int]]:
        return [(there, costs[there]) for there in neighbours[here]]

    def open_ways(here: str) -> list[tuple[str, int]]:
        if passage.no_land and chart.has_sea and here != start and not places[here].is_sea:
            return []  # ships do not cross an isthmus
        return [way for way in every_way(here) if passage.allows(here, way[0], chart)]

    return open_ways if passage.closed or (chart.has_sea and passage != Passage()) else every_way


def _entry_costs(view: AnyView) -> Mapping[str, int]:
    moves = tuple((field_key(name), each.move) for name, each in map_rules_of(view).terrains.items())
    return _costs(chart_of(view), moves)


@lru_cache(maxsize=8)
def _costs(chart: Chart, moves: tuple[tuple[str, int], ...]) -> Mapping[str, int]:
    by_terrain = dict(moves)
    return {name: by_terrain.get(field_key(place.terrain), 1) for name, place in chart.layout.places.items()}


AnyMovement = MapMovement[Power, AnyView]
