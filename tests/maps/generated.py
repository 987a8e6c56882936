"""What a drawing shows, worked out from its rings alone."""

from collections import defaultdict
from itertools import combinations


def corners(ring):
    return list(zip(ring[::2], ring[1::2], strict=True))


def sides(region):
    for ring in map(corners, region.rings):
        yield from zip(ring, ring[1:] + ring[:1], strict=True)


def touching(layout, artwork):
    """The pairs of places whose outlines share a side."""
    holders = defaultdict(set)
    for name, place in layout.places.items():
        for side in sides(artwork.regions[place.regions[0]]):
            holders[frozenset(side)].add(name)
    return {frozenset(names) for names in holders.values() if len(names) > 1}


def edges(layout):
    return {frozenset((each.one, each.other)) for each in layout.borders if each.kind == "edge"}


def holds(region, point):
    x, y = point
    crossed = (a + (c - a) * (y - b) / (d - b) > x for (a, b), (c, d) in sides(region) if (b > y) != (d > y))
    return sum(crossed) % 2 == 1


def anchors(layout, artwork):
    return {name: complex(*artwork.regions[place.regions[0]].anchor) for name, place in layout.places.items()}


def crossings(layout, artwork):
    at = anchors(layout, artwork)

    def parts(line, other):
        start, along = at[line.one], (at[line.other] - at[line.one]).conjugate()
        return (along * (at[other.one] - start)).imag * (along * (at[other.other] - start)).imag < 0

    return [pair for pair in combinations(layout.borders, 2) if parts(*pair) and parts(*pair[::-1])]
