"""The public figures that `RANK` and `WORLD` read, as they stood when the turn opened.

They are copied into the public state, so that a player's check, which holds no other nation, agrees with
the turn.
"""

from decimal import Decimal

from msgspec import field

from turnwright.campaign.mechanic import AnyMechanic
from turnwright.events.base import PublicEvent
from turnwright.events.succession import Renaming
from turnwright.projections.fold import Folds
from turnwright.projections.parts import WorldPart
from turnwright.projections.state import Power, World

Counts = dict[str, dict[str, Decimal]]  # by a figure's path, and then by nation


class CensusTaken(PublicEvent, tag="homebrew.census_taken"):
    routine = True
    changed: Counts

    def tell(self) -> str:
        return "The public figures were counted."


class Census(WorldPart):
    key = "census"

    counts: Counts = field(default_factory=dict)

    def rename(self, renaming: Renaming) -> None:
        self.counts = {path: renaming.keys(values) for path, values in self.counts.items()}


def counted_beside(power: Power, path: str, world: World) -> tuple[Decimal, list[Decimal]]:
    """A nation's figure, and those of the others in play. One that is still joining has only today's."""
    counts = Census.of(world).counts.get(path, {})
    others = [value for name, value in counts.items() if name != power.name and world.roster[name]]
    return counts.get(power.name, power[path]), others


FOLDS = Folds()


@FOLDS.on
def census_taken(world: World, event: CensusTaken) -> None:
    for path, values in event.changed.items():
        Census.of(world).counts.setdefault(path, {}).update(values)


CENSUS = AnyMechanic(events=[CensusTaken], parts=[Census], folds=[FOLDS])
