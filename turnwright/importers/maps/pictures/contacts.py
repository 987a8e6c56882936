"""Where the labelled areas of a picture meet, and the outlines that those meetings make."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from shapely import Geometry

from turnwright.importers.maps.chart import Pair, check_point_count
from turnwright.importers.maps.geometry import Array, enclosed

_BLUR = 5  # pixels over which a JPEG smears a corner


class Contact(NamedTuple):
    length: int  # in sides of pixels
    unlined: int  # how much of that has no line on it
    depth: int  # how far into a line it lies, summed over its length

    def is_edge(self, noise: int) -> bool:
        """Areas that only touch at a corner meet within the lines' crossing, for about a line's width."""
        return self.length > 2 * self.depth / self.length + (_BLUR if noise else 1)

    def is_open(self, noise: int) -> bool:
        """Whether there is more with no line on it than where two areas of one colour touch at a corner."""
        return self.unlined > (_BLUR if noise else 3)


def contacts_of(labels: Array, depth: Array) -> dict[Pair, Contact]:
    sides = []
    for one, other in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        differ = labels[one] != labels[other]
        sides.append(
            (labels[one][differ], labels[other][differ], np.maximum(depth[one], depth[other])[differ])
        )
    return _summed(*map(np.concatenate, zip(*sides, strict=True)))


def contacts_across_seam(labels: Array, depth: Array) -> dict[Pair, Contact]:
    differ = labels[:, 0] != labels[:, -1]
    return _summed(labels[differ, 0], labels[differ, -1], np.maximum(depth[:, 0], depth[:, -1])[differ])


def _summed(ones: Array, others: Array, depths: Array) -> dict[Pair, Contact]:
    keys = np.minimum(ones, others).astype(np.int64) << 32 | np.maximum(ones, others)
    pairs, which = np.unique(keys, return_inverse=True)
    sums = (np.bincount(which, weights).astype(np.int64).tolist() for weights in (None, depths == 0, depths))
    return {divmod(pair, 1 << 32): Contact(*each) for pair, *each in zip(pairs.tolist(), *sums, strict=True)}


def traced(labels: Array) -> dict[int, Geometry]:
    """The shape of each label but 0, along the sides of its pixels."""
    padded, stride = np.pad(labels, 1), labels.shape[1] + 1
    edges = []
    for y, start, end, above, below in _runs(padded):
        left, right = y * stride + start, y * stride + end
        edges += [(below, left, right), (above, right, left)]
    for x, start, end, before, after in _runs(padded.T):
        top, bottom = start * stride + x, end * stride + x
        edges += [(before, top, bottom), (after, bottom, top)]
    owners, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    owners, starts, ends = owners[owners > 0], starts[owners > 0], ends[owners > 0]
    check_point_count(len(owners) // 3)  # simplifying leaves about a third of a staircase's corners
    corners, starts = np.unique(starts, return_inverse=True)
    points = np.column_stack([corners % stride, corners // stride]).astype(float)
    return enclosed(owners, starts, np.searchsorted(corners, ends), points)


def _runs(padded: Array) -> Iterator[tuple[Array, Array, Array, Array, Array]]:
    """The straight stretches between rows that have one label above and another below."""
    above, below = padded[:-1, 1:-1], padded[1:, 1:-1]
    rows, columns = np.nonzero(above != below)
    if not len(rows):
        return
    upper, lower = above[rows, columns], below[rows, columns]
    goes_on = (np.diff(rows) == 0) & (np.diff(columns) == 1) & (np.diff(upper) == 0) & (np.diff(lower) == 0)
    first, last = np.append(True, ~goes_on), np.append(~goes_on, True)
    yield rows[first], columns[first], columns[last] + 1, upper[first], lower[first]
