"""A power that takes a new name, breaks away from another, or is merged into one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from turnwright.common.frozen import Frozen
from turnwright.events.base import Event, PowerEvent, PublicEvent

V = TypeVar("V")


class Renaming(Frozen):
    """Called with a power's name, it gives that power's name afterwards."""

    old: str
    new: str

    def __call__(self, name: str) -> str:
        return self.new if name == self.old else name

    def keys(self, by_power: Mapping[str, V]) -> dict[str, V]:
        """A table by power, in the same order."""
        return {self(name): value for name, value in by_power.items() if name != self.new}

    def undone(self) -> "Renaming":
        return Renaming(self.new, self.old)


def name_after(name: str, renamings: Iterable[Renaming]) -> str | None:
    """What a power comes to be called. None if another takes the name, so that this one cannot exist."""
    for renaming in renamings:
        if name == renaming.new:
            return None
        name = renaming(name)
    return name


class PowerRenamed(PublicEvent, tag="power_renamed"):
    """The one event that reaches every part of the state, since any part may name a power."""

    name: str
    new_name: str

    @property
    def renaming(self) -> Renaming:
        return Renaming(self.name, self.new_name)

    def tell(self) -> str:
        return f"{self.name} is now called {self.new_name}."


class PowerSplit(PublicEvent, tag="power_split"):
    name: str
    parent: str

    def tell(self) -> str:
        return f"{self.name} broke away from {self.parent}."


class Seceded(PowerEvent, tag="seceded"):
    """The first event of a power that broke away, in place of a sheet."""

    routine = True
    id: str

    def tell(self) -> str:
        return f"{self.power} became a power of its own."


class PowersMerged(PublicEvent, tag="powers_merged"):
    name: str
    into: str

    def tell(self) -> str:
        return f"{self.name} became part of {self.into}."


def owners(events: Sequence[Event]) -> list[str | None]:
    """The power that each event is for, if any, by the name that it has after them all."""
    found: list[str | None] = []
    later: list[Renaming] = []
    for event in reversed(events):
        found.append(name_after(event.power, later) if isinstance(event, PowerEvent) else None)
        if isinstance(event, PowerRenamed):
            later.insert(0, event.renaming)
    return found[::-1]


def own_events(power: str, events: Sequence[Event]) -> list[Event]:
    """The private events of the power that has this name after them all."""
    return [event for event, owner in zip(events, owners(events), strict=True) if owner == power]


def renamings_in(events: Iterable[Event]) -> list[Renaming]:
    return [event.renaming for event in events if isinstance(event, PowerRenamed)]
