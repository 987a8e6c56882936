"""A cluster of star systems, joined by starways that do not cross."""

import math

import numpy as np
from numpy.random import RandomState
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import Delaunay, KDTree

from turnwright.maps.artwork import Artwork, Region
from turnwright.maps.generating.arrays import Points, as_xy
from turnwright.maps.generating.grid import Grid
from turnwright.maps.generating.world import Link, World

_HOME = "yellow star"
_SHARE_PEOPLE_AND_ORE = {
    _HOME: (0.3, 6, 1),
    "red dwarf": (0.35, 3, 1.5),
    "blue giant": (0.13, 2, 4),
    "white dwarf": (0.12, 1.5, 2.5),
    "nebula": (0.1, 1.5, 1),
}
_LENGTH = 2.2  # of a starway between stars that are as close as they may be
_SPARE_STARWAYS = 0.55  # the share that is kept of those that could be left out
_SCALE = 240


def generate_stars(chance: RandomState, places: int) -> World:
    stars = _scatter(chance, places)
    stars += 1.2 + 1.2j - complex(stars.real.min(), stars.imag.min())
    points = np.rint(as_xy(stars * _SCALE)).astype(int).tolist()
    width, height = (round((far + 1.2) * _SCALE) for far in (stars.real.max(), stars.imag.max()))
    shares, people, ore = np.array(list(_SHARE_PEOPLE_AND_ORE.values())).T
    kinds = chance.choice(len(shares), places, p=shares)
    return World(
        artwork=Artwork(width, height, tuple(Region((x, y), _SCALE // 2) for x, y in points), "stars"),
        links=_starways(chance, stars),
        terrains=np.array(list(_SHARE_PEOPLE_AND_ORE))[kinds].tolist(),
        people=np.rint(people[kinds] * chance.uniform(0.6, 1.4, places)).astype(int),
        ore=np.rint(ore[kinds] * chance.uniform(0.2, 1.8, places)).astype(int),
        home_terrain=_HOME,
    )


def _scatter(chance: RandomState, count: int) -> Points:
    """Stars at least 1 apart in a ragged oval, close in some parts and sparse in others."""
    height = 6 * math.sqrt(count) + 8
    grid = Grid(height * 1.55, height)
    outward = np.hypot(grid.centres.real / grid.width - 0.5, grid.centres.imag / grid.height - 0.5)
    clouds = grid.noise(chance, 25, 3)
    spacing = 1 + 0.9 / (1 + np.exp(2 * clouds))
    spots = (grid.centres + chance.uniform(-0.4, 0.4, (grid.size, 2)) @ [1, 1j]) / 3.4
    tree, free, stars = KDTree(as_xy(spots)), np.ones(grid.size, bool), []
    for cell in np.argsort(outward - 0.012 * clouds + chance.uniform(0, 0.12, grid.size)):
        if free[cell]:
            stars.append(cell)
            if len(stars) == count:
                break
            free[tree.query_ball_point(tree.data[cell], spacing[cell])] = False
    chosen: Points = spots[stars]
    return chosen


def _starways(chance: RandomState, stars: Points) -> list[Link]:
    """Part of the Gabriel graph, in which no starway crosses another or passes close to a third star."""
    triangles = Delaunay(as_xy(stars)).simplices
    pairs = np.unique(np.sort(np.r_[triangles[:, :2], triangles[:, 1:], triangles[:, ::2]], axis=1), axis=0)
    ends = stars[pairs]
    spans = np.abs(ends[:, 0] - ends[:, 1])
    clear = KDTree(as_xy(stars)).query(as_xy(ends.mean(axis=1)))[0] > spans / 2 - 1e-9
    pairs, spans = pairs[clear], spans[clear]

    joined, exits, links = DisjointSet(range(len(stars))), np.zeros(len(stars), int), []
    for index in np.argsort(spans, kind="stable"):
        one, other = pairs[index].tolist()
        is_needed = joined.merge(one, other) or min(exits[one], exits[other]) < 2
        if is_needed or chance.uniform() < _SPARE_STARWAYS:
            exits[[one, other]] += 1
            links.append(Link(one, other, "starway", round(spans[index] * _LENGTH)))
    return sorted(links)
