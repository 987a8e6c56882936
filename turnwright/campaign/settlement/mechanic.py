"""Settlements, as a mechanic."""

from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.settlement import events, state
from turnwright.events.base import events_in
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs

INPUTS = Inputs()


@INPUTS.on
def settle(given: events.MendSettled, context: AnyContext) -> Events:
    yield given
    yield from given.amends


SETTLEMENT = AnyMechanic(events=events_in(events), folds=[state.FOLDS], inputs=[INPUTS])
