"""A power's designs, forces and batches."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import ClassVar, Generic, Self, TypeVar, cast

from msgspec import Struct, field

from turnwright.campaign.forces.events import BatchDesign, BatchEvent, Leg
from turnwright.campaign.projects.state import projects_of
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO
from turnwright.common.stances import Stance
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power, only

RESERVE = "Reserve"


class Batch(Struct, omit_defaults=True):
    public: ClassVar[tuple[str, ...]] = ("id", "design", "built", "lost", "damage")  # under open books

    id: str
    design: str
    built: Turn | None = None
    lost: int = 0
    damage: int = 0  # the percentage of one more unit that is gone

    @property
    def is_hurt(self) -> bool:
        return self.lost > 0 or self.damage > 0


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
    points: Decimal = ZERO  # saved toward entering the next place of its route
    trail: tuple[str, ...] = ()  # where it began this turn and each place that it entered, if it entered any
    last_trail: tuple[str, ...] = ()  # the same for the turn before

    def put_at(self, location: str) -> None:
        self.location, self.route, self.between, self.points = location, (), False, ZERO

    def of(self, design: str) -> list[B]:
        return [batch for batch in self.batches.values() if batch.design == design]

    def published(self) -> Self:
        batches = {id: only(batch, *batch.public) for id, batch in self.batches.items()}
        return only(self, *self.public, batches=batches)


AnyForce = Force[Batch]
F = TypeVar("F", bound=AnyForce, covariant=True)


class UnitTransfer(Struct, Generic[D]):
    to: str
    location: str
    name: str
    design: D
    lost: tuple[int, ...]
    damage: tuple[int, ...] = ()


class Military(PowerPart, Generic[B, F, D]):
    """A game subclasses it to name its own types of batch, force and design."""

    key = "military"

    batch_type: ClassVar[type[Batch]] = Batch
    force_type: ClassVar[type[AnyForce]] = Force
    builds_with: ClassVar[str]  # the stock that pays for projects
    singly: ClassVar[bool] = False  # a batch is always one item, so players are never told of batches

    home: str = ""
    designs: dict[str, D] = field(default_factory=dict)
    forces: dict[str, F] = field(default_factory=dict)  # in the order that they were formed
    held: dict[str, str] = field(default_factory=dict)  # each force that is in a battle, with its battle
    in_transit: list[UnitTransfer[D]] = field(default_factory=list)  # this turn

    def batches(self) -> list[Batch]:
        return [batch for force in self.forces.values() for batch in force.batches.values()]

    def named_by(self, event: BatchEvent) -> list[B]:
        return [cast(B, self.forces[event.force].batches[id]) for id in event.ids]

    def units(self, batches: Iterable[Batch]) -> int:
        return sum(self.designs[batch.design].units - batch.lost for batch in batches)

    def bases(self, power: Power) -> list[str]:
        """Where its power has holdings, apart from its home."""
        return []

    def likenesses(self) -> dict[str, object]:
        """For each design, what another power's must share with it to be the same."""
        return dict(self.designs)

    def published(self) -> Self:
        return only(
            self, "home", "designs", forces={name: each.published() for name, each in self.forces.items()}
        )

    def own_names(self, power: Power) -> list[str]:
        return [*self.designs, *self.forces, *places_of(power)]

    def rename(self, renaming: Renaming) -> None:
        """A place keeps its name, even one that is called after its power."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        for name, inherited in estate.designs.items():
            heir.designs.setdefault(inherited, self.designs[name])
        for name, inherited in estate.forces.items():
            force = heir.forces[inherited] = self.forces.pop(name)
            force.name = inherited
            for batch in force.batches.values():
                batch.id, batch.design = estate.id_for(batch.id), estate.designs[batch.design]
            force.batches = {batch.id: batch for batch in force.batches.values()}


AnyMilitary = Military[Batch, AnyForce, BatchDesign]


def military_of(power: Power) -> AnyMilitary:
    return Military.of(power)


def forces_of(power: Power) -> dict[str, AnyForce]:
    return military_of(power).forces


def places_of(power: Power) -> list[str]:
    """Where a power has its home, a base or a force."""
    military = military_of(power)
    standing = (force.location for force in military.forces.values() if not force.between)
    return list(dict.fromkeys([military.home, *military.bases(power), *standing]))


def uses_design(power: Power, design: str) -> bool:
    """Whether it has batches of a design, in service or under way."""
    planned = (project.plan.design for project in projects_of(power).values())
    return design in {*planned, *(batch.design for batch in military_of(power).batches())}


def by_design(batches: Iterable[Batch]) -> dict[str, int]:
    return dict(Counter(batch.design for batch in batches))


def grouped(batches: Iterable[B]) -> dict[str, list[B]]:
    """The batches of each design."""
    groups: dict[str, list[B]] = {}
    for batch in batches:
        groups.setdefault(batch.design, []).append(batch)
    return groups
