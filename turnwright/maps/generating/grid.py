"""A fine grid of hexagons, on which places are grown.

Three cells meet at each corner, so two places either share an edge or do not touch at all.
"""

import math
from functools import cached_property

import numpy as np
from numpy.random import RandomState
from scipy.sparse.csgraph import dijkstra

from turnwright.maps.generating.arrays import Flags, Floats, Ints, Points, components, graph, least_by

ROW_HEIGHT = math.sqrt(3) / 2  # cells in a row are 1 apart
NOWHERE = -1  # the label of a cell in no place, and the neighbour of a cell at the frame


class Grid:
    """Cells are numbered row by row, and each odd row is set half a cell to the right."""

    def __init__(self, width: float, height: float, wraps: bool = False) -> None:
        self.columns, self.rows, self.wraps = math.ceil(width), math.ceil(height / ROW_HEIGHT), wraps
        self.width, self.height = self.columns, self.rows * ROW_HEIGHT
        self.size = self.columns * self.rows
        self.row, self.column = np.divmod(np.arange(self.size), self.columns)
        self.centres: Points = self.column + self.row % 2 / 2 + 0.25 + 1j * (self.row + 0.5) * ROW_HEIGHT

    def neighbours(self, side: int, wraps: bool) -> Ints:
        """For each cell, the one across this side. Sides count clockwise, from 0 at the upper right."""
        odd = self.row % 2
        down, right = ((-1, odd), (0, 1), (1, odd), (1, odd - 1), (0, -1), (-1, odd - 1))[side]
        row, column = self.row + down, self.column + right
        if wraps:
            column %= self.columns
        inside = (row >= 0) & (row < self.rows) & (column >= 0) & (column < self.columns)
        return np.where(inside, row * self.columns + column, NOWHERE)

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """Every two cells that share a side, once."""
        one = np.tile(np.arange(self.size), 3)
        other = np.concatenate([self.neighbours(side, self.wraps) for side in range(3)])
        return one[other != NOWHERE], other[other != NOWHERE]

    def shortest(self, offsets: Points) -> Points:
        """The offsets, taken across the seam where that is shorter."""
        if not self.wraps:
            return offsets
        return offsets - np.round(offsets.real / self.width) * self.width

    def noise(self, chance: RandomState, wavelength: float, smoothness: float = 2.0) -> Floats:
        """Fractal noise with a deviation of 1 and features up to about this size. It joins at the seam."""
        down = np.fft.fftfreq(self.rows, ROW_HEIGHT)[:, None]
        frequency = np.hypot(down, np.fft.rfftfreq(self.columns)) * wavelength
        amplitude = np.minimum(frequency, 1) / np.maximum(frequency, 1) ** smoothness
        white = chance.standard_normal((self.rows, self.columns))
        field: Floats = np.fft.irfft2(np.fft.rfft2(white) * amplitude, white.shape).ravel()
        scaled: Floats = field / field.std()
        return scaled

    def patches(self, labels: Ints | Flags) -> Ints:
        """For each cell, the number of the connected patch of one label that it is in."""
        one, other = self.pairs
        alike = labels[one] == labels[other]
        return components(self.size, one[alike], other[alike])

    def spread(
        self, sources: Ints, within: Ints | Flags | None = None, cost: Floats | None = None
    ) -> tuple[Ints, Floats]:
        """For each cell, the nearest source and the distance to it, by paths that keep to one label."""
        one, other = self.pairs
        if within is not None:
            alike = within[one] == within[other]
            one, other = one[alike], other[alike]
        links = graph(self.size, one, other, None if cost is None else cost[one] + cost[other])
        distance, _, nearest = dijkstra(links, indices=sources, min_only=True, return_predecessors=True)
        return nearest, distance

    def contacts(self, labels: Ints) -> tuple[Ints, Ints]:
        """Every two cells of different places that share a side, with the lower label first."""
        one, other = self.pairs
        meet = (labels[one] != labels[other]) & (labels[one] != NOWHERE) & (labels[other] != NOWHERE)
        one, other = one[meet], other[meet]
        ordered = labels[one] < labels[other]
        return np.where(ordered, one, other), np.where(ordered, other, one)

    def borders(self, labels: Ints) -> dict[tuple[int, int], int]:
        """For each two places that meet, the lower first, how many sides they share."""
        one, other = self.contacts(labels)
        pairs, counts = np.unique(labels[one] * self.size + labels[other], return_counts=True)
        return {
            divmod(pair, self.size): count
            for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)
        }

    def largest_patches(self, labels: Ints) -> Flags:
        """Which cells are in the largest patch of their label."""
        patch = self.patches(labels)
        cells = np.unique(patch, return_index=True)[1]
        return np.isin(patch, least_by(labels[cells], -np.bincount(patch).astype(float)))
