"""The shape of a sheet."""

from typing import Annotated

from msgspec import Meta, Struct, field

from turnwright.common import limits
from turnwright.common.quantities import Whole
from turnwright.systems.lords_of_ether.rulebook import SAFE, Kind

Batches = Annotated[int, Meta(ge=1, le=limits.BATCHES)]
Names = Annotated[list[str], Meta(max_length=limits.FEATURES)]
OWN_KEYS: dict[Kind, tuple[str, ...]] = {
    "nation": ("population", "subjects", "home"),
    "transtellar": ("traits", "specialization", "members", "indentured", "associates", "areas"),
}


class Production(Struct):
    industry: Whole = 0
    wealth: Whole = 0
    research: Whole = 0
    ether: Whole = 0


class AreaEntry(Struct):
    """An area that states any of its share has none of what it leaves out."""

    name: str
    risk: str = SAFE
    host: str | None = None
    shadow: bool = False
    members: Whole | None = None
    indentured: Whole | None = None
    industry: Whole | None = None
    wealth: Whole | None = None
    research: Whole | None = None
    ether: Whole | None = None


class ForceEntry(Struct):
    location: str | None = None
    batches: dict[str, Batches] = field(default_factory=dict)
    garrison: bool = False


class Sheet(Struct):
    kind: Kind = "nation"
    name: str = ""
    nicknames: list[str] = field(default_factory=list)
    about: str = ""
    advantages: Names = field(default_factory=list)
    disadvantages: Names = field(default_factory=list)
    ineptitudes: Names = field(default_factory=list)
    advancement: dict[str, Whole] = field(default_factory=dict)
    fusions: Annotated[list[dict[str, Whole]], Meta(max_length=limits.FEATURES)] = field(default_factory=list)
    production: Production = field(default_factory=Production)

    home: str | None = None
    population: Whole = 0
    subjects: Whole = 0

    traits: Names = field(default_factory=list)
    specialization: str | None = None
    members: Whole = 0
    indentured: Whole = 0
    associates: Annotated[dict[str, Whole], Meta(max_length=limits.AREAS)] = field(default_factory=dict)
    areas: Annotated[list[AreaEntry], Meta(max_length=limits.AREAS)] = field(default_factory=list)

    military: Whole = 0
    designs: Annotated[dict[str, str], Meta(max_length=limits.DESIGNS)] = field(default_factory=dict)
    forces: Annotated[dict[str, ForceEntry], Meta(max_length=limits.FORCES)] = field(default_factory=dict)
    initial_production: dict[str, Batches] = field(default_factory=dict)
