"""Forces on the move."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnwright.campaign.forces.events import ForceMoved, Leg
from turnwright.campaign.forces.movement import Movement
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Step
from turnwright.systems.lords_of_ether.state import LordsView, Realm


class MonthlyMovement(Movement[Realm, LordsView]):
    def check_can_travel(self, force: str, route: Sequence[Leg], power: Realm, view: LordsView) -> None:
        military = power.military
        if not (designs := dict.fromkeys(batch.design for batch in military.forces[force].batches.values())):
            raise Refusal(f"{force} has no batches to move")
        if fixed := [name for name in designs if view.rules.units[military.designs[name].type].fixed]:
            raise Refusal(f"{listed(fixed)} cannot be moved: transfer it out of {force} first")

    def advance(self, force: str, power: Realm, view: LordsView) -> ForceMoved:
        return replace(super().advance(force, power, view), working=(Step("movement", "one month"),))


MOVEMENT = MonthlyMovement()
