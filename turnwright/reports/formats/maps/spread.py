"""Finding every token a place where no other covers it."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from math import dist

from turnwright.reports.formats.maps.elements import Point
from turnwright.reports.formats.maps.symbols import RADIUS

_PITCH = 2 * RADIUS + 1
_DOT_CLEARANCE = RADIUS + 4


def spread(spots: Sequence[Point], width: float, height: float) -> list[Point] | None:
    """A place for the token of each spot, or None if a field of this size is too cramped.

    A token that has room stays on its spot. The rest take the nearest free places of a lattice,
    which leave every spot in sight.
    """
    crowded = [sum(_near(spot, other, _PITCH) for other in spots) > 1 for spot in spots]
    free = list(product(_lattice(width), _lattice(height)))
    for spot, moves in dict(zip(spots, crowded, strict=True)).items():
        free = [place for place in free if not _near(place, spot, _DOT_CLEARANCE if moves else _PITCH)]
    if len(free) < 2 * sum(crowded):  # with none to spare, the last would land far from their spots
        return None

    places = list(spots)
    for index, spot in enumerate(spots):
        if crowded[index]:
            nearest = min(free, key=partial(dist, spot))
            free.remove(nearest)
            places[index] = nearest
    return places


def _lattice(length: float) -> Iterable[float]:
    return range(_DOT_CLEARANCE, int(length) - RADIUS, _PITCH)


def _near(one: Point, other: Point, reach: float) -> bool:
    return abs(one[0] - other[0]) < reach and abs(one[1] - other[1]) < reach
