"""Routes and journeys, with a map or without."""

import heapq
import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

from turnwright.campaign.forces.events import CourseSet, ForceMoved, Leg
from turnwright.campaign.forces.movement import Movement
from turnwright.common import names
from turnwright.common.numbers import ZERO, exact, figure, total
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.processors.lift import travel_speed
from turnwright.systems.after_ether.state import EtherView, Force, Nation

Starways = Mapping[str, Mapping[str, Decimal]]


class StarwayMovement(Movement[Nation, EtherView]):
    """Once the GM has charted a starway, forces travel along starways at the speed of their slowest ship."""

    def route(self, force: str, place: str, power: Nation, view: EtherView) -> tuple[Leg, ...]:
        if not (starways := view.world.starways):
            return super().route(force, place, power, view)
        fleet = power.military.forces[force]
        begun = fleet.route[:1] if fleet.between else ()  # a starway cannot be left halfway
        return (*begun, *shortest_route(begun[0].to if begun else fleet.location, place, starways))

    def check_can_travel(self, force: str, route: Sequence[Leg], power: Nation, view: EtherView) -> None:
        travel_speed(power.military.forces[force], route, power, view.rules)

    def set_out(self, force: str, route: tuple[Leg, ...], power: Nation, view: EtherView) -> Outcome:
        if not view.world.starways:
            return (yield from super().set_out(force, route, power, view))
        speed = travel_speed(power.military.forces[force], route, power, view.rules)
        yield CourseSet(power.name, force, route)
        distance = total(leg.length or 0 for leg in route)
        quarters = math.ceil(distance / (speed * view.rules.speed.weeks))
        way = " → ".join(leg.to for leg in route)
        arrival = view.calendar.add(view.turn, quarters - 1)
        return Receipt(f"{way}, {figure(distance)} GL at {figure(speed)} a week; arrives in {arrival}")

    def advance(self, force: str, power: Nation, view: EtherView) -> ForceMoved:
        fleet = power.military.forces[force]
        route = _route_now(fleet, view.world.starways)
        speed = travel_speed(fleet, route, power, view.rules)
        return _advance(power, fleet, route, speed, view.rules.speed.weeks)


MOVEMENT = StarwayMovement()


def shortest_route(start: str, end: str, starways: Starways) -> tuple[Leg, ...]:
    start, end = (
        names.choose(place, starways, "system on the map called", "ask the GM") for place in (start, end)
    )
    frontier = [(ZERO, start, start)]
    came_from: dict[str, str] = {}
    while frontier and end not in came_from:
        distance, here, before = heapq.heappop(frontier)
        if here not in came_from:
            came_from[here] = before
            for there, length in starways[here].items():
                heapq.heappush(frontier, (distance + length, there, here))
    if end not in came_from:
        raise Refusal(f"no starways lead from {start} to {end}")
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return tuple(Leg(there, starways[here][there]) for here, there in pairwise(reversed(way)))


def _route_now(force: Force, starways: Starways) -> list[Leg]:
    """The force's route with the map's present lengths, except on the starway that it has entered."""
    route = list(force.route)
    places = [names.same(force.location, starways) or force.location, *(leg.to for leg in route)]
    for index, (here, there) in enumerate(pairwise(places)):
        if route[index].length is None or (index == 0 and force.between):
            continue
        if there not in starways.get(here, {}):
            raise Refusal(f"the starway from {here} to {there} has closed, so it needs a new `move`")
        route[index] = Leg(there, starways[here][there])
    return route


def _advance(nation: Nation, force: Force, route: list[Leg], speed: Decimal, weeks: int) -> ForceMoved:
    left, location = speed * weeks, force.location
    mapped = route[0].length is not None
    step = Step(
        "movement",
        f"{figure(speed)} GL a week for {counted(weeks, 'week')}" if mapped else "one quarter, with no map",
    )
    while route and (length := route[0].length or ZERO) <= left:
        left -= length
        location = route.pop(0).to
    if route and left:
        route[0] = Leg(route[0].to, exact(length - left))
    return ForceMoved(nation.name, force.name, location, tuple(route), bool(route and left), working=(step,))
