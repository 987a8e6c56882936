"""The state of an After Ether game."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from turnwright.battles.events import Stance
from turnwright.common.calendar import Turn
from turnwright.processors.table import Table
from turnwright.projections.board import Board
from turnwright.projections.war import Belligerent, Theatre
from turnwright.systems.after_ether.events import Design, Enchantment, Leg, Npc, Purchase
from turnwright.systems.after_ether.rulebook import IDLE, Rules

RESERVE = "Reserve"


class Galaxy(Theatre):
    npcs: dict[str, Npc] = field(default_factory=dict)
    starways: dict[str, dict[str, Decimal]] = field(default_factory=dict)  # from each end to the other

    def public_names(self) -> list[str]:
        return [*self.roster, *self.npcs, *self.starways]


class Batch(Struct, omit_defaults=True):
    id: str
    design: str
    built: Turn | None = None
    lost: int = 0
    enchantments: tuple[Enchantment, ...] = ()


class Force(Struct):
    name: str
    location: str
    tempo: str = IDLE
    rate: int = 0
    batches: dict[str, Batch] = field(default_factory=dict)
    route: tuple[Leg, ...] = ()
    between: bool = False  # it has left its location, and is on the first leg of its route
    stance: Stance = "attack"

    def of(self, design: str) -> list[Batch]:
        return [batch for batch in self.batches.values() if batch.design == design]


class Consignment(Struct):
    to: str
    location: str
    name: str
    design: Design
    lost: tuple[int, ...]


class Expansion(Struct):
    purchases: list[Purchase] = field(default_factory=list)
    paid: int = 0

    @property
    def points(self) -> int:
        return sum(purchase.points for purchase in self.purchases)

    @property
    def flat(self) -> bool:
        return any(purchase.flat for purchase in self.purchases)


class Nation(Belligerent):
    home: str = ""
    traits: list[str] = field(default_factory=list)
    casters: dict[str, int] = field(default_factory=dict)
    designs: dict[str, Design] = field(default_factory=dict)
    forces: dict[str, Force] = field(default_factory=dict)  # in the order that they were formed

    year: int | None = None  # the one that it has begun and not ended
    year_start: dict[str, Decimal] = field(default_factory=dict)
    token_used: bool = False
    expansion: dict[str, Expansion] = field(default_factory=dict)
    meta_actions: dict[str, str] = field(default_factory=dict)  # this year's targets, by action

    cast: dict[str, int] = field(default_factory=dict)  # this quarter's enchantments, by caster
    consigned: list[Consignment] = field(default_factory=list)

    def batches(self) -> list[Batch]:
        return [batch for force in self.forces.values() for batch in force.batches.values()]

    def units(self, batches: Iterable[Batch]) -> int:
        return sum(self.designs[batch.design].units - batch.lost for batch in batches)

    def places(self) -> list[str]:
        """Where the nation has its home, a base or a force."""
        forces = (force.location for force in self.forces.values() if not force.between)
        return list(dict.fromkeys([self.home, *self.group("bases"), *forces]))

    def published(self) -> Self:
        forces = {name: replace(force, route=(), stance="attack") for name, force in self.forces.items()}
        return replace(super().published(), forces=forces, meta_actions={})

    def own_names(self) -> list[str]:
        return [*super().own_names(), *self.designs, *self.forces, *self.casters, *self.places()]


def by_design(batches: Iterable[Batch]) -> dict[str, int]:
    return dict(Counter(batch.design for batch in batches))


def grouped(batches: Iterable[Batch]) -> dict[str, list[Batch]]:
    """The batches of each design."""
    groups: dict[str, list[Batch]] = {}
    for batch in batches:
        groups.setdefault(batch.design, []).append(batch)
    return groups


EtherBoard = Board[Galaxy, Nation, Rules]
EtherTable = Table[Galaxy, Nation, Rules]
