"""Provinces grown around their positions, which touch only where they border."""

import math

import numpy as np
from scipy.spatial import KDTree

from turnwright.maps.artwork import Artwork, Region
from turnwright.maps.generating.arrays import Flags, Floats, Ints, Points, as_xy, seeded
from turnwright.maps.generating.grid import NOWHERE, Grid
from turnwright.maps.generating.illustrating.positions import MOST_UNTANGLED, crossings
from turnwright.maps.generating.outlines import trace

_CELLS = 70_000
_COARSEST, _FINEST = 11, 36  # cells to a usual border's length
_REACH = 0.5  # of a province, from the lines to its neighbours
_SEA_REACH = 2
_CHANNEL = 0.1  # half of the width of the water between places that do not border
_UNSHOWN = 0.08  # the share of borders that may be left for the map to draw as lines


def grow_provinces(points: Points, pairs: Ints, is_sea: Flags, size: complex, scale: int) -> Artwork | None:
    """None if these borders cannot be shown truthfully, as when too many of them cross."""
    fineness = min(_FINEST, math.sqrt(_CELLS / (size.real * size.imag)))
    if fineness < _COARSEST / 2 or len(pairs) > MOST_UNTANGLED:
        return None
    fineness = max(fineness, _COARSEST)
    spare = int(len(pairs) * _UNSHOWN)
    uncrossed = _uncrossed(points, pairs)
    if len(pairs) - len(uncrossed) > spare:
        return None

    grid = Grid(size.real * fineness, size.imag * fineness)
    cells = grid.centres / fineness
    bones, owners = _skeleton(points, uncrossed, is_sea)
    shifted = as_xy(cells + _ripples(cells - points[0]))
    distance, nearest = KDTree(as_xy(bones)).query(shifted, distance_upper_bound=_SEA_REACH)
    labels = np.append(owners, NOWHERE)[nearest]
    reached = distance < _REACH
    reached |= _is_enclosed(grid, ~reached, fineness**2) | np.append(is_sea, False)[labels]
    wanted = {(min(pair), max(pair)) for pair in pairs.tolist()}
    labels = _parted(grid, np.where(reached, labels, NOWHERE), wanted, distance, fineness)
    labels = np.where(grid.largest_patches(labels), labels, NOWHERE)

    shown = grid.borders(labels)
    areas = np.bincount(labels[labels != NOWHERE], minlength=len(points)) / fineness**2
    if len(wanted - shown.keys()) > spare or areas.min() < 0.08:
        return None
    return trace(grid, labels, scale / fineness)


def disc(centre: complex, radius: float) -> Region:
    ring = np.rint(as_xy(centre + radius * np.exp(2j * np.pi * np.arange(32) / 32))).astype(int)
    return Region((round(centre.real), round(centre.imag)), int(radius), (tuple(ring.ravel().tolist()),))


def _uncrossed(points: Points, pairs: Ints) -> Ints:
    """The borders that are left when the worst of those that cross are taken out."""
    crossed, kept = crossings(points, pairs), np.ones(len(pairs), bool)
    counts = crossed.sum(axis=0)
    while (counts * kept).any():
        worst = (counts * kept).argmax()
        kept[worst] = False
        counts -= crossed[worst]
    return pairs[kept]


def _skeleton(points: Points, pairs: Ints, is_sea: Flags) -> tuple[Points, Ints]:
    """Points along each place's part of its borders, and whose they are. A sea takes the longer part."""
    one, other = np.r_[pairs, pairs[:, ::-1]].T
    offsets = points[other] - points[one]
    ashore = np.minimum(0.5, 0.7 / np.abs(offsets))
    part = np.select([is_sea[one] == is_sea[other], is_sea[one]], [0.5, 1 - ashore], ashore)
    steps = np.linspace(0.08, 0.96, 16)
    along = points[one, None] + steps * (part * offsets)[:, None]
    return np.r_[points, along.ravel()], np.r_[np.arange(len(points)), one.repeat(len(steps))]


def _ripples(at: Points) -> Points:
    """How far to shift each point so that outlines wander. It does not depend on the size of the page."""
    chance, shift = seeded("ripples"), np.zeros(len(at), complex)
    x, y = at.real.astype(np.float32), at.imag.astype(np.float32)
    for wavelength in np.geomspace(1.8, 0.14, 28).tolist():
        heading, phase, push = chance.uniform(0, 2 * np.pi, 3).tolist()
        wave = np.sin((x * math.cos(heading) + y * math.sin(heading)) * (math.tau / wavelength) + phase)
        shift += wave * (0.036 * wavelength**0.8 * np.exp(1j * push))
    return shift


def _is_enclosed(grid: Grid, water: Flags, largest: float) -> Flags:
    patch = grid.patches(water)
    enclosed: Flags = water & (np.bincount(patch)[patch] < largest) & (patch != patch[0])
    return enclosed


def _parted(
    grid: Grid, labels: Ints, wanted: set[tuple[int, int]], distance: Floats, fineness: float
) -> Ints:
    """Put water between the places that meet but do not border. It spares the skeleton where it can."""
    one, other = grid.contacts(labels)
    false = [pair not in wanted for pair in zip(labels[one].tolist(), labels[other].tolist(), strict=True)]
    if not any(false):
        return labels
    touching, centres = np.r_[one[false], other[false]], as_xy(grid.centres)
    gap = KDTree(centres[touching]).query(centres, distance_upper_bound=fineness * _CHANNEL)[0] / fineness
    return np.where(gap <= np.minimum(_CHANNEL, 0.3 * distance), NOWHERE, labels)
