"""The state of a Lords of Ether game."""

from decimal import Decimal
from typing import Any, Self, cast

from msgspec import field
from msgspec.structs import replace

from turnwright.campaign.forces import state as forces
from turnwright.campaign.forces.state import Batch
from turnwright.campaign.map.state import MapWorld
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, total
from turnwright.events.succession import Renaming
from turnwright.processors.context import GameContext
from turnwright.projections.estate import Estate
from turnwright.projections.state import Power, only
from turnwright.projections.view import GameView
from turnwright.systems.lords_of_ether.events import Area, Design, Fusion, Held, Repute, Works
from turnwright.systems.lords_of_ether.rulebook import LEVEL, PEOPLES, PRODUCTION, SAFE, Kind, Rules


class Galaxy(MapWorld):
    began: Turn = ""
    reputes: dict[str, Repute] = field(default_factory=dict)

    def rename(self, renaming: Renaming) -> None:
        super().rename(renaming)
        self.reputes = renaming.keys(self.reputes)


class Force(forces.Force[Batch]):
    public = (*forces.Force.public, "garrison")

    garrison: bool = False


class Military(forces.Military[Batch, Force, Design]):
    force_type, builds_with = Force, "pp"

    def bases(self, power: Power) -> list[str]:
        return list(cast(Realm, power).areas)


class Realm(Power):
    """A nation or a transtellar."""

    sparse = ("associates.",)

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

    def rename(self, renaming: Renaming) -> None:
        def host(name: str | None) -> str | None:
            return renaming.new if name and names.same(name, [renaming.old]) else name

        super().rename(renaming)
        associates = Renaming(f"associates.{renaming.old}", f"associates.{renaming.new}")
        if associates.old in self.figures:
            self.figures[associates.new] = self[associates.new] + self.figures.pop(associates.old)
        self.guests = renaming.keys(self.guests)
        self.works = {id: replace(works, gives=associates(works.gives)) for id, works in self.works.items()}
        self.areas = {
            name: replace(area, host=host(area.host), next_host=host(area.next_host))
            for name, area in self.areas.items()
        }

    def obstacle_to_merging(self, heir: Self) -> str:
        return "" if heir.kind == self.kind else f"a {self.kind} cannot become part of a {heir.kind}"

    def portion(self, path: str, estate: Estate) -> Decimal | None:
        """People and production go with their areas, and the share is of the rest. Housing follows people."""
        if path.startswith(("advancement.", "tracks.")):
            return None
        people = path.removeprefix("housed_")
        if people != path and self[people] and not estate.is_whole:
            return self[path] * self._held(people, estate) // self[people]
        return self._held(path, estate) if path in self.holdings.values() else estate.part_of(self[path])

    def _held(self, path: str, estate: Estate) -> Decimal:
        what = path.removeprefix("ratings.")
        in_areas = total(area.holds.get(what, ZERO) for name, area in self.areas.items() if estate.has(name))
        return in_areas + estate.part_of(self[path] - in_areas)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """What no area that passes holds is put in the heir's first, when the areas are next balanced."""
        super().bequeath(heir, estate)
        if not estate.is_whole:
            heir.kind, heir.features, heir.fusions = self.kind, list(self.features), dict(self.fusions)
            heir.rates_used, heir.declined, heir.mercenary_year = (
                dict(self.rates_used),
                self.declined,
                self.mercenary_year,
            )
        for name in list(filter(estate.has, self.areas)):
            area = self.areas.pop(name)
            own = heir.areas.get(name) or replace(area, holds={})
            holds = {what: own.holds.get(what, ZERO) + area.holds.get(what, ZERO) for what in self.holdings}
            heir.areas[name] = replace(own, holds=holds)
        if not estate.is_whole and (home := heir.military.home) not in heir.areas:
            heir.areas = {home: Area(home, SAFE, estate.turn), **heir.areas}
        for id in [id for id, works in self.works.items() if estate.has(works.place)]:
            heir.works[estate.id_for(id)] = replace(self.works.pop(id), id=estate.id_for(id))


LordsView = GameView[Galaxy, Realm, Rules]
LordsContext = GameContext[Galaxy, Realm, Rules]
