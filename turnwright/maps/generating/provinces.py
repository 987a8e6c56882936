"""A world of provinces and sea zones, with its climate and its people."""

import math

import numpy as np
from numpy.random import RandomState

from turnwright.maps.generating.arrays import Flags, Floats, Ints, components
from turnwright.maps.generating.continents import find_straits, raise_continents
from turnwright.maps.generating.grid import ROW_HEIGHT, Grid
from turnwright.maps.generating.outlines import trace
from turnwright.maps.generating.partition import divide
from turnwright.maps.generating.world import Link, World
from turnwright.maps.layout import PLAINS, SEA

_PEOPLE_AND_ORE = {  # on average
    PLAINS: (6, 0.3),
    "forest": (4, 0.5),
    "hills": (4, 2),
    "steppe": (3, 0.5),
    "jungle": (3, 0.5),
    "marsh": (2, 0.2),
    "mountains": (2, 4),
    "desert": (1.5, 1),
    "tundra": (1.5, 1),
}


def generate_provinces(chance: RandomState, places: int, wraps: bool) -> World:
    seas = max(1, round(min(places / 6, 0.8 * places**0.75)))
    provinces = places - seas
    cells = max(min(25_000 + 400 * places, 120_000), 42 * places)
    aspect = 2.0 if wraps else 1.55
    height = math.sqrt(cells * ROW_HEIGHT / aspect)
    grid = Grid(height * aspect, height, wraps)

    continents = raise_continents(grid, chance, provinces, seas)
    labels = divide(grid, chance, continents, provinces, seas)
    borders = list(grid.borders(labels))
    overland = np.array([pair for pair in borders if pair[1] < provinces], int).reshape(-1, 2)
    straits = find_straits(grid, labels, components(provinces, *overland.T))

    coastal = np.isin(np.arange(provinces), [one for one, other in borders if other >= provinces])
    terrains = _terrains(grid, chance, labels, coastal)
    people, ore = np.array([_PEOPLE_AND_ORE[terrain] for terrain in terrains]).T
    people = people * chance.uniform(0.6, 1.4, provinces) + coastal
    return World(
        artwork=trace(grid, labels, scale=max(10, math.ceil(4000 / grid.width))),
        links=[Link(*pair) for pair in borders] + [Link(*pair, "strait") for pair in straits],
        terrains=terrains + [SEA] * seas,
        people=np.rint(people).astype(int),
        ore=np.rint(ore * chance.uniform(0.4, 1.8, provinces)).astype(int),
        home_terrain=PLAINS,
    )


def _terrains(grid: Grid, chance: RandomState, labels: Ints, coastal: Flags) -> list[str]:
    """Mountains run in ranges, the poles are cold, and the interior is drier than the coast."""
    count = len(coastal)

    def mean(field: Floats) -> Floats:
        return (np.bincount(labels, field) / np.bincount(labels))[:count]

    def rank(values: Floats) -> Floats:
        return (values.argsort(kind="stable").argsort() + 0.5) / count

    reach = grid.width / count**0.2
    height = rank(mean(-np.abs(grid.noise(chance, reach, 2.5))) - 0.15 * coastal)
    wet = rank(mean(grid.noise(chance, reach / 2)) + 0.4 * coastal)
    cold = rank(mean(np.abs(grid.centres.imag / grid.height - 0.56) + 0.04 * grid.noise(chance, reach / 2)))
    first_that_holds = {
        "mountains": height > 0.89,
        "hills": height > 0.75,
        "tundra": cold > 0.92,
        "desert": (wet < 0.2) & (cold < 0.5),
        "steppe": wet < 0.2,
        "marsh": (wet > 0.85) & (height < 0.3),
        "jungle": (wet > 0.68) & (cold < 0.25),
        "forest": wet > 0.64,
    }
    terrains: list[str] = np.select(list(first_that_holds.values()), list(first_that_holds), PLAINS).tolist()
    return terrains
