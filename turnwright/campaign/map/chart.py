"""The map that is in force in a game."""

from turnwright.campaign.map.packing import NO_MAP, Chart
from turnwright.campaign.map.rules import MapRulebook
from turnwright.campaign.map.state import Geography
from turnwright.projections.view import AnyView

__all__ = ["Chart", "chart_of"]


def chart_of(view: AnyView) -> Chart:
    """The map that the GM adopted, edited or charted, or else the rulebook's. It may have no places."""
    geography = Geography.of(view.world)
    if geography.packed:
        return geography.chart
    rules = view.rules
    return rules.written_chart if isinstance(rules, MapRulebook) else NO_MAP
