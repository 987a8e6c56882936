"""Routes and journeys, with a map or without."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise

from turnwright.campaign.forces.events import CourseSet, ForceMoved, Leg
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.paths import cheapest
from turnwright.campaign.map.travel import MapMovement, Passage
from turnwright.common import names
from turnwright.common.numbers import ZERO, exact, figure, total
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.maps.layout import Border
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.processors.lift import mobile_units, travel_speed
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherView, Force, Nation


class StarwayMovement(MapMovement[Nation, EtherView]):
    """On a map of stars, forces travel along starways at the speed of their slowest ship."""

    def route(self, force: str, place: str, power: Nation, view: EtherView) -> tuple[Leg, ...]:
        if not _has_starways(view):
            return super().route(force, place, power, view)
        fleet = power.military.forces[force]
        begun = fleet.route[:1] if fleet.between else ()  # a starway cannot be left halfway
        return (*begun, *_shortest_route(begun[0].to if begun else fleet.location, place, view))

    def check_can_travel(self, force: str, route: Sequence[Leg], power: Nation, view: EtherView) -> None:
        if _marches(view):
            mobile_units(power.military.forces[force], power, view.rules)
        else:
            travel_speed(power.military.forces[force], route, power, view.rules)

    def passage(self, force: str, power: Nation, view: EtherView) -> Passage:
        """Ships fly, so land bars nothing. The sea takes the same lift as the shortest of starways."""
        try:
            if chart_of(view).has_sea:
                travel_speed(power.military.forces[force], [Leg("", Decimal(1))], power, view.rules)
        except Refusal as refusal:
            return Passage(no_sea=str(refusal))
        return Passage()

    def timetable(self, force: str, route: Sequence[Leg], power: Nation, view: EtherView) -> list[Fraction]:
        if not _has_starways(view):
            return super().timetable(force, route, power, view)
        speed = travel_speed(power.military.forces[force], route, power, view.rules)
        distances = accumulate(leg.length or ZERO for leg in route)
        return [Fraction(each) / Fraction(speed * view.rules.speed.weeks) for each in distances]

    def set_out(self, force: str, route: tuple[Leg, ...], power: Nation, view: EtherView) -> Outcome:
        if not _has_starways(view):
            return (yield from super().set_out(force, route, power, view))
        speed = travel_speed(power.military.forces[force], route, power, view.rules)
        yield CourseSet(power.name, force, route)
        distance, arrival = total(leg.length or 0 for leg in route), self.arrival(force, route, power, view)
        way = " → ".join(leg.to for leg in route)
        return Receipt(f"{way}, {figure(distance)} GL at {figure(speed)} a week; arrives in {arrival}")

    def route_now(self, force: str, power: Nation, view: EtherView) -> tuple[Leg, ...]:
        """The force's route with the map's present lengths, except on the starway that it has entered."""
        if not _has_starways(view):
            return super().route_now(force, power, view)
        fleet, chart = power.military.forces[force], chart_of(view)
        route = list(fleet.route)
        places = [chart.known(fleet.location) or fleet.location, *(leg.to for leg in route)]
        for index, (here, there) in enumerate(pairwise(places)):
            if route[index].length is None or (index == 0 and fleet.between):
                continue
            if not (border := chart.layout.neighbours.get(here, {}).get(there)):
                raise Refusal(f"the starway from {here} to {there} has closed, so it needs a new `move`")
            route[index] = Leg(there, _length(border, view.rules))
        return tuple(route)

    def advance(self, force: str, power: Nation, view: EtherView) -> ForceMoved:
        if _marches(view):
            return super().advance(force, power, view)
        fleet, route = power.military.forces[force], self.route_now(force, power, view)
        speed = travel_speed(fleet, route, power, view.rules)
        return _advance(power, fleet, list(route), speed, view.rules.speed.weeks)


def _has_starways(view: EtherView) -> bool:
    chart = chart_of(view)
    return chart.is_open or chart.has_starways


def _marches(view: EtherView) -> bool:
    """Whether the map is one of provinces."""
    return chart_of(view).has_borders and not _has_starways(view)


def _length(border: Border, rules: Rules) -> Decimal:
    """Among starways, a plain border takes a quarter at the base speed."""
    return border.length or rules.speed.base * rules.speed.weeks


def _shortest_route(start: str, end: str, view: EtherView) -> tuple[Leg, ...]:
    neighbours, rules = chart_of(view).layout.neighbours, view.rules
    start, end = (
        names.choose(place, neighbours, "system on the map called", "ask the GM") for place in (start, end)
    )

    def ways(here: str) -> Iterator[tuple[str, Decimal]]:
        return ((there, _length(border, rules)) for there, border in neighbours[here].items())

    if (way := cheapest(start, end, ways, ZERO)) is None:
        raise Refusal(f"no starways lead from {start} to {end}")
    return tuple(
        Leg(there, _length(neighbours[here][there], rules)) for here, there in pairwise([start, *way])
    )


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
