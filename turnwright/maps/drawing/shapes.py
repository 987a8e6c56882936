"""Geometry on all of a map's rings at once, since a loop over thousands of them would be slow."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from turnwright.maps.artwork import Ring
from turnwright.maps.drawing.markup import number

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
NOTHING = -1


class Lines(NamedTuple):
    """Many lines, end to end."""

    points: Floats  # a row of x and y for each
    cuts: Ints  # the row at which each line begins, and last the number of rows

    def line(self, index: int) -> Floats:
        return self.points[self.cuts[index] : self.cuts[index + 1]]

    def path_data(self, decimals: int) -> list[str]:
        """For each line, in relative steps, which are the shortest to write."""
        whole = np.rint(self.points * 10**decimals).astype(np.int64)
        steps = np.diff(whole, axis=0, prepend=0)
        steps[self.cuts[:-1]] = whole[self.cuts[:-1]]
        values, uses = np.unique(steps.ravel(), return_inverse=True)
        written = np.array([number(value / 10**decimals) for value in values.tolist()], dtype=object)
        words = written[uses].tolist()
        return [
            f"M{words[first]} {words[first + 1]}l{' '.join(words[first + 2 : end])}"
            for first, end in pairwise((self.cuts * 2).tolist())
        ]


class Arcs(NamedTuple):
    """The stretches of outline that each part one region from one other."""

    lines: Lines
    sides: list[tuple[int, int]]  # the two regions. The second may be NOTHING.


class Shapes:
    """The rings of every region, given in an artwork's coordinates and kept in pixels."""

    def __init__(self, regions: Sequence[Sequence[Ring]], scale: float) -> None:
        rings = list(chain.from_iterable(regions))
        lengths = np.array([len(ring) // 2 for ring in rings], dtype=np.int64)
        cuts = np.append(0, np.cumsum(lengths))
        counts = [len(own) for own in regions]
        self._exact = np.fromiter(chain.from_iterable(rings), dtype=np.int64).reshape(-1, 2)
        self._region = np.repeat(np.repeat(np.arange(len(regions)), counts), lengths)  # of each point
        self._next = np.arange(1, cuts[-1] + 1)  # the point that each is joined to
        self._next[cuts[1:] - 1] = cuts[:-1]
        self._first_ring: list[int] = np.cumsum([0, *counts]).tolist()
        self._rings = Lines(self._exact * scale, cuts)

    def rings(self, region: int) -> list[Floats]:
        return [self._rings.line(index) for index in range(*self._first_ring[region : region + 2])]

    def outlines(self, decimals: int) -> list[str]:
        """Path data for each region."""
        closed = [f"{data}z" for data in self._rings.path_data(decimals)]
        return ["".join(closed[first:end]) for first, end in pairwise(self._first_ring)]

    def arcs(self, width: int, height: int) -> Arcs:
        """Each stretch once. What runs along the artwork's edge is left out, since it is no coast."""
        starts, ends, other = self._exact, self._exact[self._next], self._across()
        on_edge = ((starts == ends) & ((starts == 0) | (starts == (width, height)))).any(axis=1)
        wanted = ((other == NOTHING) | (other > self._region)) & ~on_edge
        begins = np.ones(len(starts), dtype=bool)
        begins[1:] = (other[1:] != other[:-1]) | (wanted[1:] != wanted[:-1])
        begins[self._rings.cuts[:-1]] = True
        kept = np.flatnonzero(wanted)
        firsts = np.flatnonzero(begins[kept])
        # An arc is the start of its first segment, and then the end of each.
        points = self._rings.points[np.insert(self._next[kept], firsts, kept[firsts])]
        cuts = np.append(firsts + np.arange(len(firsts)), len(points))
        sides = zip(self._region[kept[firsts]].tolist(), other[kept[firsts]].tolist(), strict=True)
        return Arcs(Lines(points, cuts), list(sides))

    def grid(self, rows: int, columns: int, cell: int) -> Ints:
        """The region that holds the middle of each square cell, or NOTHING. It is a scanline fill."""
        x, y = (self._rings.points / cell - 0.5).T
        next_x, next_y = x[self._next], y[self._next]
        top, bottom = (np.ceil(end(y, next_y)).clip(0, rows).astype(int) for end in (np.minimum, np.maximum))
        segment, row = _ranges(top, bottom)
        along = (row - y[segment]) / (next_y - y)[segment]
        column = np.ceil(x[segment] + along * (next_x - x)[segment]).clip(0, columns).astype(int)
        region = self._region[segment]
        order = np.lexsort((column, row, region))
        enters, leaves = order[::2], order[1::2]
        span, cells = _ranges(column[enters], column[leaves])
        grid = np.full((rows, columns), NOTHING)
        grid[row[enters][span], cells] = region[enters][span]
        return grid

    def _across(self) -> Ints:
        """For each segment, the region that has the same segment."""
        one = self._exact[:, 0] * 2**32 + self._exact[:, 1]
        low, high = np.minimum(one, one[self._next]), np.maximum(one, one[self._next])
        order = np.lexsort((high, low))
        this, twin = order[:-1], order[1:]
        same = (low[this] == low[twin]) & (high[this] == high[twin])
        other = np.full(len(one), NOTHING)
        other[this[same]], other[twin[same]] = self._region[twin[same]], self._region[this[same]]
        return other


def traced(geometries: object, decimals: int) -> str:
    """Path data for an array of Shapely's lines or rings."""
    points, line = shapely.get_coordinates(geometries, return_index=True)
    cuts = np.append(np.flatnonzero(np.diff(line, prepend=-1)), len(line))
    return "".join(Lines(points, cuts).path_data(decimals))


def _ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, after the index of the range that it is from."""
    lengths = stops - starts
    source = np.repeat(np.arange(len(starts)), lengths)
    return source, np.arange(len(source)) + (stops - np.cumsum(lengths))[source]
