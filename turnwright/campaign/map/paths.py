"""Distances and cheapest routes across borders."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import TypeVar

from turnwright.maps.layout import Layout

Cost = TypeVar("Cost", int, Decimal)


def rings(starts: Iterable[str], layout: Layout) -> Iterator[set[str]]:
    """The places themselves, then those one border away, then two, as far as the map goes."""
    seen = ring = {place for place in starts if place in layout.places}
    while ring:
        yield ring
        ring = {other for place in ring for other in layout.neighbours[place]} - seen
        seen = seen | ring


def cheapest(
    start: str, end: str, ways: Callable[[str], Iterable[tuple[str, Cost]]], free: Cost
) -> list[str] | None:
    """The places that a route enters, if there is one. `ways` gives each step from a place, with its cost.

    Of equal routes, the one whose last step is from the first name wins, so that a replay takes it too.
    """
    best = {start: (free, start)}  # the cost of reaching each place, and the place before it
    frontier = [(free, start)]
    while frontier:
        spent, here = heapq.heappop(frontier)
        if here == end:
            route = []
            while here != start:
                route.append(here)
                here = best[here][1]
            return route[::-1]
        if spent > best[here][0]:
            continue
        for there, cost in ways(here):
            known, offer = best.get(there), (spent + cost, here)
            if known is None or offer < known:
                best[there] = offer
                if known is None or offer[0] < known[0]:
                    heapq.heappush(frontier, (offer[0], there))
    return None
