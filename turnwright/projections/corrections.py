"""How the events of a mend change the state."""

import msgspec

from turnwright.common.registry import Registry
from turnwright.events import corrections
from turnwright.events.corrections import Fields, Numbering
from turnwright.events.economy import BooksClosed
from turnwright.projections.state import Desk, Power, World

CORRECTION_FOLDS = Registry("event")
on = CORRECTION_FOLDS.on


def fields_of(part: World | Desk | Power) -> Fields:
    """Every field that a part of the state has, whichever game system added it."""
    return {name: msgspec.json.encode(getattr(part, name)).decode() for name in part.__struct_fields__}


@on
def ids_kept(power: Power, event: corrections.IdsKept) -> None:
    power.numbering = msgspec.structs.replace(event.numbering, after=power.ids_used)
    power.numbered |= {action.id: action for action in event.actions}


@on
def books_closed(power: Power, event: BooksClosed) -> None:
    power.numbering = Numbering()


@on
def corrected(
    part: World | Desk | Power,
    event: corrections.WorldCorrected | corrections.DeskCorrected | corrections.PowerCorrected,
) -> None:
    """The whole part is read anew, since only its class knows the types of its fields."""
    fields = {name: msgspec.Raw(text) for name, text in (fields_of(part) | event.fields).items()}
    read = msgspec.json.decode(msgspec.json.encode(fields), type=type(part))
    for name in event.fields:
        setattr(part, name, getattr(read, name))
