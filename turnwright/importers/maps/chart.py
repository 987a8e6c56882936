"""What every format's reader gives: shapes on a sheet, under the names that the file has for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from shapely import Geometry, Polygon

from turnwright.common import limits
from turnwright.common.problems import Problem, Refusal
from turnwright.maps.layout import PLAINS

Pair = tuple[int, int]  # two areas by their indexes, the lower first


@dataclass(frozen=True)
class Area:
    name: str  # blank if the file gives none
    shape: Geometry  # polygons, or a point if the place is too small to draw
    terrain: str = PLAINS
    is_sea: bool = False
    figures: Mapping[str, Decimal] = field(default_factory=dict)
    owner: str = ""
    is_capital: bool = False


@dataclass(frozen=True, kw_only=True)
class Chart:
    """Its shapes do not overlap, and where two meet they have the same points. `y` runs downwards."""

    width: int
    height: int
    areas: Sequence[Area]
    borders: set[Pair]
    wraps: bool = False
    wasteland: Geometry = field(default_factory=Polygon)
    painting: bytes = b""
    colours: Mapping[str, str] = field(default_factory=dict)  # by owner
    unused_figures: Sequence[str] = ()
    warnings: Sequence[Problem] = ()


def check_place_count(count: int) -> None:
    if count > limits.PLACES:
        raise Refusal(f"the map has more than the limit of {limits.PLACES:,} places", code="over_limit")


def check_point_count(count: int) -> None:
    if count > limits.MAP_POINTS:
        message = (
            f"the map's outlines have more than the limit of {limits.MAP_POINTS:,} points: simplify them"
        )
        raise Refusal(message, code="over_limit")
