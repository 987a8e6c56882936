"""A game's end, as a mechanic."""

from turnwright.campaign.ending import display, events, rulings, state
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.events.base import events_in

ENDING = AnyMechanic(
    events=events_in(events),
    parts=[state.Ending],
    folds=[state.FOLDS],
    rulings=[rulings.RULINGS],
    gm_arguments=rulings.ARGUMENTS,
    displays=[display.DISPLAY],
)
