"""Renaming, splitting and merging, as a mechanic."""

from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.settlement.state import replace_fields
from turnwright.campaign.succession import arguments, events, rulings
from turnwright.events.base import events_in
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power

_FOLDS = Folds()


@_FOLDS.on
def passed(power: Power, event: events.Bequeathed | events.Inherited) -> None:
    replace_fields(power, event.fields)


SUCCESSION = AnyMechanic(
    events=events_in(events), folds=[_FOLDS], rulings=[rulings.RULINGS], gm_arguments=arguments.ARGUMENTS
)
