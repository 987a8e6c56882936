"""Delivering a letter."""

from turnwright.campaign.letters import events
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.events.base import events_in
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs

INPUTS = Inputs()


@INPUTS.on
def deliver(given: events.LetterSent, context: AnyContext) -> Events:
    yield given
    for recipient in given.letter.recipients:
        yield events.LetterReceived(recipient.name, recipient.id, given.letter)


LETTERS = AnyMechanic(events=events_in(events), inputs=[INPUTS])
