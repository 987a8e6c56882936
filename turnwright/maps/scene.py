"""What is drawn on a map at one moment. Whoever builds it has left out all that its reader may not know."""

from decimal import Decimal

from msgspec import field

from turnwright.common.frozen import Frozen
from turnwright.maps.layout import Layout


class ForceMarker(Frozen, omit_defaults=True):
    power: str
    name: str
    place: str
    strength: int  # in batches
    is_fleet: bool = False
    came_by: tuple[str, ...] = ()  # the places that it has passed through this turn, from where it began
    route: tuple[str, ...] = ()  # the places that it has yet to enter


class Shading(Frozen):
    """Places coloured by a figure, in place of their owners' colours."""

    title: str
    values: dict[str, Decimal]  # by place


class Scene(Frozen, kw_only=True):
    title: str
    subtitle: str = ""
    layout: Layout
    owners: dict[str, str] = field(default_factory=dict)  # by place
    colours: dict[str, str] = field(default_factory=dict)  # by power, as `#rrggbb`, in the legend's order
    capitals: frozenset[str] = frozenset()
    former_owners: dict[str, str | None] = field(default_factory=dict)  # of the places that changed hands
    forces: tuple[ForceMarker, ...] = ()
    battles: frozenset[str] = frozenset()  # the places where one is fought
    sieges: frozenset[str] = frozenset()
    in_sight: frozenset[str] | None = None  # where the reader would see forces, or None for everywhere
    shading: Shading | None = None
    by_terrain: bool = False
