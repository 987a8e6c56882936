"""A map as the rules know it: which places there are, and which of them border each other."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Literal

from msgspec import field

from turnwright.common.frozen import Frozen

PLAINS, SEA = "plains", "sea"  # the terrain of land and of water, unless a map says otherwise


class Place(Frozen, omit_defaults=True):
    terrain: str = PLAINS
    is_sea: bool = False
    figures: dict[str, Decimal] = field(default_factory=dict)
    regions: tuple[int, ...] = ()  # its shapes, by their index in the artwork. A merged place has several.


class Border(Frozen, array_like=True):
    """It holds both ways. A strait joins two shores, so that an army can cross with no ship."""

    one: str
    other: str
    kind: Literal["edge", "strait", "starway"] = "edge"
    length: Decimal | None = None  # of a starway, in the game's own unit


class Layout(Frozen, omit_defaults=True, dict=True):
    places: dict[str, Place] = field(default_factory=dict)  # by name
    borders: tuple[Border, ...] = ()
    wraps: bool = False  # its left edge meets its right

    @cached_property
    def neighbours(self) -> Mapping[str, Mapping[str, Border]]:
        """For each place, the places that it borders."""
        found: dict[str, dict[str, Border]] = {name: {} for name in self.places}
        for border in self.borders:
            found[border.one][border.other] = found[border.other][border.one] = border
        return found
