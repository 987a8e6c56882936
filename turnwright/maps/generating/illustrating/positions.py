"""Where each place goes, in units of a usual border's length."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from turnwright.maps.generating.arrays import Flags, Floats, Ints, Points, components
from turnwright.maps.generating.illustrating.geometry import clutter, crosses, distance_to_line, sunflower
from turnwright.maps.generating.illustrating.planar import flatten
from turnwright.maps.generating.illustrating.stress import Stress

MOST_UNTANGLED = 900  # borders. The work grows with their square.
_TURNS = (0, 0.8, -0.8)  # for `Stress.first_guess`
_MOVES = 80  # that are weighed in untangling one guess
_GAP = 1.45  # between groups of places that no border joins


def arrange(pairs: Ints, lengths: Floats, earlier: Points, may_cross: bool) -> Points:
    """`earlier` has a position for each place to keep near, or NaN.

    If borders `may_cross`, a crossing is better than leaving those positions or the borders' lengths.
    """
    count = len(earlier)
    group = components(count, pairs[:, 0], pairs[:, 1])
    members, joining = _split(group, group.max() + 1), _split(group[pairs[:, 0]], group.max() + 1)
    points, page = np.zeros(count, complex), _Page()
    for places, borders in sorted(
        zip(members, joining, strict=True), key=lambda each: np.isnan(earlier[each[0]]).all()
    ):
        own = np.searchsorted(places, pairs[borders])
        shape = _arrange_group(own, lengths[borders], earlier[places], may_cross)
        outline = np.r_[shape, shape[own].mean(axis=1)]
        points[places] = shape + page.find_room(outline, is_placed=not np.isnan(earlier[places]).all())
    return points


def crossings(points: Points, pairs: Ints) -> Flags:
    """For each two borders, whether they cross."""
    starts, ends = points[pairs].T
    return crosses(starts[:, None], ends[:, None], starts, ends)


def _split(groups: Ints, count: int) -> list[Ints]:
    """The indices in each group, in order."""
    return np.split(np.argsort(groups, kind="stable"), np.bincount(groups, minlength=count).cumsum()[:-1])


def _arrange_group(pairs: Ints, lengths: Floats, earlier: Points, may_cross: bool) -> Points:
    count, is_new = len(earlier), np.isnan(earlier).all()
    if count == 1:
        return np.nan_to_num(earlier)
    if count == 2 and is_new:
        alone: Points = np.array([-0.5, 0.5], complex) * lengths[0]
        return alone
    guesses = _guesses(pairs, lengths, earlier, may_cross)
    if len(pairs) > min(MOST_UNTANGLED, 3 * count):  # too many, or more than any flat map has
        return next(guesses)
    tried = []
    for guess in guesses:
        points = _untangle(guess, pairs, lengths)
        tried.append((int(crossings(points, pairs).sum()) // 2, points))
        if tried[-1][0] <= len(pairs) // 30:
            break
    return min(tried, key=lambda each: each[0])[1]


def _guesses(pairs: Ints, lengths: Floats, earlier: Points, may_cross: bool) -> Iterator[Points]:
    """Ways to lay out connected places, with those that are most like the earlier one first."""
    stress, known, middle = Stress(len(earlier), pairs, lengths), ~np.isnan(earlier), 0j
    if known.any():
        yield stress.relax(stress.guess_from(earlier), earlier)
        if may_cross:
            return
        yield stress.guess_from(earlier)
        middle = complex(earlier[known].mean())
    for turn in _TURNS:
        yield middle + _upright(stress.relax(stress.first_guess(turn)))
    if not may_cross and (flat := flatten(len(earlier), pairs, lengths)) is not None:
        yield middle + _upright(flat)


def _untangle(points: Points, pairs: Ints, lengths: Floats) -> Points:
    """Move single places to where their borders cross no other, and graze no place."""
    points, moves, moved = points.copy(), 0, True
    while moved:
        moved = False
        for place in _tangled(points, pairs)[: _MOVES - moves]:
            moves += 1
            own = (pairs == place).any(axis=1)
            linked, lines = points[pairs[own].sum(axis=1) - place], points[pairs[~own]]
            spots = np.r_[points[place] + 0.25 * sunflower(40), linked.mean() + 0.35 * sunflower(40)]
            reach = np.abs(np.r_[spots, linked] - points[place]).max() + 0.5
            lines = lines[distance_to_line(points[place], lines[:, 0], lines[:, 1]) < reach]
            others = np.delete(points, place)
            faults = clutter(spots, linked, others[np.abs(others - points[place]) < reach], lines)
            faults += 0.7 * (np.log(np.abs(spots[:, None] - linked) / lengths[own] + 1e-9) ** 2).sum(axis=1)
            if faults.min() < faults[0] - 0.2:
                points[place], moved = spots[faults.argmin()], True
    return points


def _tangled(points: Points, pairs: Ints) -> Ints:
    """The places that are part of a crossing or a graze, those with the fewest borders first."""
    grazes = distance_to_line(points[:, None], points[pairs[:, 0]], points[pairs[:, 1]]) < 0.18
    grazes[pairs.T, np.arange(len(pairs))] = False
    faulty = crossings(points, pairs).any(axis=0) | grazes.any(axis=0)
    places = np.union1d(pairs[faulty], np.flatnonzero(grazes.any(axis=1)))
    return places[np.argsort(np.bincount(pairs.ravel())[places], kind="stable")]


def _upright(points: Points) -> Points:
    """Rotate the points so that their long axis is level and the first places are at the upper left.

    Later places count for less, so that adding one does not turn the map round.
    """
    points = points - points.mean()
    weights = 0.6 ** np.arange(len(points))
    left, lie = points @ weights, (points**2).sum() / (np.abs(points) ** 2).sum()
    for _ in range(3):  # leans towards the long axis, the more so the longer that is
        left += lie * np.conj(left)
    points *= -np.exp(-1j * np.angle(left))
    upright: Points = np.conj(points) if points.imag[1:] @ weights[:-1] > 0 else points
    return upright


class _Page:
    """Groups are set down in turn, each at the first free spot of a spiral, so a new one moves no other."""

    def __init__(self) -> None:
        self._squares: defaultdict[tuple[int, int], list[complex]] = defaultdict(list)
        self._spots: list[complex] = []
        # By size of group: the spot that the last one took.
        self._next: defaultdict[int, int] = defaultdict(int)

    def find_room(self, outline: Points, is_placed: bool) -> complex:
        """How far to move these points. Those that are placed already move only if they must."""
        points: list[complex] = outline.tolist()
        step, gap = (0, 0.8 * _GAP) if is_placed else (self._next[len(points)], _GAP)
        while any(self._is_near(point + self._spot(step), gap) for point in points):
            step += 1
        if not is_placed:
            self._next[len(points)] = step
        for point in points:
            self._squares[_square(point + self._spot(step))].append(point + self._spot(step))
        return self._spot(step)

    def _spot(self, step: int) -> complex:
        if step >= len(self._spots):
            spiral = sunflower(2 * step + 100)
            self._spots = (0.6 * spiral.real + 0.4j * spiral.imag).tolist()
        return self._spots[step]

    def _is_near(self, point: complex, gap: float) -> bool:
        x, y = _square(point)
        squares = product((x, x - 1, x + 1), (y, y - 1, y + 1))
        return any(abs(point - other) < gap for square in squares for other in self._squares.get(square, ()))


def _square(point: complex) -> tuple[int, int]:
    return int(point.real // _GAP), int(point.imag // _GAP)
