"""Routes and journeys, with a map or without."""

import heapq
import math
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise

from turnwright.common import names
from turnwright.common.numbers import ZERO, exact, figure, total
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.events.forces import CourseSet, ForceMoved, Leg
from turnwright.events.orders import Warned
from turnwright.orders.forces import Move
from turnwright.processors.engagements import check_not_held
from turnwright.processors.forces.journeys import already_there, set_out_unmapped, travellers
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.systems.after_ether.processors.lift import travel_speed
from turnwright.systems.after_ether.state import EtherTable, Force, Nation

ORDERS = Registry("order")

Starways = Mapping[str, Mapping[str, Decimal]]


@ORDERS.on
def move(order: Move, table: EtherTable) -> Outcome:
    nation, starways = table[order.power], table.world.starways
    check_not_held(nation, order.force)
    force = nation.forces[order.force]
    begun = force.route[:1] if force.between else ()  # a starway cannot be left halfway
    start = begun[0].to if begun else force.location
    route: tuple[Leg, ...]
    if starways:
        route = (*begun, *shortest_route(start, order.place, starways))
    else:
        route = () if names.key(start) == names.key(order.place) else (Leg(order.place),)
    if not route:
        raise already_there(force, start)
    speed = travel_speed(force, route, nation, table.rules)
    if not starways:
        return (yield from set_out_unmapped(nation, force, order.place, table))
    yield CourseSet(nation.name, force.name, route)
    distance = total(leg.length or 0 for leg in route)
    quarters = math.ceil(distance / (speed * table.rules.speed.weeks))
    way = " → ".join(leg.to for leg in route)
    arrival = table.calendar.add(table.turn, quarters - 1)
    return Receipt(f"{way}, {figure(distance)} GL at {figure(speed)} a week; arrives in {arrival}")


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


def travel(nation: Nation, table: EtherTable) -> Events:
    for force in travellers(nation):
        try:
            route = _route_now(force, table.world.starways)
            speed = travel_speed(force, route, nation, table.rules)
        except Refusal as refusal:
            yield Warned(nation.name, f"{force.name} could not travel: {refusal}.", for_gm=force.between)
        else:
            yield _advance(nation, force, route, speed, table.rules.speed.weeks)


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
