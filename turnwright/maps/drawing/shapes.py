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
_EDGE = -2  # what lies across a segment that runs along the edge of the artwork, and so is no coast
_ROUNDS = 16
_SCRAMBLE = 0x2545F4914F6CDD1D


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
    """The rings of every region, in pixels. Each point stands also for the segment that leads on from it."""

    def __init__(self, regions: Sequence[Sequence[Ring]], size: tuple[int, int], scale: float) -> None:
        rings = list(chain.from_iterable(regions))
        counts = [len(own) for own in regions]
        exact = np.fromiter(chain.from_iterable(rings), dtype=np.int64).reshape(-1, 2)
        cuts = np.cumsum([0, *(len(ring) // 2 for ring in rings)])
        self._first_ring: list[int] = np.cumsum([0, *counts]).tolist()
        self._rings = Lines(exact.astype(np.float64) * scale, cuts)
        self._next = _following(cuts)
        self._region = np.repeat(np.repeat(np.arange(len(regions)), counts), np.diff(cuts))
        self._key = exact[:, 0] * 2**32 + exact[:, 1]
        self._other = self._across()
        ends = exact.take(self._next, axis=0)
        on_edge = (exact == ends) & ((exact == 0) | (exact == size))
        self._other[on_edge[:, 0] | on_edge[:, 1]] = _EDGE

    def simplify(self, least_area: float) -> None:
        """Drop the points that make a triangle of less than this area with those on either side.

        This is Visvalingam's method, done in rounds. Of two such points side by side, only one may go in a
        round. A hash of their positions says which, so that two rings thin a shared border alike.
        """
        for _ in range(_ROUNDS):
            (points, cuts), after = self._rings, self._next
            before = np.empty_like(after)
            before[after] = np.arange(len(after))
            dx, dy = (along[after] - along for along in points.T)
            lengths = np.diff(cuts)
            slight = np.abs(dx[before] * dy - dy[before] * dx) < 2 * least_area
            slight &= (self._other == self._other[before]) & np.repeat(lengths >= 6, lengths)
            rank = np.where(slight, self._key * _SCRAMBLE, np.iinfo(np.int64).max)
            kept = np.flatnonzero((rank >= rank[before]) | (rank >= rank[after]))
            self._rings = Lines(points.take(kept, axis=0), np.searchsorted(kept, cuts))
            self._next = _following(self._rings.cuts)
            self._region, self._key, self._other = self._region[kept], self._key[kept], self._other[kept]
            if len(kept) > 0.93 * len(points):
                break

    def rings(self, region: int) -> list[Floats]:
        return [self._rings.line(index) for index in range(*self._first_ring[region : region + 2])]

    def outlines(self, decimals: int) -> list[str]:
        """Path data for each region."""
        closed = [f"{data}z" for data in self._rings.path_data(decimals)]
        return ["".join(closed[first:end]) for first, end in pairwise(self._first_ring)]

    def arcs(self) -> Arcs:
        """Each stretch once."""
        other = self._other
        wanted = (other == NOTHING) | (other > self._region)
        begins = np.ones(len(other), dtype=bool)
        begins[1:] = other[1:] != other[:-1]
        begins[self._rings.cuts[:-1]] = True
        kept = np.flatnonzero(wanted)
        firsts = np.flatnonzero(begins[kept])
        # An arc is the start of its first segment, and then the end of each.
        points = self._rings.points[np.insert(self._next[kept], firsts, kept[firsts])]
        cuts = np.append(firsts + np.arange(len(firsts)), len(points))
        sides = zip(self._region[kept[firsts]].tolist(), other[kept[firsts]].tolist(), strict=True)
        return Arcs(Lines(points, cuts), list(sides))

    def adjoining(self) -> set[int]:
        """The regions that share a line with another."""
        return set(np.flatnonzero(np.bincount(self._region[self._other >= 0])).tolist())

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
        one = self._key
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


def _following(cuts: Ints) -> Ints:
    """For each point of some rings, the point that it is joined to."""
    following = np.arange(1, cuts[-1] + 1)
    following[cuts[1:] - 1] = cuts[:-1]
    return following


def _ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, after the index of the range that it is from."""
    lengths = stops - starts
    source = np.repeat(np.arange(len(starts)), lengths)
    return source, np.arange(len(source)) + (stops - np.cumsum(lengths))[source]
