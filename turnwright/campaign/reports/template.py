"""The orders file that a campaign's player starts from. It is all comments, so it passes a check as it is."""

from collections.abc import Sequence

from turnwright.campaign.display import AnyDisplay
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.common.wording import goods
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.template import orders_file


def template(power: Power, view: AnyView, displays: Sequence[AnyDisplay]) -> str:
    comments = [
        "Write one order a line. A line that begins with # is a comment.",
        "If you post a story too, put the orders in an orders block.",
        "A story stays private, unless it is between [public story] and [/public story].",
        "",
        f"You hold {goods(power.group('stock')) or 'nothing'}, before income.",
        *(f"Standing, so no need to repeat it: {text}" for text in standing_orders_of(power)),
        *(hint for display in displays for hint in display.hints(power, view)),
    ]
    return orders_file(power.name, view.turn, comments)
