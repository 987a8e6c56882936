"""What a generator of either style makes, before it has names and starts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from turnwright.maps.artwork import Artwork
from turnwright.maps.generating.arrays import Ints


class Link(NamedTuple):
    one: int
    other: int
    kind: Literal["edge", "strait", "starway"] = "edge"
    length: int | None = None


@dataclass(frozen=True)
class World:
    """Places are numbered as their regions are, and those that can be held come before the seas."""

    artwork: Artwork
    links: list[Link]
    terrains: list[str]
    people: Ints  # of each place that can be held
    ore: Ints
    home_terrain: str  # that of every start
