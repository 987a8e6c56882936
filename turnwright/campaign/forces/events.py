"""Forces, and the batches of units that serve in them."""

from decimal import Decimal
from typing import Self

from msgspec.structs import replace

from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, figure
from turnwright.common.stances import Stance
from turnwright.common.wording import counted
from turnwright.events.base import PowerEvent, Value


class BatchDesign(Value):
    """What every game knows of a design: the units in one batch of it, and their cost."""

    units: int
    cost: int

    @property
    def kind(self) -> str:
        """What other powers can tell of it, as its name is a secret."""
        raise NotImplementedError


def batches_of(count: int, design: str, singly: bool = False) -> str:
    if singly:
        return f"{figure(count)} × {design}"
    return f"{counted(count, 'batch', 'batches')} of {design}"


def shortfall(lost: int, damage: int) -> str:
    if lost and damage:
        return f"{counted(lost, 'unit')} short, with another {damage}% damaged"
    if damage:
        return f"{damage}% damaged in one unit"
    return f"{counted(lost, 'unit')} short" if lost else ""


class HomeSet(PowerEvent, tag="home_set"):
    place: str

    def tell(self) -> str:
        return f"Its home is {self.place}."


class ForceEvent(PowerEvent):
    force: str


class ForcePlaced(ForceEvent, tag="force_placed"):
    """A force is formed, or put somewhere else without a journey."""

    location: str

    def tell(self) -> str:
        return f"{self.force} stands at {self.location}."


class ForceRenamed(ForceEvent, tag="force_renamed"):
    name: str

    def tell(self) -> str:
        return f"{self.force} is now {self.name}."


class ForceDisbanded(ForceEvent, tag="force_disbanded"):
    successor: str | None = None  # the force that takes the batches being built for it

    def tell(self) -> str:
        return f"{self.force} was {f'merged into {self.successor}' if self.successor else 'disbanded'}."


class StanceSet(ForceEvent, tag="stance_set"):
    stance: Stance

    def tell(self) -> str:
        return f"In battle, {self.force} will {self.stance}."


class Leg(Value):
    to: str
    length: Decimal | None = None  # in GL, where there is a map


class CourseSet(ForceEvent, tag="course_set"):
    route: tuple[Leg, ...]

    def tell(self) -> str:
        return f"{self.force} set course for {self.route[-1].to}." if self.route else f"{self.force} halted."


class ForceMoved(ForceEvent, tag="force_moved"):
    location: str  # the last system that it reached
    route: tuple[Leg, ...] = ()
    between: bool = False
    points: Decimal = ZERO  # that it has saved
    met_enemy: bool = False

    def tell(self) -> str:
        if self.met_enemy:
            return f"{self.force} met the enemy at {self.location}, and stopped there."
        if not self.route:
            return f"{self.force} arrived at {self.location}."
        if self.route[0].length is None:
            return f"{self.force} is at {self.location}, on its way to {self.route[-1].to}."
        left = figure(sum(leg.length or 0 for leg in self.route))
        where = f"{'past' if self.between else 'at'} {self.location}"
        return f"{self.force} is {where}, {left} GL from {self.route[-1].to}."


class _Counting(ForceEvent, kw_only=True):
    singly: bool = False  # see `Military.singly`

    def unworded(self) -> Self:
        return replace(self, singly=False)


class BatchEvent(_Counting):
    design: str
    ids: tuple[str, ...]

    @property
    def batches(self) -> str:
        return batches_of(len(self.ids), self.design, self.singly)


class BatchesAdded(BatchEvent, tag="batches_added"):
    built: Turn | None = None  # if built, they have their projects' ids
    lost: tuple[int, ...] = ()  # units missing from each
    sender: str | None = None
    damage: tuple[int, ...] = ()  # of each, if any has some

    def new_things(self) -> dict[str, tuple[str, str]]:
        return {} if self.built else dict.fromkeys(self.ids, (self.design, self.sender or self.force))

    def tell(self) -> str:
        return f"{self.batches} joined {self.force}" + (f", from {self.sender}." if self.sender else ".")


class BatchesRemoved(BatchEvent, tag="batches_removed"):
    def tell(self) -> str:
        return f"{self.force} lost {self.batches}."


class BatchesSent(BatchEvent, tag="batches_sent"):
    to: str

    def tell(self) -> str:
        return f"{self.force} handed {self.batches} to {self.to}."


class BatchesTransferred(BatchEvent, tag="batches_transferred"):
    to: str

    def tell(self) -> str:
        return f"{self.batches} went from {self.force} to {self.to}."


class BatchesRefitted(BatchEvent, tag="batches_refitted"):
    def tell(self) -> str:
        return f"A refit gave {self.force} {self.batches}."


class UnitsCounted(BatchEvent, tag="units_counted"):
    lost: int  # from each batch, in all
    damage: int = 0  # the percentage of one more unit

    def tell(self) -> str:
        strength = shortfall(self.lost, self.damage) or "back at full strength"
        return f"In {self.force}, {self.batches} {'is' if len(self.ids) == 1 else 'are'} {strength}."


class ForceHeld(PowerEvent, tag="force_held"):
    force: str
    battle: str

    def tell(self) -> str:
        return f"{self.force} is held in battle."


class ForceReleased(PowerEvent, tag="force_released"):
    force: str
    battle: str

    def tell(self) -> str:
        return f"{self.force} is out of the battle, and takes orders again."
