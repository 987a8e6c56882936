"""The state of a Lords of Ether game."""

from decimal import Decimal
from typing import Any

from msgspec import field

from turnwright.common.calendar import Turn
from turnwright.processors.table import Table
from turnwright.projections import forces
from turnwright.projections.board import Board
from turnwright.projections.forces import Batch
from turnwright.projections.state import only
from turnwright.projections.war import Theatre
from turnwright.systems.lords_of_ether.events import Area, Design, Fusion, Held, Repute, Works
from turnwright.systems.lords_of_ether.rulebook import LEVEL, PEOPLES, PRODUCTION, Kind, Rules


class Galaxy(Theatre):
    began: Turn = ""
    reputes: dict[str, Repute] = field(default_factory=dict)


class Force(forces.Force[Batch]):
    public = (*forces.Force.public, "garrison")

    garrison: bool = False


class Realm(forces.Armed[Batch, Force, Design]):
    """A nation or a transtellar."""

    force_type, builds_with = Force, "pp"

    kind: Kind = "nation"
    features: list[Held] = field(default_factory=list)
    fusions: dict[str, Fusion] = field(default_factory=dict)  # by pair
    areas: dict[str, Area] = field(default_factory=dict)  # the first is its home
    works: dict[str, Works] = field(default_factory=dict)
    guests: dict[str, tuple[str, ...]] = field(default_factory=dict)  # others' areas in its territory
    martial_law: bool = False
    mercenary_year: int | None = None  # the last that was rolled for

    rates_used: dict[str, int] = field(default_factory=dict)  # this year
    declined: bool = False  # this year's civil order
    pillaged: dict[str, int] = field(default_factory=dict)  # this month, by area

    @property
    def willing(self) -> str:
        return PEOPLES[self.kind][0]

    @property
    def unwilling(self) -> str:
        return PEOPLES[self.kind][1]

    @property
    def holdings(self) -> dict[str, str]:
        """What its areas share among them, each with the figure that is its total."""
        return {people: people for people in PEOPLES[self.kind]} | {n: f"ratings.{n}" for n in PRODUCTION}

    def housed(self, people: str) -> Decimal:
        return min(self[people], self[f"housed_{people}"])

    def level(self, *categories: str) -> int:
        """The whole levels of the best of some categories."""
        return int(max(self[f"advancement.{category}"] for category in categories)) // LEVEL

    def bases(self) -> list[str]:
        return list(self.areas)

    def public_fields(self) -> dict[str, Any]:
        """Open books show neither a shadow area, nor what is at one, nor where nomads mean to go."""
        hidden = {name for name, area in self.areas.items() if area.shadow}
        areas = {
            name: only(area, "name", "risk", "since", "holds", "host", "overstayed")
            for name, area in self.areas.items()
            if name not in hidden
        }
        shared = super().public_fields()
        return shared | {
            "kind": self.kind,
            "features": self.features,
            "fusions": self.fusions,
            "martial_law": self.martial_law,
            "areas": areas,
            "home": self.home if self.home in areas else next(iter(areas), ""),
            "works": {id: each for id, each in self.works.items() if each.place in (None, *areas)},
            "forces": {name: each for name, each in shared["forces"].items() if each.location not in hidden},
        }


LordsBoard = Board[Galaxy, Realm, Rules]
LordsTable = Table[Galaxy, Realm, Rules]
