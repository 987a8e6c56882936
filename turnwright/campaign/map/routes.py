"""The way that a force would take to a place, before the order is given."""

from collections.abc import Iterable

from turnwright.campaign.forces.batches import check_not_held
from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.mechanic import MapMechanic
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.projections.view import AnyView


class RoutePreview(Frozen):
    places: tuple[str, ...]  # those that it would enter
    arrival: Turn  # if it meets no enemy
    order: str


def preview_route(
    mechanics: Iterable[AnyMechanic], view: AnyView, power: str, force: str, place: str
) -> RoutePreview:
    """It uses only what the power knows, and refuses as the order would be refused."""
    movement = next((each.movement for each in mechanics if isinstance(each, MapMechanic)), None)
    if movement is None:
        raise Refusal("this game has no map")
    owner, place = view[power], chart_of(view).find(place)
    force = names.choose(force, forces_of(owner), "force")
    check_not_held(military_of(owner), force)
    if not (route := movement.route(force, place, owner, view)):
        raise Refusal(f"{force} is already at {place}")
    movement.check_can_travel(force, route, owner, view)
    arrival = movement.arrival(force, route, owner, view)
    return RoutePreview(tuple(leg.to for leg in route), arrival, f"move {_word(force)} to {_word(place)}")


def _word(name: str) -> str:
    """A name that holds the order's own `to` is quoted."""
    return f'"{name}"' if "to" in names.key(name).split() else name
