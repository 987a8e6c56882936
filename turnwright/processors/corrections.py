"""The inputs that a mend adds. They come already worked out, so each is only recorded."""

from turnwright.events.corrections import IdsKept, MendShown
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs

INPUTS = Inputs()


@INPUTS.on
def note(given: IdsKept | MendShown, context: AnyContext) -> Events:
    yield given
