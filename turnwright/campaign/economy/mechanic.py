"""The economy, as a mechanic. The figures themselves are the engine's, since `explain` reads them."""

from turnwright.campaign.economy import events, ledgers, modifiers, rulings, transfers
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.events.base import events_in

ECONOMY = AnyMechanic(
    events=events_in(events),
    parts=[transfers.Outbox],
    folds=[transfers.FOLDS],
    inputs=[ledgers.INPUTS],
    phases=[transfers.deliver_shipments, modifiers.end_modifiers],
    orders=[transfers.ORDERS],
    rulings=[rulings.RULINGS, modifiers.RULINGS],
)
