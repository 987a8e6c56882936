"""The state of a Lords of Ether game."""

from decimal import Decimal
from typing import Any, cast

from msgspec import field

from turnwright.campaign.forces import state as forces
from turnwright.campaign.forces.state import Batch
from turnwright.campaign.map.state import MapWorld
from turnwright.common.calendar import Turn
from turnwright.processors.context import GameContext
from turnwright.projections.state import Power, only
from turnwright.projections.view import GameView
from turnwright.systems.lords_of_ether.events import Area, Design, Fusion, Held, Repute, Works
from turnwright.systems.lords_of_ether.rulebook import LEVEL, PEOPLES, PRODUCTION, Kind, Rules


class Galaxy(MapWorld):
    began: Turn = ""
    reputes: dict[str, Repute] = field(default_factory=dict)


class Force(forces.Force[Batch]):
    public = (*forces.Force.public, "garrison")

    garrison: bool = False


class Military(forces.Military[Batch, Force, Design]):
    force_type, builds_with = Force, "pp"

    def bases(self, power: Power) -> list[str]:
        return list(cast(Realm, power).areas)


class Realm(Power):
    """A nation or a transtellar."""

    military: Military = field(default_factory=Military)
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

    def public_fields(self) -> dict[str, Any]:
        """Open books show neither a shadow area, nor what is at one, nor where nomads mean to go."""
        hidden = {name for name, area in self.areas.items() if area.shadow}
        areas = {
            name: only(area, "name", "risk", "since", "holds", "host", "overstayed")
            for name, area in self.areas.items()
            if name not in hidden
        }
        military = self.military.published()
        military.home = military.home if military.home in areas else next(iter(areas), "")
        military.forces = {
            name: each for name, each in military.forces.items() if each.location not in hidden
        }
        return super().public_fields() | {
            "military": military,
            "kind": self.kind,
            "features": self.features,
            "fusions": self.fusions,
            "martial_law": self.martial_law,
            "areas": areas,
            "works": {id: each for id, each in self.works.items() if each.place in (None, *areas)},
        }


LordsView = GameView[Galaxy, Realm, Rules]
LordsContext = GameContext[Galaxy, Realm, Rules]
