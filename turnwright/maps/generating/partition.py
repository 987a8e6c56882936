"""Land is divided into provinces, and water into sea zones."""

import heapq
import math

import numpy as np
from numpy.random import RandomState

from turnwright.maps.generating.arrays import Flags, Ints, least_by, sum_by
from turnwright.maps.generating.continents import Continents
from turnwright.maps.generating.grid import Grid

_RELAXATIONS = 2
_SHORTEST_BORDER = 0.3  # in sides of cells, for each cell of a province's width


def divide(grid: Grid, chance: RandomState, continents: Continents, provinces: int, seas: int) -> Ints:
    """The place of each cell. Provinces are numbered first."""
    land = continents.land
    width = math.sqrt(land.sum() / provinces)
    mass = grid.patches(land)
    seeds = np.r_[_sow(grid, chance, mass, land, provinces), _sow(grid, chance, mass, ~land, seas)]

    # Borders settle where it is costly to cross, as real ones do along rivers and ridges.
    rivers = np.exp(-((grid.noise(chance, width * 1.5) / 0.16) ** 2))
    rough = np.exp(0.55 * grid.noise(chance, width / 2, 1.2)) + 5 * rivers
    cost = np.where(land, rough, chance.uniform(0.1, 1, grid.size) ** 2)

    def grown() -> Ints:
        labels = np.zeros(grid.size, int)
        labels[seeds] = np.arange(len(seeds))
        return labels[grid.spread(seeds, land, cost)[0]]

    for _ in range(_RELAXATIONS):  # Lloyd's method: each seed moves to the middle of what it grew
        labels = grown()
        offsets = grid.shortest(grid.centres - grid.centres[seeds][labels])
        middles = sum_by(labels, offsets, len(seeds)) / np.bincount(labels)
        seeds = least_by(labels, np.abs(offsets - middles[labels]))
    labels = _widen_borders(grid, grown(), seeds, max(3, round(width * _SHORTEST_BORDER)))
    return _with_islets(grid, labels, continents.islets, provinces, width)


def _sow(grid: Grid, chance: RandomState, mass: Ints, cells: Flags, count: int) -> Ints:
    """Seeds among these cells. Each mass gets one, and the rest are shared out by area."""
    sizes = np.bincount(mass[cells])
    shares = dict.fromkeys(np.flatnonzero(sizes).tolist(), 1)
    crowded = [(-sizes[each] / 1.5, each) for each in shares]
    heapq.heapify(crowded)
    for _ in range(count - len(shares)):
        each = crowded[0][1]
        shares[each] += 1
        heapq.heapreplace(crowded, (-sizes[each] / (shares[each] + 0.5), each))
    return np.concatenate(
        [_scatter(grid, chance, np.flatnonzero(mass == each), n) for each, n in shares.items()]
    )


def _scatter(grid: Grid, chance: RandomState, cells: Ints, count: int) -> Ints:
    """One cell from each of `count` compact parts of about equal area."""
    if count == 1:
        return cells[chance.randint(len(cells), size=1)]
    centres = grid.centres[cells]
    along = centres.real if np.ptp(centres.real) > np.ptp(centres.imag) else centres.imag
    cells, half = cells[np.argsort(along, kind="stable")], count // 2
    cut = len(cells) * half // count
    seeds: Ints = np.r_[
        _scatter(grid, chance, cells[:cut], half), _scatter(grid, chance, cells[cut:], count - half)
    ]
    return seeds


def _widen_borders(grid: Grid, labels: Ints, seeds: Ints, shortest: int) -> Ints:
    """Lengthen each border that is so short that a player could take it for a touch at a point."""
    sides = [grid.neighbours(side, grid.wraps) for side in range(6)]
    for _ in range(shortest // 2):
        one, other = grid.contacts(labels)
        _, border, lengths = np.unique(
            labels[one] * grid.size + labels[other], return_inverse=True, return_counts=True
        )
        growing = np.r_[one[lengths[border] < shortest], other[lengths[border] < shortest]]
        widened = labels.copy()
        for side in sides:
            inside = growing[side[growing] >= 0]
            widened[side[inside]] = labels[inside]
        widened[growing], widened[seeds] = labels[growing], labels[seeds]
        labels = widened
    whole = np.flatnonzero(grid.largest_patches(labels))  # a scrap that was cut off joins what is next to it
    return labels[grid.spread(whole)[0]]


def _with_islets(grid: Grid, labels: Ints, islets: Flags, provinces: int, width: float) -> Ints:
    """Give each islet to the nearest province, if it lies close off its coast in one sea that it borders."""
    shore, distance = grid.spread(np.flatnonzero(labels < provinces))
    patch, borders = grid.patches(islets), grid.borders(labels)
    on_border = np.concatenate(grid.contacts(labels))
    awkward = set(patch[on_border].tolist())
    cells = np.flatnonzero(islets)
    sizes = np.bincount(patch)
    owners = np.full(len(sizes), -1)
    for cell in cells[least_by(patch[cells], distance[cells])]:
        province, islet = labels[shore[cell]], patch[cell]
        if (
            islet not in awkward
            and sizes[islet] >= 4
            and distance[cell] < width * 0.6
            and (province, labels[cell]) in borders
        ):
            owners[islet] = province
    return np.where(owners[patch] >= 0, owners[patch], labels)
