"""Diplomacy, as a mechanic."""

from turnwright.campaign.diplomacy import display, events, orders, phases, state
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import Phase
from turnwright.events.base import events_in

DIPLOMACY = AnyMechanic(
    events=events_in(events),
    parts=[state.Relations, state.Talks],
    folds=[state.FOLDS],
    phases=[phases.change_relations, phases.carry_offers],
    orders=[orders.ORDERS],
    rulings=[orders.RULINGS],
    arguments=orders.ARGUMENTS,
    displays=[display.DISPLAY],
)

DIPLOMACY_PHASES = (
    Phase("diplomacy", phases.change_relations, crosses=True),
    Phase("diplomacy", phases.carry_offers, crosses=True),
)
