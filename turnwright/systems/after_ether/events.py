"""The events of After Ether. Their tags begin with `ae.`."""

from decimal import Decimal

from msgspec import field

from turnwright.campaign.forces.events import BatchDesign, BatchEvent, ForceEvent
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import counted, label
from turnwright.events.base import PowerEvent, PublicEvent, Value


class TraitChanged(PowerEvent, tag="ae.trait_changed"):
    trait: str
    held: bool

    def tell(self) -> str:
        return f"{'Gained' if self.held else 'Lost'} the trait {self.trait}."


class CasterListed(PowerEvent, tag="ae.caster_listed"):
    caster: str
    level: int  # 0 strikes the caster off

    def tell(self) -> str:
        return (
            f"{self.caster} casts at level {self.level}." if self.level else f"{self.caster} casts no more."
        )


class YearBegan(PowerEvent, tag="ae.year_began"):
    routine = True
    year: int
    ratings: dict[str, Decimal]

    def tell(self) -> str:
        return f"Expansion in {self.year} is measured against the ratings as they stand."


class YearEnded(PowerEvent, tag="ae.year_ended"):
    routine = True

    def tell(self) -> str:
        return "The year's expansion is complete."


class TokenUsed(PowerEvent, tag="ae.token_used"):
    def tell(self) -> str:
        return "A growth token is in use this year."


class Purchase(Value):
    """Points of expansion. `list_price` is their credits before thresholds and flaws."""

    points: int
    list_price: Decimal
    flat: bool = False
    mark: str | None = None
    base: str | None = None


class ExpansionOrdered(PowerEvent, tag="ae.expansion_ordered"):
    area: str
    purchase: Purchase
    paid: int

    def tell(self) -> str:
        return f"Ordered {figure(self.purchase.points)} {self.area}, for {figure(self.paid)} credits."


class ExpansionCleared(PowerEvent, tag="ae.expansion_cleared"):
    area: str

    def tell(self) -> str:
        return f"This year's expansion of {self.area} was struck from the record."


class MetaActionTaken(PowerEvent, tag="ae.meta_action_taken"):
    action: str
    target: str

    def tell(self) -> str:
        return f"Action {self.action} is a meta-action on {self.target}."


class Blueprint(Value):
    """A design as its player wrote it. `changes` counts upgrades up and downgrades down."""

    type: str
    changes: dict[str, int] = field(default_factory=dict)
    elite: bool = False
    without: tuple[str, ...] = ()  # aptitudes
    collars: int = 0
    dp_as_cargo: int = 0

    def __str__(self) -> str:
        return ", ".join(
            [
                self.type,
                *(
                    f"{'+' if n > 0 else '-'}{f'{abs(n)} ' if abs(n) > 1 else ''}{name}"
                    for name, n in self.changes.items()
                ),
                *(["Elite"] if self.elite else []),
                *(f"without {label(aptitude)}" for aptitude in self.without),
                *([counted(self.collars, "docking collar")] if self.collars else []),
                *([f"{self.dp_as_cargo} DP as cargo"] if self.dp_as_cargo else []),
            ]
        )


class Design(BatchDesign):
    """A blueprint, with the figures of one batch under a nation's aptitudes and traits."""

    blueprint: Blueprint
    quarters: int
    footprint: int
    load: Decimal
    ether_load: Decimal

    @property
    def kind(self) -> str:
        return self.blueprint.type

    def __str__(self) -> str:
        takes = f"{figure(self.cost)} IP and {counted(self.quarters, 'quarter')}"
        return f"a batch of {figure(self.units)} takes {takes}, with a load of {figure(self.load)}"


class DesignRated(PowerEvent, tag="ae.design_rated"):
    name: str
    design: Design

    def tell(self) -> str:
        blueprint = str(self.design.blueprint)
        return f"{self.name}{'' if blueprint == self.name else f' is {blueprint}'}: {self.design}."


class TempoSet(ForceEvent, tag="ae.tempo_set"):
    tempo: str
    rate: int

    def tell(self) -> str:
        return f"{self.force} is at {self.tempo} tempo, rate {self.rate}."


class Enchantment(Value):
    aptitude: str
    level: int  # as it works, which may be less than was paid for
    until: Turn
    caster: str | None = None  # or else the logistics pool

    def __str__(self) -> str:
        return f"{label(self.aptitude)} +{self.level} through {self.until}"


class Enchanted(BatchEvent, tag="ae.enchanted"):
    enchantment: Enchantment

    def tell(self) -> str:
        return f"In {self.force}, {self.batches} gained {self.enchantment}."


class EnchantmentsEnded(ForceEvent, tag="ae.enchantments_ended"):
    until: Turn | None = None  # those that ran to this turn lapsed; without it, all were expended

    def tell(self) -> str:
        return f"{self.force}'s enchantments " + (
            f"through {self.until} lapsed." if self.until else "were expended."
        )


class Npc(Value):
    size: str
    immune: bool = False
    stances: dict[str, str] = field(default_factory=dict)  # by power: a kind of ally, "rival" or "hostile"

    def __str__(self) -> str:
        stances = (
            f"{stance} to {power}" if stance in ("rival", "hostile") else f"{stance} ally of {power}"
            for power, stance in self.stances.items()
        )
        return ", ".join([self.size, *(["immune"] if self.immune else []), *stances])


class NpcListed(PublicEvent, tag="ae.npc_listed"):
    name: str
    npc: Npc | None = None

    def tell(self) -> str:
        return f"The NPC {self.name} is {self.npc or 'gone'}."


class StarwayCharted(PublicEvent, tag="ae.starway_charted"):
    ends: tuple[str, str]
    length: Decimal | None = None

    def tell(self) -> str:
        state = f"is {figure(self.length)} GL long" if self.length else "is closed"
        return f"The starway between {self.ends[0]} and {self.ends[1]} {state}."
