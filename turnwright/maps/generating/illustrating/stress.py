"""Positions for connected places, such that their distances on the page are those along their borders.

This is stress majorization (Gansner, Koren and North, 2004), begun from pivot MDS (Brandes and Pich, 2006).
"""

import numpy as np
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from turnwright.maps.generating.arrays import Floats, Ints, Points, as_xy, graph, sum_by
from turnwright.maps.generating.illustrating.geometry import sunflower

_ALL_PAIRS = 150  # with more places than this, distances are kept only to a few pivots
_PIVOTS = 30
_ROUNDS = 120
_CURL = 0.94  # far places are drawn a little nearer than they are, so that a chain bends
_HOLD = 3.0  # how hard a place keeps to its earlier position, where a border pulls with 1
_ELBOW_ROOM = 0.62


class Stress:
    def __init__(self, count: int, pairs: Ints, lengths: Floats) -> None:
        self._count, self._pairs = count, pairs
        links = graph(count, pairs[:, 0], pairs[:, 1], lengths)
        if count <= _ALL_PAIRS:
            pivots, self._distances = np.arange(count), dijkstra(links)
        else:
            chosen, rows = [0], [dijkstra(links, indices=0)]
            while len(chosen) < _PIVOTS:
                chosen.append(int(np.min(rows, axis=0).argmax()))
                rows.append(dijkstra(links, indices=chosen[-1]))
            pivots, self._distances = np.array(chosen), np.array(rows)
        self._distances **= _CURL

        # Each term pulls one place towards its proper distance from another.
        pivot, place = np.nonzero(self._distances)
        far = self._distances[pivot, place]
        self._moved = np.r_[place, pairs[:, 0], pairs[:, 1]]
        self._fixed = np.r_[pivots[pivot], pairs[:, 1], pairs[:, 0]]
        self._wanted = np.r_[far, lengths, lengths]
        self._weights = self._wanted**-2

    def first_guess(self, turn: float = 0) -> Points:
        """`turn` mixes in the next best way to flatten the places, to give another guess."""
        squares = self._distances**2
        centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
        _, sizes, axes = np.linalg.svd(centred, full_matrices=False)
        axes = axes[:3] * np.sqrt(sizes[:3, None])
        # A library may give either sign.
        axes *= np.where(axes @ np.cos(np.arange(self._count)) < 0, -1, 1)[:, None]
        points = axes[0] + 1j * (axes[1] * np.cos(turn) + axes[-1] * np.sin(turn))
        points *= self._wanted.sum() / np.abs(points[self._moved] - points[self._fixed]).sum()
        parted: Points = points + 0.05 * np.exp(2.4j * np.arange(self._count))  # twins would stay on one spot
        return parted

    def guess_from(self, earlier: Points) -> Points:
        """The earlier positions, with each new place (NaN) beside those that it borders."""
        points = earlier.copy()
        one, other = np.r_[self._pairs, self._pairs[:, ::-1]].T
        while (new := np.isnan(points)).any():
            reaching = new[one] & ~new[other]
            counts = np.bincount(one[reaching], minlength=self._count)
            found = np.flatnonzero(counts)
            middles = sum_by(one[reaching], points[other[reaching]], self._count)[found] / counts[found]
            points[found] = middles + 0.1 * np.exp(2.4j * found)
        return points

    def relax(self, points: Points, earlier: Points | None = None) -> Points:
        held = np.full(self._count, np.nan, complex) if earlier is None else earlier
        hold, held = np.where(np.isnan(held), 0, _HOLD), np.nan_to_num(held)
        total = np.bincount(self._moved, self._weights) + hold
        for _ in range(_ROUNDS):
            fixed = points[self._fixed]
            away = points[self._moved] - fixed
            pulls = self._weights * (fixed + away * (self._wanted / (np.abs(away) + 1e-9)))
            points = 0.2 * points + 0.8 * (sum_by(self._moved, pulls, self._count) + hold * held) / total
        return _spread(points)


def _spread(points: Points) -> Points:
    """Push apart the places that are too close to draw."""
    count = len(points)
    middle = points.mean()
    crowded = np.abs(points - middle).mean() / (0.7 * np.abs(sunflower(count)).mean())
    if crowded < 1:
        points = middle + (points - middle) / crowded
    for _ in range(60):
        gaps, nearest = KDTree(as_xy(points)).query(as_xy(points), k=min(count, 5))
        gaps, nearest = gaps[:, 1:], nearest[:, 1:]
        if gaps.min() > 0.95 * _ELBOW_ROOM:
            return points
        pushes = (points[:, None] - points[nearest]) / (gaps + 1e-9) * np.maximum(_ELBOW_ROOM - gaps, 0)
        points = points + 0.6 * pushes.sum(axis=1)
    return points if gaps.min() > 0.4 * _ELBOW_ROOM else _on_free_spots(points)


def _on_free_spots(points: Points) -> Points:
    """The last resort: each place takes the nearest free spot of an even pattern."""
    spots: list[complex] = sunflower(4 * len(points)).tolist()
    taken: set[complex] = set()
    tried: dict[complex, int] = {}
    placed = []
    for home in np.round(points / _ELBOW_ROOM).tolist():
        step = tried.get(home, 0)
        while (spot := complex(round((home + spots[step]).real), round((home + spots[step]).imag))) in taken:
            step += 1
        tried[home] = step
        taken.add(spot)
        placed.append(spot)
    parted: Points = np.array(placed) * _ELBOW_ROOM
    return parted
