"""How the events of a mend change the state."""

import msgspec

from turnwright.events import corrections
from turnwright.events.corrections import Numbering
from turnwright.events.game import BooksClosed
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power

CORRECTION_FOLDS = Folds()


@CORRECTION_FOLDS.on
def ids_kept(power: Power, event: corrections.IdsKept) -> None:
    power.numbering = msgspec.structs.replace(event.numbering, after=power.ids_used)


@CORRECTION_FOLDS.on
def books_closed(power: Power, event: BooksClosed) -> None:
    power.numbering = Numbering()
