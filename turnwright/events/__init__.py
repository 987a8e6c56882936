"""What the log is made of: events, their envelope, the chain and the dice."""

from turnwright.events import (
    clock,
    corrections,
    figures,
    game,
    names,
    orders,
    revision,
    rolls,
    rulings,
    story,
    succession,
)
from turnwright.events.base import events_in

SHARED_EVENTS = events_in(
    game, clock, orders, figures, revision, rolls, rulings, corrections, names, story, succession
)
