"""The shape of `rulebook.toml`, which says what each setting means."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from turnwright.campaign.custom_orders.faults import order_doubts, order_faults
from turnwright.campaign.custom_orders.rules import OrdersRulebook, OrderTable
from turnwright.campaign.map.rules import FixedLand, MapRules, Terrain
from turnwright.campaign.war.rules import Bonus, MusterRules
from turnwright.common import limits, names
from turnwright.common.calendar import MONTHS
from turnwright.common.numbers import ZERO
from turnwright.common.quantities import Factor, Positive, Quantity, Rate, Whole
from turnwright.projections.rulebook import Fault, Settings
from turnwright.systems import system_named

Kind = Literal["nation", "transtellar"]
Production = Literal["industry", "wealth", "research", "ether"]
People = Literal["population", "subjects", "members", "indentured"]
Arm = Literal["forces", "security", "mages", "wmd"]
Category = Literal[
    "biology", "chemistry", "engineering", "physics", "psychology",
    "creation", "destruction", "transmogrification", "mental", "movement",
]  # fmt: skip
Work = Literal[Production, "housing", "subject_housing", "members", "indentured", "associates"]
Scaled = Literal["population", "unit_size", "growth", "civil_order", "bonus", "production", "infantry_time"]
Effect = Literal[
    "associates", "colonizes", "diplomatic", "expands_ether", "great_creatures", "grows", "homebound",
    "inept", "keeps_units", "mercenaries", "no_automation", "no_enchanting", "no_fusions", "no_spells",
    "no_wmd", "nomadic", "pillages", "refuses_units", "scrounges", "shadow", "special_relationship",
    "undiplomatic",
]  # fmt: skip
Share = Annotated[Decimal, Meta(extra={"ge": 0, "le": 1})]
Multiplier = Annotated[Decimal, Meta(extra={"ge": 0, "le": 1000})]
Months = Annotated[int, Meta(ge=1, le=limits.TURNS)]

KINDS: tuple[Kind, ...] = get_args(Kind)
PRODUCTION: tuple[Production, ...] = get_args(Production)
CATEGORIES: tuple[Category, ...] = get_args(Category)
TECHNOLOGY, MAGIC = CATEGORIES[:5], CATEGORIES[5:]
PEOPLES: dict[Kind, tuple[People, People]] = {  # the willing, and the unwilling
    "nation": ("population", "subjects"),
    "transtellar": ("members", "indentured"),
}
MEMBERS = ("members", "indentured", "associates")
CATALOGUES = ("traits", "specializations", "advantages", "disadvantages")
LEVEL = 100  # advancement points
SAFE = "safe"


class Refund(Settings):
    """A prohibition's worth: a share of the starting points spent on some categories."""

    share: Share
    of: tuple[Category, ...]
    dearest_from: Whole | None = None  # only the dearest counts, of those with this many points
    times_magic_from: Whole | None = None  # once for each magical category with this many points
    barred_by: tuple[Positive, Whole] | None = None  # so many unfused technologies above so many points


class Gift(Settings):
    """Free technology, for a power with enough magic."""

    technology: Whole
    magic: Whole
    categories: Whole


