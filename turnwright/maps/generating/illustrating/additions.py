"""A place that is added to a drawn map becomes a star or a small island. Nothing else moves."""

import math
from itertools import islice

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

from turnwright.maps.artwork import Artwork, Region, Ring
from turnwright.maps.generating.arrays import Floats, Points, as_xy
from turnwright.maps.generating.illustrating.geometry import clutter, crosses, shortfall, sunflower
from turnwright.maps.generating.illustrating.shapes import disc
from turnwright.maps.layout import Layout

_NEARBY = 16  # places that a new one is fitted among
_PATTERN = sunflower(150) / np.abs(sunflower(150)).max()


def add_regions(layout: Layout, artwork: Artwork) -> tuple[Layout, Artwork]:
    """Places are added in the layout's order, each beside its neighbours that are drawn by then."""
    page = _Page(layout, artwork)
    places = {
        name: place if place.regions else replace(place, regions=(page.add(name),))
        for name, place in layout.places.items()
    }
    return replace(layout, places=places), replace(artwork, regions=tuple(page.regions))


class _Page:
    def __init__(self, layout: Layout, artwork: Artwork) -> None:
        self.layout, self.artwork, self.regions = layout, artwork, list(artwork.regions)
        self.drawn = {name: place.regions[0] for name, place in layout.places.items() if place.regions}
        self.names = {region: name for name in self.drawn for region in layout.places[name].regions}
        self.anchors = np.array([complex(*region.anchor) for region in self.regions])
        self.unit = min(artwork.width, artwork.height) / 4  # how far apart neighbours usually are
        if len(self.anchors) > 1:
            gaps = KDTree(as_xy(self.anchors)).query(as_xy(self.anchors), k=2)[0][:, 1]
            self.unit = max(min(1.2 * float(np.median(gaps)), 2 * self.unit), 1)

    def add(self, name: str) -> int:
        neighbours = self.layout.neighbours[name]
        linked = self.anchors[[self.drawn[other] for other in neighbours if other in self.drawn][:_NEARBY]]
        middle = linked.mean() if len(linked) else self._emptiest()
        spots = self._on_the_page(middle + 2 * self.unit * _PATTERN)
        nearby = np.argsort(np.abs(self.anchors - middle), kind="stable")[:_NEARBY].tolist()

        unit = self.unit
        faults = clutter(
            spots / unit, linked / unit, self.anchors[nearby] / unit, self._starways(nearby) / unit
        )
        faults += 0.5 * np.abs(spots[:, None] - (linked if len(linked) else middle)).mean(axis=1) / unit
        if self.artwork.style == "stars":
            spot = spots[faults.argmin()]
            region = Region((round(spot.real), round(spot.imag)), int(unit / 3))
        else:
            radius = max(unit / 4, 2)
            for index in nearby:
                if index not in self.names or not self.layout.places[self.names[index]].is_sea:
                    faults += _covers(self.regions[index].rings, spots, 1.3 * radius)
            region = disc(spots[faults.argmin()], radius)

        self.drawn[name], self.names[len(self.regions)] = len(self.regions), name
        self.regions.append(region)
        self.anchors = np.append(self.anchors, complex(*region.anchor))
        return self.drawn[name]

    def _emptiest(self) -> complex:
        """The emptiest of a few spots, which differ for each place."""
        steps = 24 * len(self.anchors) + np.arange(24)
        across, down = steps * math.sqrt(2) % 1, steps * math.sqrt(3) % 1
        spots = self._on_the_page(across * self.artwork.width + 1j * down * self.artwork.height)
        return complex(spots[np.abs(spots[:, None] - self.anchors).min(axis=1).argmax()])

    def _on_the_page(self, spots: Points) -> Points:
        width, height = self.artwork.width, self.artwork.height
        margin = min(0.4 * self.unit, width / 2, height / 2)
        return np.clip(spots.real, margin, width - margin) + 1j * np.clip(spots.imag, margin, height - margin)

    def _starways(self, regions: list[int]) -> Points:
        ends = [
            (region, self.drawn[other])
            for region in regions
            if region in self.names
            for other, border in islice(self.layout.neighbours[self.names[region]].items(), _NEARBY)
            if border.kind == "starway" and other in self.drawn
        ]
        inside: Points = self.anchors[np.array(ends, int).reshape(-1, 2)]
        return inside


def _covers(rings: tuple[Ring, ...], spots: Points, radius: float) -> Floats:
    """From 0 to 1, how much a disc at each spot would lie on this shape."""
    is_inside, nearness = np.zeros(len(spots), bool), np.zeros(len(spots))
    for ring in sorted(rings, key=len)[-_NEARBY:]:
        points = (np.reshape(ring, (-1, 2)) @ [1, 1j])[:: len(ring) // 200 + 1]
        afar = np.array(-1e7 - 1.234567e6j)
        is_inside ^= crosses(spots[:, None], afar, points, np.roll(points, 1)).sum(axis=1) % 2 == 1
        nearness = np.maximum(nearness, shortfall(np.abs(spots[:, None] - points).min(axis=1), radius))
    return np.where(is_inside, 1 - nearness / 2, nearness / 2)
