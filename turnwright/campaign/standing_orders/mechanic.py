"""Standing orders, as a mechanic. The orders phase runs them."""

from collections.abc import Iterator

from turnwright.campaign import orders_phase
from turnwright.campaign.display import AnyDisplay, Position
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.standing_orders import events, orders, state
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.events.base import events_in
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Bullets, Item, Section


def _sections(power: Power, view: AnyView) -> Iterator[Section]:
    yield Section("Standing orders", [Bullets([Item(text) for text in standing_orders_of(power)])])


_DISPLAY = AnyDisplay(
    position=Position.COMMITMENTS,
    power_fields=lambda power, _: {"standing_orders": list(standing_orders_of(power))},
    power_sections=_sections,
    hints=lambda power, _: (f"e.g.  cancel every turn: {text}" for text in standing_orders_of(power)[:1]),
)

STANDING_ORDERS = AnyMechanic(
    events=events_in(events),
    parts=[state.StandingOrders],
    folds=[state.FOLDS],
    phases=[orders_phase.carry_out_orders],
    orders=[orders.ORDERS, orders_phase.ORDERS],
    displays=[_DISPLAY],
)
