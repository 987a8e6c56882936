"""Forces on the move."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnwright.campaign.forces.events import ForceMoved, Leg
from turnwright.campaign.map.travel import MapMovement, Passage
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Step
from turnwright.systems.lords_of_ether.state import LordsView, Realm


class MonthlyMovement(MapMovement[Realm, LordsView]):
    def check_can_travel(self, force: str, route: Sequence[Leg], power: Realm, view: LordsView) -> None:
        military = power.military
        if not (designs := dict.fromkeys(batch.design for batch in military.forces[force].batches.values())):
            raise Refusal(f"{force} has no batches to move")
        if fixed := [name for name in designs if view.rules.units[military.designs[name].type].fixed]:
            raise Refusal(f"{listed(fixed)} cannot be moved: transfer it out of {force} first")

    def passage(self, force: str, power: Realm, view: LordsView) -> Passage:
        military, land = power.military, view.rules.land
        types = {military.designs[batch.design].type for batch in military.forces[force].batches.values()}
        if types.issubset(land.fliers) or types.intersection(land.ships):
            return Passage()
        return Passage(no_sea="it has no ship to cross the sea")

    def advance(self, force: str, power: Realm, view: LordsView) -> ForceMoved:
        moved = super().advance(force, power, view)
        return moved if moved.working else replace(moved, working=(Step("movement", "one month"),))
