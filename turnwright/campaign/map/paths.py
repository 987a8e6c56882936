"""Distances and cheapest routes across borders."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import TypeVar

from turnwright.maps.layout import Layout

Cost = TypeVar("Cost", int, Decimal)

_LANDMARKS = 4


def rings(starts: Iterable[str], layout: Layout) -> Iterator[set[str]]:
    """The places themselves, then those one border away, then two, as far as the map goes."""
    ring = {place for place in starts if place in layout.places}
    seen = set(ring)
    while ring:
        yield ring
        ring = {other for place in ring for other in layout.neighbours[place]} - seen
        seen |= ring


class Landmarks:
    """How many borders lie between every place and a few far-flung ones, which bounds any other distance."""

    def __init__(self, layout: Layout) -> None:
        self._distances: list[dict[str, int]] = []
        landmark = min(layout.places)
        for _ in range(_LANDMARKS):
            around = enumerate(rings([landmark], layout))
            self._distances.append({place: distance for distance, ring in around for place in ring})
            landmark = max(layout.places, key=self._remoteness)

    def least_borders_to(self, end: str) -> Callable[[str], int]:
        known = [(each, each[end]) for each in self._distances if end in each]
        return lambda place: max([abs(each.get(place, far) - far) for each, far in known], default=0)

    def _remoteness(self, place: str) -> float:
        return min([each.get(place, math.inf) for each in self._distances])


def cheapest(
    start: str,
    end: str,
    ways: Callable[[str], Iterable[tuple[str, Cost]]],
    free: Cost,
    least_left: Callable[[str], int] = lambda _: 0,
) -> list[str] | None:
    """The places that a route enters, if there is one, by A*.

    `ways` gives each step from a place, with its cost, and `least_left` a floor under the cost from there on.
    Of equal routes, the one whose last step is from the first name wins, so that a replay takes it too.
    """
    best = {start: (free, start)}  # the cost of reaching each place, and the place before it
    frontier = [(free, free, start)]
    while frontier:
        _, spent, here = heapq.heappop(frontier)
        if here == end:
            route = []
            while here != start:
                route.append(here)
                here = best[here][1]
            return route[::-1]
        if spent > best[here][0]:
            continue
        for there, cost in ways(here):
            known, total = best.get(there), spent + cost
            if known is None or (total, here) < known:
                best[there] = total, here
                if known is None or total < known[0]:
                    heapq.heappush(frontier, (total + least_left(there), total, there))
    return None
