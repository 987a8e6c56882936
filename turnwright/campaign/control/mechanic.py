"""Control, as a mechanic."""

from turnwright.campaign.control import events, rulings, state
from turnwright.campaign.mechanic import AnyMechanic

CONTROL = AnyMechanic(
    events=[events.ControlGiven],
    parts=[state.Control],
    folds=[state.FOLDS],
    rulings=[rulings.RULINGS],
    gm_arguments=rulings.ARGUMENTS,
)
