"""How a settlement replaces fields of the state."""

import msgspec

from turnwright.campaign.settlement.events import Fields, GmStateCorrected, PowerCorrected, WorldCorrected
from turnwright.projections.fold import Folds
from turnwright.projections.state import GmState, Power, World


def fields_of(part: World | GmState | Power) -> Fields:
    """Every field that a part of the state has, whichever game system added it."""
    return {name: msgspec.json.encode(getattr(part, name)).decode() for name in part.__struct_fields__}


def replace_fields(part: World | GmState | Power, fields: Fields) -> None:
    """The part is decoded whole, to give each field its type."""
    whole = {name: msgspec.Raw(text) for name, text in (fields_of(part) | fields).items()}
    read = msgspec.json.decode(msgspec.json.encode(whole), type=type(part))
    for name in fields:
        setattr(part, name, getattr(read, name))


FOLDS = Folds()


@FOLDS.on
def corrected(
    part: World | GmState | Power,
    event: WorldCorrected | GmStateCorrected | PowerCorrected,
) -> None:
    replace_fields(part, event.fields)
