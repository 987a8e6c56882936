"""Actions, as a mechanic."""

from turnwright.campaign.actions import answers, display, events, filing, state
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import Phase
from turnwright.events.base import events_in

ACTIONS = AnyMechanic(
    events=events_in(events),
    parts=[state.Actions, state.PreparedAnswers],
    folds=[state.FOLDS],
    inputs=[answers.INPUTS],
    phases=[answers.apply_prepared_answers],
    orders=[filing.ORDERS],
    rulings=[answers.RULINGS],
    displays=[display.DISPLAY],
)

ANSWERS_PHASE = Phase("the GM's answers", answers.apply_prepared_answers, crosses=True)
