"""The shape of a nation's sheet. The names in it are the rulebook's."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, field

from turnwright.common import limits
from turnwright.systems.homebrew.rulebook import Rules

Several = Annotated[int, Meta(ge=0, le=limits.BATCHES)]
_Count = Annotated[int, Meta(ge=1, le=limits.BATCHES_PER_LINE)]


class ForceEntry(Struct):
    location: str | None = None
    items: dict[str, Several] = field(default_factory=dict)
    # What 0.1.0 called them, in the sheets that its logs hold.
    batches: dict[str, Several] = field(default_factory=dict)


class ProjectEntry(Struct):
    design: str
    count: _Count | None = None
    batches: _Count = 1  # as in `ForceEntry`
    turns_left: Annotated[int, Meta(ge=1, le=limits.TURNS)] | None = None
    into: str | None = None


class Sheet(Struct):
    name: str
    nicknames: list[str] = field(default_factory=list)
    home: str | None = None
    traits: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    ratings: dict[str, Decimal] = field(default_factory=dict)
    stock: dict[str, Decimal] = field(default_factory=dict)
    items: dict[str, Several] = field(default_factory=dict)
    tracks: dict[str, Decimal] = field(default_factory=dict)
    forces: Annotated[dict[str, ForceEntry], Meta(max_length=limits.FORCES)] = field(default_factory=dict)
    projects: list[ProjectEntry] = field(default_factory=list)


def sheet_keys(rules: Rules) -> dict[str, Iterable[str]]:
    kept = [name for name, item in rules.items.items() if item.kept]
    return {"stock": rules.stock_names, "ratings": rules.ratings, "items": kept}
