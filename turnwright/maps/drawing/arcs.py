"""The outlines of a map's regions, cut into stretches that each part one region from one other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.int64]  # a row of x and y for each
NOTHING = -1


class Arc(NamedTuple):
    region: int
    other: int  # the region on its other side, or NOTHING
    points: Points


def arcs(regions: Sequence[Sequence[Points]], width: int, height: int) -> list[Arc]:
    """Each stretch once. Two regions meet where their rings have the same segment.

    What runs along the edge of the picture is left out, since it is no coast.
    """
    rings = [ring for region in regions for ring in region]
    if not rings:
        return []
    lengths = np.array([len(ring) for ring in rings])
    firsts = np.cumsum(lengths) - lengths
    region = np.repeat([index for index, own in enumerate(regions) for _ in own], lengths)
    starts = np.concatenate(rings)
    following = np.arange(1, len(starts) + 1)
    following[firsts + lengths - 1] = firsts
    ends = starts[following]

    other = _across(starts, ends, region)
    on_edge = ((starts == ends) & ((starts == 0) | (starts == (width, height)))).any(axis=1)
    wanted = ((other == NOTHING) | (other > region)) & ~on_edge
    begins = np.ones(len(starts), dtype=bool)
    begins[1:] = (other[1:] != other[:-1]) | (wanted[1:] != wanted[:-1])
    begins[firsts] = True
    cuts = np.append(np.flatnonzero(begins), len(starts))
    kept = wanted[cuts[:-1]]
    return [
        Arc(int(region[first]), int(other[first]), np.concatenate([starts[first:end], ends[end - 1 : end]]))
        for first, end in zip(cuts[:-1][kept].tolist(), cuts[1:][kept].tolist(), strict=True)
    ]


def _across(starts: Points, ends: Points, region: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each segment, the region that has its twin."""
    one, two = (points[:, 0] * 2**32 + points[:, 1] for points in (starts, ends))
    low, high = np.minimum(one, two), np.maximum(one, two)
    order = np.lexsort((high, low))
    this, twin = order[:-1], order[1:]
    same = (low[this] == low[twin]) & (high[this] == high[twin])
    other = np.full(len(starts), NOTHING)
    other[this[same]], other[twin[same]] = region[twin[same]], region[this[same]]
    return other


def path_data(points: Points) -> str:
    """Relative steps, which are the shortest to write."""
    x, y = points[0].tolist()
    return f"M{x} {y}l" + " ".join(map(str, (points[1:] - points[:-1]).ravel().tolist()))
