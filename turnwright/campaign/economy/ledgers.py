"""A hand-kept ledger, moved in as a track."""

from turnwright.campaign.economy.events import LedgerLoaded
from turnwright.campaign.economy.rulings import track_field
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause
from turnwright.events.figures import Changed
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs
from turnwright.processors.turn import check_joined

INPUTS = Inputs()


@INPUTS.on
def load_ledger(given: LedgerLoaded, context: AnyContext) -> Events:
    check_joined(given.power, context)
    if taken := names.same(given.track, context[given.power].group("tracks")):
        raise Refusal(f"{given.power} already has the track {taken}, and a ledger starts a new one")
    field = track_field(given.track, context[given.power], context)
    yield given
    for entry in given.entries:
        cause = Cause("ledger", entry.memo, entry.line)
        yield Changed(given.power, field, entry.amount, entry.memo, cause=cause)
