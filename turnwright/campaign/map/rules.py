"""What any campaign's rulebook says of its map. Each title and description is what a form shows."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from turnwright.campaign.map.packing import NO_MAP, Chart
from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.structs import field_key
from turnwright.maps.draft import FEWEST_FOR_A_START, FEWEST_PLACES
from turnwright.projections.rulebook import Fault, Rulebook, Settings
from turnwright.projections.view import AnyView

Points = Annotated[int, Meta(ge=1, le=1000)]
Steps = Annotated[int, Meta(ge=0, le=limits.PLACES)]
Turns = Annotated[int, Meta(ge=0, le=limits.TURNS)]


class Terrain(Settings):
    move: Annotated[Points, Meta(title="Points to enter")] = 1
    siege: Annotated[Turns, Meta(title="Turns that it adds to a siege")] = 0
    sea: Annotated[bool, Meta(title="It is sea", description="For the places that are listed here.")] = False


class Land(Settings):
    """The settings that mean the same in every campaign."""

    reach: Annotated[Points, Meta(title="Borders that a claim may reach across")] = 1
    ties: Annotated[
        Literal["refund", "dice", "smallest", "gm"],
        Meta(
            title="Tied claims",
            description="No one wins, dice decide, the nation with the least land wins, or you decide.",
        ),
    ] = "refund"
    conquest: Annotated[bool, Meta(title="An unopposed enemy force takes a place")] = True
    siege: Annotated[Turns, Meta(title="Turns of siege", description="With 0, it falls on arrival.")] = 1
    fog: Annotated[bool, Meta(title="Forces are seen only from nearby")] = True
    sight: Annotated[Steps, Meta(title="Borders that a power sees across")] = 1
    shared_sight: Annotated[Literal["by order", "always", "never"], Meta(title="Allies share sight")] = (
        "by order"
    )
    closed_borders: Annotated[
        bool,
        Meta(title="Borders are closed", description="To all but allies, enemies and those with passage."),
    ] = False


class FixedLand(Land):
    """For a game whose rulebook has no formulas. Prices and yields are by stock, for each place."""

    claims: Steps = 1
    claim: dict[str, Decimal] = field(default_factory=dict)
    yields: dict[str, Decimal] = field(default_factory=dict)
    speed: Points = 1  # of every force, wherever there are no starways

    def faults(self, stocks: Mapping[str, object]) -> Iterator[Fault]:
        for key, amounts in (("claim", self.claim), ("yields", self.yields)):
            for stock, amount in amounts.items():
                if stock not in stocks:
                    yield ("land", key), f"there is no stock '{stock}'{names.suggestion(stock, stocks)}"
                elif not amount.is_finite() or not 0 <= amount <= limits.AMOUNT:
                    yield ("land", key, stock), f"it must be from 0 to {limits.AMOUNT:,}"


class GeneratedMap(Settings):
    """A map that is made as the game begins."""

    seed: Annotated[
        str,
        Meta(max_length=limits.NAME_LENGTH, title="Seed", description="Each phrase gives another world."),
    ]
    places: Annotated[int, Meta(ge=FEWEST_PLACES, le=limits.GENERATED_PLACES, title="Places")] = 60
    starts: Annotated[
        int,
        Meta(ge=1, le=limits.GENERATED_STARTS, title="Starts", description="One for each nation to come."),
    ] = 6

    def faults(self) -> Iterator[Fault]:
        if self.places < (fewest := FEWEST_FOR_A_START * self.starts):
            yield ("map", "places"), f"a map with {self.starts:,} starts needs at least {fewest:,} places"


_OPEN_GROUND = Terrain()


class MapRules(Frozen):
    land: Land
    terrains: Mapping[str, Terrain]

    def terrain(self, name: str) -> Terrain:
        wanted = field_key(name)
        return next((each for key, each in self.terrains.items() if field_key(key) == wanted), _OPEN_GROUND)


class MapRulebook(Rulebook):
    """The rulebook of a campaign that can be played on a map."""

    @property
    def map_rules(self) -> MapRules:
        raise NotImplementedError

    @property
    def written_chart(self) -> Chart:
        """The map that the rulebook writes out, which stands until the GM adopts or edits one."""
        return NO_MAP

    @property
    def generated_map(self) -> GeneratedMap | None:
        return None


def map_rules_of(view: AnyView) -> MapRules:
    rules = view.rules
    return rules.map_rules if isinstance(rules, MapRulebook) else MapRules(Land(), {})