class Feature(Settings, kw_only=True):
    """An advantage, a disadvantage, a trait or a specialization."""

    text: str
    ruling: bool = False
    only: Kind | None = None
    price: Quantity = ZERO
    price_with: dict[str, Quantity] = field(default_factory=dict)
    refund: Refund | None = None
    needs: str | None = None  # the trait that a transtellar must have
    excludes: tuple[str, ...] = ()
    group: str | None = None  # a power may have one feature of a group
    choice: Literal["category", "members", "powers", "words"] | None = None  # what goes in its brackets
    public: bool = False

    effects: tuple[Effect, ...] = ()
    factors: dict[Scaled, Multiplier] = field(default_factory=dict)
    dearer: dict[Work, Factor] = field(default_factory=dict)
    dearer_at_home: dict[Work, Factor] = field(default_factory=dict)
    dearer_abroad: Factor | None = None
    starting_prices: dict[Production, Quantity] = field(default_factory=dict)
    starting_limits: dict[Literal[Production, "people"], Whole] = field(default_factory=dict)  # for nations
    ceilings: dict[Literal["technology", "magic"], Whole] = field(default_factory=dict)
    gift: Gift | None = None
    fusion_points: Whole = 0
    bonus_as: Literal["industry", "ether"] | None = None
    decline: Share = ZERO
    draft_share: Share | None = None
    geode_every: Positive | None = None
    creatures: Whole = 0
    smallest_creature_batch: Positive = 1
    elite: dict[Arm, Whole] = field(default_factory=dict)
    incompetent: Arm | None = None

    @property
    def is_judged(self) -> bool:
        """Whether it changes no figure, and is left wholly to the GM."""
        figures = self.__struct_fields__[self.__struct_fields__.index("effects") :]
        return not any(getattr(self, name) for name in figures if name != "smallest_creature_batch")


class Start(Settings):
    points: Quantity
    per_year_late: Quantity
    pp_per_point: Positive
    super_weapons: Whole
    treasury: Quantity
    reserve: Quantity
    initial_done: Annotated[Decimal, Meta(extra={"ge": 0, "lt": 1})]
    traits: Whole


class Advancement(Settings):
    start: Whole
    most: Positive
    per_starting_point: Positive
    per_rp: Positive
    per_rp_inept: Positive
    fusion_gap: Whole


class KindRules(Settings):
    prices: dict[Literal[Production, People, "associates", "area"], Quantity]
    further_fusions: Share
    unit_size: Positive
    draft_share: Share
    bonus_as: Literal["industry", "wealth", "ether"]
    construction_rate: Whole


class BonusRules(Settings):
    units_per_point: Positive
    least_technology: Whole
    most_empty_categories: Whole


class Growth(Settings):
    rural: Rate
    rural_share: Quantity
    industrial: Rate
    heavy: Rate
    decimals: Annotated[int, Meta(ge=0, le=limits.DECIMALS)]


class TestTubes(Settings):
    biology: Whole
    price: Whole
    months: Months


class CivilOrder(Settings):
    price: Quantity
    men: Positive
    security: Factor
    propaganda: Factor


class Ether(Settings):
    geode_every: Positive


class Areas(Settings):
    most_at_start: Positive
    price: Whole
    shadow_share: Share
    associate_share: Share


class Risk(Settings):
    text: str
    holds: Factor
    construction: Factor


class Construction(Settings):
    prices: dict[Work, Quantity]
    months: Months
    beyond_rate: Factor
    associates: Factor
    plenty: dict[Work, Positive] = field(default_factory=dict)


class Nomads(Settings):
    notice: Months
    overstay_yield: Share
    pillage_yield: Whole


class Diplomacy(Settings):
    surcharge: Annotated[int, Meta(ge=1, le=1000)]


class Building(Settings):
    months_per_pp: Quantity
    longest: Months
    least_months_per_pp: Quantity
    usual_type: str
    clones: dict[Category, Whole]
    sound_clones: dict[Category, Whole] = field(default_factory=dict)
    least_draft: Positive | None = None  # if none, a design's draft is whatever it states

    def least_for(self, units: int) -> int:
        """The fewest people that a batch of this size drafts, if it drafts any."""
        return max(units, self.least_draft) if self.least_draft else 0


class UnitType(Settings):
    arm: Arm
    units: Positive
    draft: Whole | None = None  # if none, its units are people, and are their own draft
    infantry: bool = False
    fixed: bool = False


class Land(FixedLand):
    ships: tuple[str, ...] = ("Escorts", "Warship", "Freighter")  # unit types that carry a force over the sea
    fliers: tuple[str, ...] = ("Aircraft",)  # those that cross it alone


class Mercenaries(Settings):
    dice: Annotated[int, Meta(ge=1, le=limits.DICE)]
    sides: Annotated[int, Meta(ge=1, le=limits.SIDES)]


