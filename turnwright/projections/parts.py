"""The parts that mechanics add to the state: to the world's, to the GM's or to each power's."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar, cast

import msgspec
from msgspec import Struct

if TYPE_CHECKING:
    from turnwright.events.succession import Renaming
    from turnwright.projections.estate import Estate
    from turnwright.projections.state import GmState, Power, World

S = TypeVar("S", bound=Struct)

_DUTIES = {
    "published": "what of it is public",
    "rename": "how it follows a power's new name",
    "bequeath": "what of it passes in a split or a merge",
}


class Part(Struct):
    """A mechanic's share of the state. In a game without the mechanic, `of` gives an empty one."""

    key: ClassVar[str]  # the name of its field

    def rename(self, renaming: "Renaming") -> None:
        """Follow a power's change of name. Each part must say how, even if it names no power."""
        raise NotImplementedError


class WorldPart(Part):
    @classmethod
    def of(cls, world: "World") -> Self:
        return getattr(world, cls.key, None) or cls()


class GmPart(Part):
    @classmethod
    def of(cls, gm_state: "GmState") -> Self:
        return getattr(gm_state, cls.key, None) or cls()


class PowerPart(Part):
    @classmethod
    def of(cls, power: "Power") -> Self:
        return getattr(power, cls.key, None) or cls()

    def published(self) -> Self:
        """What other powers see of it where books are open. A game does not load unless each part says."""
        raise NotImplementedError

    def bequeath(self, heir: Self, estate: "Estate") -> None:
        """Move to the heir's part what a split or a merge gives it. Each part must say, even if nothing."""
        raise NotImplementedError

    def passage_from(self, power: "Power") -> Iterable[str]:
        """The powers that let this one's forces cross their land."""
        return ()

    def own_names(self, power: "Power") -> Iterable[str]:
        """The names of the things in it, which must not be taken for markup in the power's orders."""
        return ()


def parts_of(power: "Power") -> Iterator[PowerPart]:
    return (value for value in msgspec.structs.astuple(power) if isinstance(value, PowerPart))


def rename_parts(holder: Struct, renaming: "Renaming") -> None:
    for value in msgspec.structs.astuple(holder):
        if isinstance(value, Part):
            value.rename(renaming)


def with_parts(holder: type[S], kind: type[Part], parts: Iterable[type[Part]]) -> type[S]:
    """A subclass with a field for each part of one kind, unless the game has declared that field itself."""
    added = [part for part in parts if issubclass(part, kind) and part.key not in holder.__struct_fields__]
    for part in added:
        for method, duty in _DUTIES.items():
            if hasattr(kind, method) and getattr(part, method) is getattr(kind, method):
                raise TypeError(f"{part.__name__} must say {duty}, in `{method}`")
    fields = [(part.key, part, msgspec.field(default_factory=part)) for part in added]
    return cast(type[S], msgspec.defstruct(holder.__name__, fields, bases=(holder,))) if fields else holder
