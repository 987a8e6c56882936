"""The events of a settlement."""

from turnwright.campaign.diplomacy.events import RelationChanged
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent
from turnwright.events.corrections import Change, Issued, Slip, listing
from turnwright.events.figures import Changed, SecretChanged

Fields = dict[str, str]  # of one part of the state: each field's name, and its new value as JSON


class PowerCorrected(PowerEvent, tag="power_corrected"):
    """All that a settlement changes of a power but its figures, which move by `Changed`."""

    fields: Fields
    changes: tuple[Change, ...] = ()

    def tell(self) -> str:
        return listing("The correction changed", self.changes, "The records were corrected.")


class WorldCorrected(PublicEvent, tag="world_corrected"):
    fields: Fields
    changes: tuple[Change, ...] = ()

    def tell(self) -> str:
        return listing("A correction changed", self.changes, "The public records were corrected.")


class GmStateCorrected(GmEvent, tag="gm_state_corrected"):
    fields: Fields

    def tell(self) -> str:
        return f"The GM's own records were corrected: {', '.join(self.fields)}."


Amends = Changed | SecretChanged | RelationChanged | PowerCorrected | WorldCorrected | GmStateCorrected


class MendSettled(GmEvent, tag="mend_settled"):
    """The GM compensated today for a wrong past input. A replay recomputes `amends` from `text`."""

    is_input = True
    slip: Slip
    text: str
    reason: str
    amends: tuple[Amends, ...] = ()
    issued: tuple[Issued, ...] = ()  # the ids of what only the corrected history made

    def tell(self) -> str:
        return f"The GM settled a slip in {self.slip} ({self.reason}), which should have read:\n{self.text}"
