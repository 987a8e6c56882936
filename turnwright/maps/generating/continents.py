"""Where the land is: continents and islands, and the narrows between them."""

import math

import numpy as np
from numpy.random import RandomState
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from turnwright.common.frozen import Frozen
from turnwright.maps.generating.arrays import Flags, Floats, Ints, as_xy, least_by
from turnwright.maps.generating.grid import Grid

LAND_SHARE = 0.43
_SMALLEST_ISLAND = 0.4  # of a province's area. A smaller one is only an islet.
_SMALLEST_LAKE = 1.5
_NARROWS = 0.55  # of a province's width: a gap that always gets a strait
_FAR = 1.1  # an island that is further than this from all else is left out, unless it is large


class Continents(Frozen):
    land: Flags
    islets: Flags  # too small to be places, and no part of `land`


def raise_continents(grid: Grid, chance: RandomState, provinces: int, seas: int) -> Continents:
    """There are no more masses of land than `provinces`, and no more bodies of water than `seas`."""
    area = grid.size * LAND_SHARE / provinces
    height = _heights(grid, chance, provinces)
    raised = height > np.quantile(height, 1 - LAND_SHARE)
    if grid.wraps:
        rows = raised.reshape(grid.rows, grid.columns)
        raised = np.roll(rows, -int(rows.sum(axis=0).argmin()), axis=1).ravel()  # the seam cuts least land
    raised = ~_large_patches(grid, ~raised, area * _SMALLEST_LAKE, max(1, seas // 4))
    land = _large_patches(grid, raised, area * _SMALLEST_ISLAND, max(1, provinces // 3))
    islets = raised & ~land

    mass, width = grid.patches(land), math.sqrt(area)
    near = DisjointSet(np.unique(mass).tolist())
    for gap, one, other in _crossings(grid, land, mass):
        if gap <= _FAR * width:
            near.merge(mass[one], mass[other])
    group = np.array([near[each] for each in range(mass.max() + 1)])[mass]
    sizes = np.bincount(group, land)
    return Continents(land & (sizes[group] >= sizes.max() / 5), islets)


def find_straits(grid: Grid, labels: Ints, mass: Ints) -> list[tuple[int, int]]:
    """Provinces that face each other across narrows, and as many more as join all of the land.

    `mass` says, for each province, which mass of land it is part of.
    """
    land = labels < len(mass)
    width = math.sqrt(land.sum() / len(mass))
    joined, straits = DisjointSet(mass.tolist()), []
    for gap, *cells in _crossings(grid, land, mass[np.where(land, labels, 0)]):
        one, other = sorted(labels[cells].tolist())
        if joined.merge(mass[one], mass[other]) or gap <= _NARROWS * width:
            straits.append((one, other))
    return straits


def _heights(grid: Grid, chance: RandomState, provinces: int) -> Floats:
    """Noise, sunk along the rifts between drifting plates and towards the frame."""
    plates = round(1.3 * provinces**0.25 + chance.uniform(0, 1))
    span = math.sqrt(grid.size / plates)
    drift = grid.noise(chance, span, 2.4) + 1j * grid.noise(chance, span, 2.4)
    warped = grid.centres + drift * span * 0.11

    candidates = grid.centres[chance.randint(grid.size, size=(plates, 4))]
    sites = candidates[0, :1]
    for choices in candidates[1:]:
        gaps = np.abs(grid.shortest(choices[:, None] - sites)).min(axis=1)
        sites = np.append(sites, choices[gaps.argmax()])
    if grid.wraps:
        sites = np.r_[sites - grid.width, sites, sites + grid.width]
    nearest, second = KDTree(as_xy(sites)).query(as_xy(warped), k=2)[0].T
    rift = np.exp(-(((second - nearest) / (0.2 * span)) ** 2))

    inset = np.minimum(grid.centres.imag, grid.height - grid.centres.imag)
    if not grid.wraps:
        inset = np.minimum(inset, np.minimum(grid.centres.real, grid.width - grid.centres.real))
    shelf = 3 * np.exp(-inset / (0.1 * grid.height)) + 12 * np.exp(-inset / (0.015 * grid.height))
    height: Floats = grid.noise(chance, span * 0.9, 1.85) - 2.8 * rift - shelf
    return height


def _large_patches(grid: Grid, cells: Flags, smallest: float, most: int) -> Flags:
    patch = grid.patches(cells)
    sizes = np.bincount(patch, cells)
    largest = np.argsort(-sizes, kind="stable")[:most]
    return np.isin(patch, largest[sizes[largest] >= min(smallest, sizes.max())])


def _crossings(grid: Grid, land: Flags, mass: Ints) -> list[tuple[float, int, int]]:
    """For each two masses that face each other, the least gap and its two shores, narrowest first."""
    shore = grid.spread(np.flatnonzero(land))[0]
    one, other = (shore[cells] for cells in grid.contacts(mass[shore]))
    gaps = np.abs(grid.shortest(grid.centres[one] - grid.centres[other]))
    best = least_by(mass[one] * grid.size + mass[other], gaps)
    return sorted(zip(gaps[best].tolist(), one[best].tolist(), other[best].tolist(), strict=True))
