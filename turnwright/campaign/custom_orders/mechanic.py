"""Orders that a rulebook defines, as a mechanic."""

from functools import partial

from turnwright.campaign.custom_orders import display, events, orders, settling, state
from turnwright.campaign.custom_orders.figures import Figures
from turnwright.campaign.custom_orders.rules import custom_orders_in
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import CUSTOM_ORDERS, JointPhase
from turnwright.events.base import events_in
from turnwright.processors.context import AnyContext


def custom_orders(figures: Figures) -> AnyMechanic:
    give = partial(orders.give, figures)
    return AnyMechanic(
        events=events_in(events),
        parts=[state.Attempts],
        folds=[state.FOLDS],
        phases=[settling.settle],
        defined_orders=lambda rules: (
            (orders.kind_of(name, order.form), give) for name, order in custom_orders_in(rules).items()
        ),
        arguments=orders.ARGUMENTS,
        displays=[display.DISPLAY],
    )


def custom_orders_phase(figures: Figures, ownership: Ownership) -> JointPhase[AnyContext]:
    settle = partial(settling.settle, figures, ownership)
    return JointPhase(CUSTOM_ORDERS, settle, crosses=True, runs_alone=True)
