"""From the cells of each place to its smooth outline. Neighbours get the same points along their border."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from turnwright.maps.artwork import Artwork, Region, Ring
from turnwright.maps.generating.arrays import Flags, Ints, Points, as_xy, least_by, sum_by
from turnwright.maps.generating.grid import NOWHERE, ROW_HEIGHT, Grid

# A cell's corners, clockwise from the top, in half columns and thirds of a row. Side N begins at corner N.
_ACROSS, _DOWN = np.array([0, 1, 1, 0, -1, -1]), np.array([-2, -1, 1, 2, 1, -1])
_SMOOTHINGS = 3


def trace(grid: Grid, labels: Ints, scale: float) -> Artwork:
    """A region for each label from 0 up, with cells `scale` apart. A wrapping map is cut at its seam."""
    owners, starts, ends, across, down = _sides(grid, labels)
    corners, needed = _smoothed(grid, starts, ends, across, down)
    points = np.rint(as_xy(corners * scale)).astype(int)

    rings: list[list[Ring]] = [[] for _ in range(labels.max() + 1)]
    keys = owners * len(corners) + starts
    order = np.argsort(keys)
    following = order[np.searchsorted(keys, owners * len(corners) + ends, sorter=order)]
    for sides in _cycles(following.tolist()):
        ring = points[starts[sides][needed[starts[sides]]]]
        ring = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
        rings[owners[sides[0]]].append(tuple(ring.ravel().tolist()))

    cells = np.flatnonzero(labels != NOWHERE)
    room = KDTree(as_xy(corners)).query(as_xy(grid.centres[cells]))[0]
    regions = []
    for label, best in enumerate(least_by(labels[cells], -room)):
        anchor = grid.centres[cells[best]] * scale
        radius = int(max(room[best] - 0.3, 0.2) * scale)  # a side may pass a little closer than its corners
        regions.append(Region((round(anchor.real), round(anchor.imag)), radius, tuple(rings[label])))
    return Artwork(round(grid.width * scale), round(grid.height * scale), tuple(regions))


def _sides(grid: Grid, labels: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Each side on a place's outline, as its place and its two corners, and then where the corners are."""
    padded = np.append(labels, NOWHERE)  # so that the label of the cell `NOWHERE` is `NOWHERE`
    outer = [
        (labels != NOWHERE) & (padded[grid.neighbours(side, wraps=False)] != labels) for side in range(6)
    ]
    sides, cells = np.nonzero(outer)
    owners = labels[cells]
    cells, corners = np.r_[cells, cells], np.r_[sides, (sides + 1) % 6]
    across = 2 * grid.column[cells] + grid.row[cells] % 2 + _ACROSS[corners]
    down = 3 * grid.row[cells] + _DOWN[corners]
    _, firsts, numbers = np.unique(down * 4 * grid.columns + across, return_index=True, return_inverse=True)
    return owners, numbers[: len(owners)], numbers[len(owners) :], across[firsts], down[firsts]


def _smoothed(grid: Grid, starts: Ints, ends: Ints, across: Ints, down: Ints) -> tuple[Points, Flags]:
    """Where each corner lies once the zigzag is smoothed away, and whether the outline still needs it."""
    count = len(across)
    left, right, top, bottom = across <= 0, across >= 2 * grid.columns - 1, down < 0, down > 3 * grid.rows - 3
    x = np.select([left, right], [0, grid.width], across / 2 + 0.25)
    y = np.select([top, bottom], [0, grid.height], (down / 3 + 0.5) * ROW_HEIGHT)
    corners, on_frame = x + 1j * y, left | right | top | bottom

    one, other = np.divmod(np.unique(np.r_[starts * count + ends, ends * count + starts]), count)
    degree = np.bincount(one)
    for _ in range(_SMOOTHINGS):
        corners = np.where(on_frame, corners, (corners + sum_by(one, corners[other], count) / degree) / 2)
    every_other = down % 3 == 1
    return corners, (degree > 2) | np.where(on_frame, (left | right) & (top | bottom), every_other)


def _cycles(following: list[int]) -> Iterator[list[int]]:
    seen = [False] * len(following)
    for first in range(len(following)):
        cycle, at = [], first
        while not seen[at]:
            seen[at] = True
            cycle.append(at)
            at = following[at]
        if cycle:
            yield cycle
