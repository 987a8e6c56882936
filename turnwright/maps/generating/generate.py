"""A whole map from a seed phrase."""

from decimal import Decimal
from typing import Literal

import numpy as np
from numpy.random import RandomState

from turnwright.common import limits, names
from turnwright.common.problems import Problem, require
from turnwright.common.wording import counted
from turnwright.maps.draft import FEWEST_FOR_A_START, FEWEST_PLACES, MapDraft
from turnwright.maps.generating.arrays import graph, seeded
from turnwright.maps.generating.place_names import LANGUAGES, Namer
from turnwright.maps.generating.provinces import generate_provinces
from turnwright.maps.generating.stars import generate_stars
from turnwright.maps.generating.starts import FAIR, Starts
from turnwright.maps.generating.world import World
from turnwright.maps.layout import Border, Layout, Place

_PEOPLE_AT_START, _ORE_AT_START = 8, 2


def generate_map(
    seed: str,
    places: int,
    powers: int,
    style: Literal["provinces", "stars"] = "provinces",
    wraps: bool = False,
) -> MapDraft:
    """A map of exactly this many places, seas included, with a start for each power.

    The number of powers changes no shape or name. The seed's case and spacing change nothing.
    """
    _check(places, powers)
    require(style == "provinces" or not wraps, "a map of stars cannot wrap around")
    chance = seeded(names.key(seed), places, style, wraps)
    world = generate_stars(chance, places) if style == "stars" else generate_provinces(chance, places, wraps)
    called = _names(chance, world)

    land = len(world.people)
    overland = np.array(
        [(link.one, link.other, link.length or 1) for link in world.links if link.other < land]
    )
    starts = Starts(graph(land, overland[:, 0], overland[:, 1], overland[:, 2].astype(float)), chance, powers)
    people = starts.evened(world.people, _PEOPLE_AT_START, least=1)
    ore = starts.evened(world.ore, _ORE_AT_START, least=0)
    homes = set(starts.places.tolist())

    def place(index: int) -> Place:
        if index >= land:
            return Place(world.terrains[index], is_sea=True, regions=(index,))
        figures = {"people": Decimal(int(people[index])), "ore": Decimal(int(ore[index]))}
        return Place(
            world.home_terrain if index in homes else world.terrains[index], False, figures, (index,)
        )

    borders = tuple(
        Border(called[one], called[other], kind, None if length is None else Decimal(length))
        for one, other, kind, length in world.links
    )
    return MapDraft(
        Layout(
            {name: place(index) for index, name in sorted(enumerate(called), key=lambda each: each[1])},
            borders,
            wraps,
        ),
        world.artwork,
        starts=[called[index] for index in starts.places],
        warnings=_warnings(min(starts.fairness(), starts.fairness(people))),
    )


def _check(places: int, powers: int) -> None:
    for count, limit, what in (
        (places, limits.GENERATED_PLACES, "places"),
        (powers, limits.GENERATED_STARTS, "powers"),
    ):
        require(count <= limit, f"a generated map has a limit of {limit:,} {what}", "over_limit")
    require(powers >= 1, "a map is generated for at least 1 power")
    fewest = max(FEWEST_PLACES, FEWEST_FOR_A_START * powers)
    require(places >= fewest, f"a map for {counted(powers, 'power')} needs at least {fewest:,} places")


def _names(chance: RandomState, world: World) -> list[str]:
    """Places that lie near each other are named in one language."""
    anchors = np.array([complex(*region.anchor) for region in world.artwork.regions])
    homelands = chance.choice(anchors, LANGUAGES, replace=False)
    languages = np.abs(anchors[:, None] - homelands).argmin(axis=1).tolist()
    namer, land = Namer(chance), len(world.people)
    return [*map(namer.land, languages[:land]), *map(namer.sea, languages[land:])]


def _warnings(fairness: float) -> list[Problem]:
    if fairness >= FAIR:
        return []
    return [
        Problem(
            f"the worst start has only {int(fairness * 100)}% as much near it as the best; "
            "try another seed, or more places"
        )
    ]
