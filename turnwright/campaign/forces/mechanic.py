"""Forces, as a mechanic. It needs projects. Each game says how a batch is designed, priced and built."""

from turnwright.campaign.display import V_contra
from turnwright.campaign.forces import (
    events,
    folds,
    formations,
    movement,
    production,
    rulings,
    unit_transfers,
)
from turnwright.campaign.forces.arguments import FORCE_ARGUMENTS, GM_FORCE_ARGUMENTS
from turnwright.campaign.forces.movement import Movement
from turnwright.campaign.mechanic import Mechanic
from turnwright.campaign.phases import P_contra
from turnwright.events.base import events_in
from turnwright.processors.handlers import Orders


def forces(travel: Movement[P_contra, V_contra]) -> Mechanic[P_contra, V_contra]:
    """The game's power must have a field `military`, of its own subclass of `Military`."""
    moves = Orders()
    moves.add(travel.move)
    return Mechanic(
        events=events_in(events),
        folds=[folds.FOLDS],
        phases=[unit_transfers.deliver_batches],
        orders=[formations.ORDERS, production.ORDERS, unit_transfers.ORDERS, moves, movement.ORDERS],
        rulings=[rulings.RULINGS],
        arguments=FORCE_ARGUMENTS,
        gm_arguments=GM_FORCE_ARGUMENTS,
        replaces=["stock", "name", "number", "holding"],
    )
