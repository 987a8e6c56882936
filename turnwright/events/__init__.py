"""What the log is made of: events, their envelope, the chain and the dice."""

from turnwright.events import (
    clock,
    corrections,
    deals,
    economy,
    forces,
    game,
    names,
    orders,
    revision,
    rolls,
    rulings,
    war,
)
from turnwright.events.base import events_in

SHARED_EVENTS = events_in(
    game, clock, orders, economy, revision, rolls, rulings, war, forces, deals, corrections, names
)
