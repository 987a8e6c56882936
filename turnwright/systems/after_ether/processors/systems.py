"""Star systems on the map: their starways, and those that a nation holds."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.mechanic import map_mechanic
from turnwright.campaign.map.policy import LandPolicy
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.systems.after_ether.processors.movement import StarwayMovement
from turnwright.systems.after_ether.state import EtherContext, EtherView, Nation


def starways_in(view: EtherView) -> dict[str, dict[str, Decimal]]:
    """From each end to the other, with its length."""
    chart = chart_of(view)
    ways = {
        here: {there: border.length for there, border in others.items() if border.length}
        for here, others in chart.layout.neighbours.items()
    }
    return ways if chart.is_open or any(ways.values()) else {}


class Systems(LandPolicy[Nation, EtherContext]):
    def seats(self, power: Nation, context: EtherContext) -> Iterable[str]:
        return [power.military.home, *power.military.bases(power)]

    def places_awaited(self, power: Nation) -> Iterable[str]:
        return [each.base for bought in power.expansion.values() for each in bought.purchases if each.base]

    def follow_renaming(self, successors: Mapping[str, str], power: Nation) -> Events:
        for old, points in power.group("bases").items():
            if new := successors.get(old):
                yield from change(power, f"bases.{old}", -points, f"Now at {new}")
                yield from change(power, f"bases.{new}", points, f"Formerly at {old}")


MAP = map_mechanic(Systems(), StarwayMovement())
