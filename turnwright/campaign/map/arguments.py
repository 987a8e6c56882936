"""The argument types of the orders that name a place."""

from typing import Any

from turnwright.campaign.forces.arguments import FORCE_ARGUMENTS
from turnwright.campaign.forces.state import places_of
from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.maps.colours import PALETTE, read
from turnwright.orders.arguments import ArgumentType
from turnwright.processors.arguments import Found, owner
from turnwright.processors.context import AnyContext

_ANY_NAME = FORCE_ARGUMENTS["place"]


def read_place(text: str, context: AnyContext, found: Found) -> str:
    """A place on the map, or one where the power already is. Unless the map is complete, any name will do."""
    chart = chart_of(context)
    if place := chart.known(text):
        return place
    name = str(_ANY_NAME.read(text, context, found))
    if place := chart.known(name):
        return place
    if "power" in found and name in places_of(owner(context, found)):
        return name
    if chart.is_complete:
        return chart.find(text)
    if chart.is_open:  # a name that differs by a plural may be a new system
        return chart.known(names.key(text).removeprefix("the ")) or name
    return chart.match(text) or name


def _land(text: str, context: AnyContext, found: Found) -> str:
    chart = chart_of(context)
    if not chart.layout.places:
        raise Refusal("this game has no map")
    return chart.find(text)


def _places(context: AnyContext, found: Found) -> list[str]:
    return list(chart_of(context).layout.places)


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "place": ArgumentType(read_place, _ANY_NAME.shape, open=True),
    "land": ArgumentType(_land, choices=_places),
    "colour": ArgumentType(lambda text, *_: read(text), r"#?\w+", choices=lambda *_: PALETTE),
}
