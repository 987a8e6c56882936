"""How a map looks. No rule reads this, and renaming or merging places does not change it."""

from typing import Literal, NamedTuple

from turnwright.common.frozen import Frozen
from turnwright.maps.layout import Layout

Point = tuple[int, int]  # from the top left
Ring = tuple[int, ...]  # x and y by turns. Its last point is joined to its first.


class Region(Frozen, omit_defaults=True):
    """A shape, with any islands and holes. A point is inside it if an odd number of its rings hold it."""

    anchor: Point  # where its label and its forces go, well inside its largest part
    room: int = 0  # the radius of the largest circle around the anchor that fits inside
    rings: tuple[Ring, ...] = ()  # none for a star


class Artwork(Frozen, omit_defaults=True):
    width: int
    height: int
    regions: tuple[Region, ...]
    style: Literal["provinces", "stars"] = "provinces"
    wasteland: tuple[Ring, ...] = ()  # land that belongs to no place
    painting: bytes = b""  # the GM's own picture, a PNG or JPEG file that is shown at this width and height


class Illustrated(NamedTuple):
    layout: Layout  # in which every place lists a region
    artwork: Artwork
