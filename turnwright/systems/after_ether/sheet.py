"""The shape of a nation's sheet."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, field

from turnwright.common import limits
from turnwright.common.numbers import ZERO
from turnwright.common.quantities import Positive, Quantity, Signed, Whole
from turnwright.systems.after_ether.rulebook import IDLE

Batches = Annotated[int, Meta(ge=1, le=limits.BATCHES)]


class Ratings(Struct):
    population: Quantity = ZERO
    economy: Quantity = ZERO
    trade: Quantity = ZERO
    industry: Quantity = ZERO
    ether: Quantity = ZERO
    logistics: Quantity = ZERO


class Stock(Struct):
    credits: Decimal = ZERO
    ether: Decimal = ZERO
    influence: Whole = 0
    growth_tokens: Whole | None = None


class ForceEntry(Struct):
    location: str | None = None
    batches: dict[str, Batches] = field(default_factory=dict)
    tempo: str = IDLE
    rate: Whole | None = None


class ProjectEntry(Struct):
    design: str
    batches: Batches = 1
    paid: Quantity = ZERO  # into each batch
    into: str | None = None


class ExpansionEntry(Struct):
    points: Positive
    paid: Whole
    flat: bool = False


class ThisYear(Struct):
    """What a nation that joins in mid-year has already done in it."""

    influence_received: bool = False
    growth_token: bool = False
    ip_owed: Quantity = ZERO
    expansion: dict[str, ExpansionEntry] = field(default_factory=dict)


class Sheet(Struct):
    name: str
    ratings: Ratings
    nicknames: list[str] = field(default_factory=list)
    home: str | None = None
    traits: list[str] = field(default_factory=list)
    logistics_rating: Quantity = Decimal(1)
    growth: Signed = 0
    fabricators: Quantity = ZERO
    nodes: Quantity = ZERO
    stock: Stock = field(default_factory=Stock)
    aptitudes: dict[str, Signed] = field(default_factory=dict)
    casters: dict[str, Positive] = field(default_factory=dict)
    bases: dict[str, Positive] = field(default_factory=dict)
    tracks: dict[str, Decimal] = field(default_factory=dict)
    designs: Annotated[dict[str, str], Meta(max_length=limits.DESIGNS)] = field(default_factory=dict)
    forces: Annotated[dict[str, ForceEntry], Meta(max_length=limits.FORCES)] = field(default_factory=dict)
    projects: list[ProjectEntry] = field(default_factory=list)
    this_year: ThisYear = field(default_factory=ThisYear)