class Role(Settings):
    """How a unit type fights. With no targets it is unarmed."""

    targets: dict[Literal["ground", "air", "ship"], Whole]
    speed: Positive | None = None
    range: Positive | None = None
    ordnance: Positive | None = None


class Battles(MusterRules):
    price: Positive
    incompetent: Bonus
    flawed_clones: Bonus = Bonus()
    per_level: Whole = 0
    roles: dict[str, Role] = field(default_factory=dict)  # by unit type


class Rules(OrdersRulebook, kw_only=True):
    calendar = MONTHS
    stocks = {  # noqa: RUF012
        "wealth": ("wu", "wealth units"),
        "ether": ("eu", "ether units"),
        "geodes": (),
        "research": ("rp", "research points"),
        "pp": ("production points",),
        "iuu": ("upkeep", "upkeep units"),
    }
    derived = (
        *("monthly.industry", "monthly.wealth", "monthly.ether", "yearly_research"),
        *("draft_pool", "drafted", "growth_rate", "civil_order_due"),
    )

    revision: Whole = 0
    start: Start
    advancement: Advancement
    nation: KindRules
    transtellar: KindRules
    bonus: BonusRules
    growth: Growth
    test_tubes: TestTubes
    civil_order: CivilOrder
    ether: Ether
    areas: Areas
    risks: dict[str, Risk]
    construction: Construction
    nomads: Nomads
    diplomacy: Diplomacy
    building: Building
    units: dict[str, UnitType]
    mercenaries: Mercenaries
    battle: Battles
    traits: dict[str, Feature]
    specializations: dict[str, Feature]
    advantages: dict[str, Feature]
    disadvantages: dict[str, Feature]
    land: Land = Land()
    terrain: dict[str, Terrain] = field(default_factory=dict)
    orders: OrderTable = field(default_factory=dict)

    @property
    def custom_orders(self) -> OrderTable:
        return self.orders

    @property
    def rated(self) -> tuple[str, ...]:
        return ("industry", "wealth", "research", "ether")

    def doubts(self) -> Iterator[Fault]:
        return order_doubts(self, lambda: system_named(self.system).engine.orders.handlers)

    @property
    def battles_decided_by(self) -> Literal["gm", "doctrine"]:
        return self.battle.decided_by

    @property
    def map_rules(self) -> MapRules:
        return MapRules(self.land, self.terrain)

    def of(self, kind: Kind) -> KindRules:
        return self.nation if kind == "nation" else self.transtellar

    def catalogue(self, name: str) -> dict[str, Feature]:
        features: dict[str, Feature] = getattr(self, name)
        return features

    @property
    def features(self) -> dict[str, Feature]:
        return self.traits | self.specializations | self.advantages | self.disadvantages

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.land.faults(self.stocks)
        yield from order_faults(self)
        seen: set[str] = set()
        for catalogue in CATALOGUES:
            for name, feature in self.catalogue(catalogue).items():
                if names.key(name) in seen:
                    yield (catalogue, name), "another advantage, disadvantage or trait has this name"
                seen.add(names.key(name))
                for other in filter(None, [feature.needs, *feature.excludes, *feature.price_with]):
                    if other not in self.features:
                        yield (
                            (catalogue, name),
                            f"there is no '{other}'{names.suggestion(other, self.features)}",
                        )
        wanted = [
            (("risks",), [SAFE], self.risks.keys()),
            (("disadvantages",), ["Ineptitude"], self.disadvantages.keys()),
            (("units",), [self.building.usual_type], self.units.keys()),
            (("construction", "prices"), get_args(Work), self.construction.prices.keys()),
            (("nation", "prices"), (*PRODUCTION, *PEOPLES["nation"]), self.nation.prices.keys()),
            (("transtellar", "prices"), (*PRODUCTION, *MEMBERS, "area"), self.transtellar.prices.keys()),
        ]
        for path, keys, given in wanted:
            yield from ((path, f"'{key}' is missing") for key in keys if key not in given)
