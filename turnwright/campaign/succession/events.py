"""What a split or a merge does to each of its two powers."""

from msgspec import field

from turnwright.campaign.settlement.events import Fields
from turnwright.common.wording import listed
from turnwright.events.base import PowerEvent


class Bequeathed(PowerEvent, tag="bequeathed"):
    """All that a power gives up but its figures, which move by `Changed`."""

    fields: Fields
    heir: str
    things: tuple[str, ...] = ()

    def tell(self) -> str:
        return f"{self.heir} took {listed(self.things) or 'no forces or projects'}."


class Inherited(PowerEvent, tag="inherited"):
    """All that a power gains but its figures, which move by `Changed`."""

    fields: Fields
    giver: str
    things: tuple[str, ...] = ()
    ids: dict[str, str] = field(default_factory=dict)  # each new id, with the one that the giver knew

    def new_things(self) -> dict[str, tuple[str, str]]:
        return {id: (former, self.giver) for id, former in self.ids.items()}

    def tell(self) -> str:
        return f"Took over {listed(self.things) or 'no forces or projects'} from {self.giver}."
