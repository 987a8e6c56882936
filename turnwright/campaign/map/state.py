"""The map, who holds each place on it, and what each power has under way there."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Self

from msgspec import field

from turnwright.campaign.map.events import Claimed
from turnwright.campaign.map.packing import NO_MAP, Chart, pack, unpack
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.parts import PowerPart, WorldPart
from turnwright.projections.state import World


class Geography(WorldPart, dict=True):
    key = "geography"

    packed: str = ""

    @cached_property
    def chart(self) -> Chart:
        return unpack(self.packed) if self.packed else NO_MAP

    def redraw(self, chart: Chart) -> None:
        self.packed = pack(chart)
        self.__dict__.pop("chart", None)

    def rename(self, renaming: Renaming) -> None:
        """It names no power."""


class Territory(WorldPart, dict=True):
    """A holder need not have joined the game: an imported map may name states that no one plays."""

    key = "territory"

    owners: dict[str, str] = field(default_factory=dict)  # by place. Only `assign` changes it.
    capitals: dict[str, str] = field(default_factory=dict)  # by holder, as the map named them
    colours: dict[str, str] = field(default_factory=dict)  # by holder
    starts: tuple[str, ...] = ()  # a generated map's fair places to begin in
    # The former owner of each place that changed hands: in the last turn, and since it ended.
    changed: dict[str, str | None] = field(default_factory=dict)
    changing: dict[str, str | None] = field(default_factory=dict)
    has_begun: bool = False  # land that is handed out before the first turn is not marked as a change

    @cached_property
    def holdings(self) -> dict[str, dict[str, None]]:
        """Each holder's places, in the order that it gained them."""
        found: dict[str, dict[str, None]] = {}
        for place, owner in self.owners.items():
            found.setdefault(owner, {})[place] = None
        return found

    def assign(self, place: str, owner: str | None) -> None:
        holdings = self.holdings
        if former := self.owners.pop(place, None):
            del holdings[former][place]
        if owner:
            self.owners[place] = owner
            holdings.setdefault(owner, {})[place] = None

    def assign_all(self, owners: Mapping[str, str]) -> None:
        self.owners = dict(owners)
        self.__dict__.pop("holdings", None)

    def rename(self, renaming: Renaming) -> None:
        self.assign_all({place: renaming(owner) for place, owner in self.owners.items()})
        self.capitals, self.colours = renaming.keys(self.capitals), renaming.keys(self.colours)
        self.changed, self.changing = (
            {place: former and renaming(former) for place, former in changes.items()}
            for changes in (self.changed, self.changing)
        )


class Frontier(PowerPart):
    key = "frontier"

    claims: dict[str, Claimed] = field(default_factory=dict)  # this turn's, by place
    ceding: dict[str, str] = field(default_factory=dict)  # this turn, with each place's recipient
    besieged: dict[str, int] = field(default_factory=dict)  # its places, with the turns that they have stood
    shares_sight: list[str] = field(default_factory=list)  # the allies that see what it sees

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        self.shares_sight = list(map(renaming, self.shares_sight))

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """A siege goes on under the place's new holder."""
        for place in list(filter(estate.has, self.besieged)):
            heir.besieged[place] = self.besieged.pop(place)


class MapWorld(World):
    def public_names(self) -> list[str]:
        geography = Geography.of(self)
        return [
            *super().public_names(),
            *(geography.chart.punctuated if geography.packed else owners_of(self)),
        ]

    def unplayed_names(self) -> list[str]:
        return [
            name for name, held in Territory.of(self).holdings.items() if held and name not in self.roster
        ]


def owners_of(world: World) -> Mapping[str, str]:
    """By place."""
    return Territory.of(world).owners


def holdings_of(world: World, power: str) -> Collection[str]:
    return Territory.of(world).holdings.get(power, {}).keys()
