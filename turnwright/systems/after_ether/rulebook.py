"""The shape of `rulebook.toml`, which says what each setting means."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from turnwright.campaign.custom_orders.faults import order_doubts, order_faults
from turnwright.campaign.custom_orders.rules import OrdersRulebook, OrderTable
from turnwright.campaign.map.rules import FixedLand, MapRules, Terrain
from turnwright.campaign.war.rules import Bonus, MobRow, MusterRules
from turnwright.common import names
from turnwright.common.calendar import Calendar
from turnwright.common.numbers import Number
from turnwright.common.problems import Refusal
from turnwright.common.quantities import Factor, Positive, Quantity, Rate, Signed, Whole
from turnwright.projections.rulebook import Fault, Settings
from turnwright.systems import system_named

AREAS = ("trade", "industry", "ether", "logistics")
IDLE = "idle"
MARKS = {"fabricators": "industry", "nodes": "ether"}

Kind = Literal[
    "ground", "air", "ship", "fortification",
    "infantry", "mecha", "airlift", "heavy-lift", "carrier", "no-aa", "cargo", "carrying",
]  # fmt: skip
Tag = Literal[
    "Expensive", "Non-Mechanized", "Very Low Upkeep", "No Upkeep", "Fortification",
    "Unarmed", "System Ship", "Zeppelin", "Civilian", "Limited Aptitudes",
]  # fmt: skip
Feature = Literal[Kind, Tag]


class Income(Settings):
    share: Factor
    save_ip: bool = False


class FlatPurchase(Settings):
    points: Positive
    credits: Whole
    ip: Whole = 0


class AreaPrices(Settings):
    credits: Quantity
    per_logistics_rating: Quantity
    ip: Quantity
    flat: FlatPurchase


class ExpansionRules(Settings):
    pricing: Literal["total", "marginal"]
    exact_threshold: Literal["lower", "higher"]
    thresholds: Annotated[tuple[Factor, ...], Meta(min_length=1)]
    token_thresholds: tuple[Factor, ...]
    multipliers: tuple[Factor, ...]
    trade: AreaPrices
    industry: AreaPrices
    ether: AreaPrices
    logistics: AreaPrices
    base: FlatPurchase
    flaws_raise_ip: bool

    def prices(self, area: str) -> AreaPrices:
        prices: AreaPrices = getattr(self, area)
        return prices


class Growing(Settings):
    growth: Rate


class Growth(Settings):
    token_factor: Factor
    decimals: Annotated[int, Meta(ge=0, le=6)]


class Influence(Settings):
    yearly: Whole
    carried: Whole
    price: dict[str, Positive]


class MetaActions(Settings):
    size: dict[str, Whole]
    ally: dict[str, Signed]
    wayward_ip: Positive
    year_long: Signed
    repeat: Signed
    minor: Signed
    significant: Signed
    least: Whole


class DesignRules(Settings):
    base_cost: Whole
    per_upgrade: Whole
    per_aptitude: Whole
    expensive: Positive
    upgrades: Whole
    least_cost: Positive
    negative_aptitudes_count: bool


class Production(Settings):
    per_level: tuple[Whole, Whole, Whole]
    tiers: tuple[Whole, Whole]


class Building(Settings):
    ip_per_quarter: Positive
    multiplier_step: Positive
    elite: Signed
    after_production: bool
    least_quarters: Positive


class Refits(Settings):
    vehicle: Whole
    infantry: Whole
    quarters: Positive
    multiplied: bool


class Upkeep(Settings):
    base: Whole
    per_upgrade: Whole
    per_downgrade: Whole
    per_aptitude: Whole
    non_mechanized: Quantity
    very_low: Quantity
    very_low_saves_ether: bool
    new_batches_burn: bool
    ether_per: Positive


class Tempo(Settings):
    least: Annotated[int, Meta(ge=0, le=1000)]
    most: Annotated[int, Meta(ge=0, le=1000)]
    usual: Whole


class Enchanting(Settings):
    slots: Whole
    per_week: Whole
    highest: Positive
    pool_level: Whole
    pool_slots: Whole
    lost_to_upgrade: Whole
    ether_per_level: Whole
    year_factor: Positive


class Speed(Settings):
    base: Factor
    weeks: Positive
    zeppelin: Factor
    civilian: Factor
    towing: Factor


class Lift(Settings):
    cargo_change: Quantity
    electronic_downgrade: Quantity
    hangar_downgrade: Quantity
    carrier_downgrade: Quantity
    compact: Annotated[Decimal, Meta(extra={"gt": 0, "le": 1})]
    cp_per_dp: Whole
    dp_per_collar: Positive
    without_map: bool


class Trait(Settings):
    text: str
    ruling: bool = False
    excludes: tuple[str, ...] = ()
    growth: Signed = 0
    population_factor: Factor = Decimal(1)
    influence: Signed = 0
    meta_actions: bool = True
    expansion: dict[str, Positive] = field(default_factory=dict)
    upgrades: Signed = 0
    net_upgrades: bool = False
    mass_production: int | None = None
    downgrade: str | None = None
    quarters: Signed = 0
    speed: Signed = 0


class UnitType(Settings):
    kinds: tuple[Kind, ...]
    batch: Positive
    multiplier: Positive = 1
    tags: tuple[Tag, ...] = ()
    load_of_cost: Quantity | None = None
    range: Quantity = Decimal(0)
    cp: Quantity | None = None
    cp_day: Quantity | None = None
    cp_under_week: Quantity | None = None
    cp_over_week: Quantity | None = None
    cp_by_air: Quantity | None = None
    dp: Quantity | None = None
    collars: Whole | None = None
    parasite_collars: Whole | None = None
    cargo: Quantity | None = None
    hangar: Quantity | None = None
    cargo_upgrade: Whole | None = None
    carrying_cp: Whole = 0
    carrying_dp: Whole = 0
    unknown: tuple[Literal["cargo", "hangar", "cp", "dp"], ...] = ()
    unlimited: tuple[Literal["cargo", "hangar"], ...] = ()
    note: str = ""

    @property
    def features(self) -> set[str]:
        implied = {"cargo": self.cargo is not None, "carrying": bool(self.carrying_cp or self.carrying_dp)}
        return {*self.kinds, *self.tags, *(kind for kind, holds in implied.items() if holds)}


class Restricted(Settings):
    only: tuple[Feature, ...] = ()
    never: tuple[Feature, ...] = ()

    def suits(self, unit: UnitType) -> bool:
        features = unit.features
        return features.isdisjoint(self.never) and not (self.only and features.isdisjoint(self.only))


class Aptitude(Restricted, kw_only=True):
    upgrade: str


class Upgrade(Restricted, kw_only=True):
    text: str
    also: tuple[str, ...] = ()
    ruling: bool = False
    up: bool = True
    down: bool = True
    never_down: tuple[Feature, ...] = ()
    counts: Positive = 1
    least: Positive = 1
    parts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    barred_by: str | None = None
    rules_out: str | None = None
    adds: Tag | None = None
    removes: Tag | None = None
    electronics: bool = False
    speed: Signed = 0
    enchantments: Whole = 0


Percentage = Annotated[int, Meta(ge=0, le=1000)]


class UpgradeBonus(Bonus):
    worth: Annotated[Decimal, Meta(extra={"ge": 0, "le": 10})] = Decimal(1)
    bulk: Annotated[Decimal, Meta(extra={"ge": 0.5, "le": 2})] = Decimal(1)
    speed: Signed = 0
    range: Signed = 0
    targets: dict[Literal["ground", "air", "ship", "umbral", "larger", "smaller"], Signed] = field(
        default_factory=dict
    )


class Role(Settings):
    speed: Annotated[int, Meta(ge=1, le=1000)] | None = None
    range: Annotated[int, Meta(ge=1, le=1000)] | None = None
    ground: Percentage = 100
    air: Percentage = 100
    ship: Percentage = 100
    flak: Percentage = 0


class EtherMobRow(MobRow, kw_only=True):
    role: str | None = None


class Battles(MusterRules):
    mobs: dict[str, EtherMobRow]  # type: ignore[assignment]  # it is only read
    per_multiplier: Whole
    rate: Whole
    bonuses: dict[str, UpgradeBonus]
    levels_per_upgrade: Annotated[Decimal, Meta(extra={"ge": 1, "le": 100})] = Decimal("2.5")
    ordnance: Annotated[int, Meta(ge=1, le=1000)] = 16
    umbral_ordnance: Annotated[int, Meta(ge=1, le=1000)] = 12
    traits: dict[str, Bonus] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)


class Rules(OrdersRulebook, kw_only=True):
    calendar = Calendar(("Q1", "Q2", "Q3", "Q4"), "quarter")
    stocks = {  # noqa: RUF012
        "credits": ("wealth", "cr"),
        "ether": (),
        "influence": ("influence points", "influence tokens"),
        "growth_tokens": ("tokens",),
        "ip": ("industry points",),
    }
    derived = ("load",)

    revision: Whole = 0
    income: Income
    expansion: ExpansionRules
    population: Growing
    economy: Growing
    growth: Growth
    influence: Influence
    meta: MetaActions
    design: DesignRules
    production: Production
    build: Building
    refit: Refits
    upkeep: Upkeep
    tempo: dict[str, Tempo]
    enchantment: Enchanting
    speed: Speed
    lift: Lift
    traits: dict[str, Trait]
    aptitudes: dict[str, Aptitude]
    upgrades: dict[str, Upgrade]
    units: dict[str, UnitType]
    battle: Battles | None = None
    land: FixedLand = FixedLand()
    terrain: dict[str, Terrain] = field(default_factory=dict)
    orders: OrderTable = field(default_factory=dict)

    @property
    def custom_orders(self) -> OrderTable:
        return self.orders

    @property
    def rated(self) -> tuple[str, ...]:
        return ("population", "economy", "trade", "industry", "ether", "logistics")

    def doubts(self) -> Iterator[Fault]:
        return order_doubts(self, lambda: system_named(self.system).engine.orders.handlers)

    @property
    def battles_decided_by(self) -> Literal["gm", "doctrine"]:
        return self.battle.decided_by if self.battle else "gm"

    @property
    def map_rules(self) -> MapRules:
        return MapRules(self.land, self.terrain)

    def check_figure(self, field: str, before: Number, after: Number) -> None:
        if not field.startswith("aptitudes."):
            super().check_figure(field, before, after)
        elif after != int(after):
            raise Refusal("an aptitude is a whole number")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.land.faults(self.stocks)
        yield from order_faults(self)
        for name in ("thresholds", "token_thresholds"):
            steps = list(getattr(self.expansion, name))
            if steps != sorted(set(steps)) or len(steps) != len(self.expansion.multipliers):
                yield ("expansion", name), "there must be one for each multiplier, in rising order"
        for name, tempo in self.tempo.items():
            if not tempo.least <= tempo.usual <= tempo.most:
                yield ("tempo", name), "the usual rate must lie between the least and the most"
        if "production" in self.aptitudes:
            yield ("aptitudes", "production"), "Production is set in [production], apart from the others"
        if self.production.tiers[0] > self.production.tiers[1]:
            yield ("production", "tiers"), "the tiers must be in rising order"
        for path, named, known in self._references():
            for each in named:
                if each is not None and each not in known:
                    yield path, f"there is no {names.quoted(each)}{names.suggestion(each, known)}"

    def _references(self) -> Iterator[tuple[tuple[str, ...], Iterable[str | None], Iterable[str]]]:
        yield ("influence", "price"), self.influence.price, self.stocks
        yield ("tempo",), [IDLE], self.tempo
        if self.battle:
            yield ("battle", "bonuses"), self.battle.bonuses, self.upgrades
            yield ("battle", "mobs"), self.battle.mobs, self.units
            yield ("battle", "traits"), self.battle.traits, self.traits
            for name, row in self.battle.mobs.items():
                yield ("battle", "mobs", name, "role"), [row.role], self.battle.roles
        for name, trait in self.traits.items():
            yield ("traits", name, "excludes"), trait.excludes, self.traits
            yield ("traits", name, "expansion"), trait.expansion, AREAS
            yield ("traits", name, "downgrade"), [trait.downgrade], self.upgrades
        for name, aptitude in self.aptitudes.items():
            yield ("aptitudes", name, "upgrade"), [aptitude.upgrade], self.upgrades
        for name, upgrade in self.upgrades.items():
            yield ("upgrades", name), [upgrade.barred_by, upgrade.rules_out], self.aptitudes
            for parts in upgrade.parts.values():
                yield ("upgrades", name, "parts"), parts, self.upgrades
