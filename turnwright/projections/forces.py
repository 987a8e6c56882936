"""The state of a power that keeps forces, and how the events of forces change it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from msgspec import Struct, field

from turnwright.common.calendar import Turn
from turnwright.common.registry import Registry
from turnwright.events import forces
from turnwright.events.economy import BooksClosed
from turnwright.events.forces import BatchDesign, BatchEvent, Leg
from turnwright.events.war import Stance
from turnwright.projections.board import Board
from turnwright.projections.state import only
from turnwright.projections.war import Belligerent, Theatre

RESERVE = "Reserve"


class Batch(Struct, omit_defaults=True):
    public: ClassVar[tuple[str, ...]] = ("id", "design", "built", "lost")  # under open books

    id: str
    design: str
    built: Turn | None = None
    lost: int = 0


B = TypeVar("B", bound=Batch, covariant=True)
D = TypeVar("D", bound=BatchDesign, covariant=True)


class Force(Struct, Generic[B]):
    public: ClassVar[tuple[str, ...]] = ("name", "location", "between")  # under open books

    name: str
    location: str
    batches: dict[str, B] = field(default_factory=dict)
    route: tuple[Leg, ...] = ()
    between: bool = False  # it has left its location, and is on the first leg of its route
    stance: Stance = "attack"

    def of(self, design: str) -> list[B]:
        return [batch for batch in self.batches.values() if batch.design == design]

    def published(self) -> Self:
        batches = {id: only(batch, *batch.public) for id, batch in self.batches.items()}
        return only(self, *self.public, batches=batches)


AnyForce = Force[Batch]
F = TypeVar("F", bound=AnyForce, covariant=True)


class Consignment(Struct, Generic[D]):
    to: str
    location: str
    name: str
    design: D
    lost: tuple[int, ...]


class Armed(Belligerent, Generic[B, F, D]):
    """A game system that adds to batches or forces names its own types of them."""

    batch_type: ClassVar[type[Batch]] = Batch
    force_type: ClassVar[type[AnyForce]] = Force
    builds_with: ClassVar[str]  # the stock that pays for projects

    home: str = ""
    designs: dict[str, D] = field(default_factory=dict)
    forces: dict[str, F] = field(default_factory=dict)  # in the order that they were formed
    consigned: list[Consignment[D]] = field(default_factory=list)  # this turn

    def batches(self) -> list[Batch]:
        return [batch for force in self.forces.values() for batch in force.batches.values()]

    def uses(self, design: str) -> bool:
        """Whether it has batches of a design, in service or under way."""
        planned = (project.plan.design for project in self.projects.values())
        return design in {*planned, *(batch.design for batch in self.batches())}

    def named_by(self, event: BatchEvent) -> list[B]:
        return [cast(B, self.forces[event.force].batches[id]) for id in event.ids]

    def units(self, batches: Iterable[Batch]) -> int:
        return sum(self.designs[batch.design].units - batch.lost for batch in batches)

    def bases(self) -> list[str]:
        """Where the power has holdings, apart from its home."""
        return []

    def places(self) -> list[str]:
        """Where the power has its home, a base or a force."""
        standing = (force.location for force in self.forces.values() if not force.between)
        return list(dict.fromkeys([self.home, *self.bases(), *standing]))

    def public_fields(self) -> dict[str, Any]:
        forces = {name: force.published() for name, force in self.forces.items()}
        return super().public_fields() | {"home": self.home, "designs": self.designs, "forces": forces}

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.designs, *self.forces, *self.places()]


AnyArmed = Armed[Batch, AnyForce, BatchDesign]
ArmedBoard = Board[Theatre, AnyArmed, Any]


def by_design(batches: Iterable[Batch]) -> dict[str, int]:
    return dict(Counter(batch.design for batch in batches))


def grouped(batches: Iterable[B]) -> dict[str, list[B]]:
    """The batches of each design."""
    groups: dict[str, list[B]] = {}
    for batch in batches:
        groups.setdefault(batch.design, []).append(batch)
    return groups


FORCE_FOLDS = Registry("event")
on = FORCE_FOLDS.on


@on
def books_closed(power: AnyArmed, event: BooksClosed) -> None:
    power.consigned = []


@on
def home_set(power: AnyArmed, event: forces.HomeSet) -> None:
    power.home = event.place


@on
def force_placed(power: AnyArmed, event: forces.ForcePlaced) -> None:
    force = power.forces.setdefault(event.force, power.force_type(event.force, event.location))
    force.location, force.route, force.between = event.location, (), False


@on
def force_renamed(power: AnyArmed, event: forces.ForceRenamed) -> None:
    power.forces[event.force].name = event.name
    power.forces = {force.name: force for force in power.forces.values()}
    _redirect(power, event.force, event.name)


@on
def force_disbanded(power: AnyArmed, event: forces.ForceDisbanded) -> None:
    del power.forces[event.force]
    _redirect(power, event.force, event.successor)


@on
def stance_set(power: AnyArmed, event: forces.StanceSet) -> None:
    power.forces[event.force].stance = event.stance


@on
def course_set(power: AnyArmed, event: forces.CourseSet) -> None:
    power.forces[event.force].route = event.route


@on
def force_moved(power: AnyArmed, event: forces.ForceMoved) -> None:
    force = power.forces[event.force]
    force.location, force.route, force.between = event.location, event.route, event.between


@on
def batches_added(power: AnyArmed, event: forces.BatchesAdded) -> None:
    for id, lost in zip(event.ids, event.lost or (0,) * len(event.ids), strict=True):
        power.forces[event.force].batches[id] = power.batch_type(id, event.design, event.built, lost)
    power.ids_used += 0 if event.built else len(event.ids)


@on
def batches_removed(power: AnyArmed, event: forces.BatchesRemoved) -> None:
    _take(power, event)


@on
def batches_sent(power: AnyArmed, event: forces.BatchesSent) -> None:
    lost = tuple(batch.lost for batch in _take(power, event))
    location = power.forces[event.force].location
    power.consigned.append(Consignment(event.to, location, event.design, power.designs[event.design], lost))


@on
def batches_transferred(power: AnyArmed, event: forces.BatchesTransferred) -> None:
    power.forces[event.to].batches |= {batch.id: batch for batch in _take(power, event)}


@on
def batches_refitted(power: AnyArmed, event: forces.BatchesRefitted) -> None:
    for batch in power.named_by(event):
        batch.design = event.design


@on
def units_counted(power: AnyArmed, event: forces.UnitsCounted) -> None:
    for batch in power.named_by(event):
        batch.lost = event.lost


def _take(power: AnyArmed, event: forces.BatchEvent) -> list[Batch]:
    return [power.forces[event.force].batches.pop(id) for id in event.ids]


def _redirect(power: AnyArmed, old: str, new: str | None) -> None:
    for project in power.projects.values():
        if project.into == old:
            project.into = new
