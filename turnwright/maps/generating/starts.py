"""Fair first places.

A start's *share* is the land that is nearer to it than to any other start, in steps over land and straits
or in lengths of starway. A place that is equally near to several is split evenly between them. Starts are
fair when the smallest share has nearly as many places as the largest, and nearly as many people.
"""

from functools import cache

import numpy as np
from numpy.random import RandomState
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from turnwright.maps.generating.arrays import Floats, Ints

FAIR = 0.8  # the least that the smallest share should be of the largest
_GOOD_ENOUGH = 0.002  # a fault, as `_weigh` gives it, that ends the search
_MOVES_FOR_A_POWER, _MOST_MOVES = 150, 2_400  # that are weighed in the whole search
_LARGE = 1_500  # places. On a larger map, the search sees only so far from each start.
_CANDIDATES = 12  # for one move


class Starts:
    """A search for starts on a connected graph of the places that can be held."""

    def __init__(self, links: csr_array, chance: RandomState, powers: int) -> None:
        self._chance = chance
        self._count: int = links.shape[0]
        self._from = cache(lambda place: dijkstra(links, indices=place).astype(np.float32))
        self._is_dead_end = np.diff(links.indptr) < 2
        # Starts that are nearer than this count against a choice. It is most of the width of a share.
        self._apart = max(0.75 * np.sqrt(self._count / powers), 2) * links.data.mean()
        horizon = 3.5 * self._apart if self._count > _LARGE else np.inf
        self._near = cache(lambda place: dijkstra(links, indices=place, limit=horizon).astype(np.float32))
        self._moves, self._most_moves = 0, min(_MOVES_FOR_A_POWER * powers, _MOST_MOVES)

        best = np.inf, np.arange(powers)
        while self._moves < self._most_moves:
            starts = np.array(self._divide(np.arange(self._count), powers))
            fault = self._improve(starts)
            best = min(best, (fault, starts), key=lambda each: each[0])
            if fault < _GOOD_ENOUGH:
                break
        self.places: Ints = best[1]
        self._shares = _shares(np.array([self._from(place) for place in self.places]))

    def fairness(self, figure: Ints | None = None) -> float:
        """The smallest share over the largest, in places or in a figure."""
        totals = self._shares.sum(axis=1) if figure is None else self._shares @ figure
        return float(totals.min() / totals.max()) if totals.max() else 1.0

    def evened(self, figure: Ints, at_start: int, least: int) -> Ints:
        """A copy of a figure that is `at_start` at every start, and has the same total in each share.

        Other places gain or lose 1 at a time, at random, and none goes below `least`.
        """
        figure = figure.copy()
        figure[self.places] = at_start
        totals = self._shares @ figure
        target = totals.mean()
        for power, share in enumerate(self._shares):
            own = np.setdiff1d(np.flatnonzero(share == 1), self.places)
            step = 1 if totals[power] < target else -1
            for _ in range(round(abs(target - totals[power]))):
                odds = figure[own] - least + (0.5 if step > 0 else 0)  # so that deserts stay poor
                if odds.sum() > 0:
                    figure[self._chance.choice(own, p=odds / odds.sum())] += step
        return figure

    def _distances(self, places: Ints) -> Floats:
        return np.array([self._near(place) for place in places.tolist()])

    def _divide(self, places: Ints, powers: int) -> list[int]:
        """A first guess: cut the land across its length, in proportion, until each power has a part."""
        end = places[self._from(self._chance.choice(places))[places].argmax()]
        from_end = self._from(end)[places]
        from_other = self._from(places[from_end.argmax()])[places]
        if powers == 1:
            return [int(places[np.maximum(from_end, from_other).argmin()])]
        places = places[np.argsort(from_end - from_other + self._chance.uniform(0, 1, len(places)))]
        half = (powers + self._chance.randint(2)) // 2
        cut = len(places) * half // powers
        return self._divide(places[:cut], half) + self._divide(places[cut:], powers - half)

    def _improve(self, starts: Ints) -> float:
        """Move one start at a time to a better place nearby, until none can. Gives the fault left."""
        distances, fault, idle = self._distances(starts), np.inf, 0
        sizes = _shares(distances).sum(axis=1)
        while idle < 2 * len(starts) and self._moves < self._most_moves:
            power = self._moves % len(starts)
            self._moves += 1
            seen = np.flatnonzero(np.isfinite(distances[power]))
            nearby = seen[np.argsort(distances[power, seen], kind="stable")[1 : 2 * _CANDIDATES]]
            choices = np.r_[
                starts[power], self._chance.permutation(np.setdiff1d(nearby, starts))[:_CANDIDATES]
            ]
            faults, outcomes = self._weigh(starts, power, choices, distances, sizes)
            best = int(faults.round(9).argmin())
            idle = 0 if best else idle + 1
            starts[power], distances[power] = choices[best], self._near(int(choices[best]))
            fault, sizes = faults[best], outcomes[best]
        return float(fault)

    def _weigh(
        self, starts: Ints, power: int, choices: Ints, distances: Floats, sizes: Floats
    ) -> tuple[Floats, Floats]:
        """For each place that a start might move to, the fault of all starts and the size of each share."""
        if len(starts) == 1:
            return np.zeros(len(choices)), np.tile(sizes, (len(choices), 1))
        mine = self._distances(choices)
        seen = np.flatnonzero(np.isfinite(mine).any(axis=0))
        own, rivals = mine[:, seen], np.delete(distances[:, seen], power, axis=0)
        nearest = rivals.min(axis=0)
        at_stake = (own <= nearest).any(axis=0)
        own, nearest = own[:, at_stake], nearest[at_stake]
        tied = (rivals[:, at_stake] == nearest) & np.isfinite(nearest)
        ties = np.maximum(tied.sum(axis=0), 1)
        won = (own < nearest) + ((own == nearest) & np.isfinite(own)) / (ties + 1)
        kept = ((1 - won) / ties) @ tied.T
        outcomes = np.insert(np.delete(sizes, power) + kept - kept[0], power, won.sum(axis=1), axis=1)
        error = outcomes * (len(starts) / self._count) - 1

        others = np.delete(starts, power)
        crowding = self._crowding(mine[:, others]).sum(axis=1)
        crowding += (self._crowding(np.delete(distances[:, others], power, axis=0)).sum() - len(others)) / 2
        dead_ends = self._is_dead_end[choices] + self._is_dead_end[others].sum()
        uneven = (error**2 + 20 * error**4).sum(axis=1)
        uneven += 4 * np.maximum(FAIR + 0.05 - outcomes.min(axis=1) / outcomes.max(axis=1), 0) ** 2
        return (uneven + 0.6 * crowding + 0.03 * dead_ends) / len(starts), outcomes

    def _crowding(self, gaps: Floats) -> Floats:
        crowding: Floats = np.maximum(1 - gaps.astype(float) / self._apart, 0) ** 2
        return crowding


def _shares(distances: Floats) -> Floats:
    """For each start, how much of each place is in its share."""
    nearest = (distances == distances.min(axis=0)) & np.isfinite(distances)
    shares: Floats = nearest / np.maximum(nearest.sum(axis=0), 1)
    return shares
