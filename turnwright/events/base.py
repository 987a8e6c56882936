"""What every event has: one audience, a cause, and the working behind its figures."""

from collections.abc import Generator, Iterable
from decimal import Decimal
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, Literal

import msgspec

from turnwright.common.frozen import Frozen

PUBLIC = "public"
GM = "gm"


def audience_of(power: str) -> str:
    return f"power:{power}"


def power_of(audience: str) -> str:
    """The reverse of `audience_of`. It is "" for the public and the GM."""
    return audience.partition(":")[2]


def readable_by(viewer: str | None) -> tuple[str, str] | None:
    """The audiences whose events a power may read. No viewer means the GM, who has no such limit."""
    return None if viewer is None else (PUBLIC, audience_of(viewer))


class Value(Frozen, omit_defaults=True):
    """An immutable part of an event."""


class Cause(Value):
    """Why an event happened. It holds only what the event's audience may know."""

    kind: Literal["order", "standing", "ruling", "sheet", "ledger", "phase"]
    text: str
    line: int | None = None
    post: int = 1  # which of the turn's submissions holds the line
    reason: str = ""  # the GM's, for a ruling

    def __str__(self) -> str:
        match self.kind:
            case "order":
                post = f"post {self.post}, " if self.post > 1 else ""
                return f"order, {post}line {self.line}: {self.text}"
            case "standing":
                return f"standing order: {self.text}"
            case "ruling":
                return f"GM: {self.text}" + (f" ({self.reason})" if self.reason else "")
            case "sheet":
                return self.text or "the sheet"
            case "ledger":
                return f"a hand-kept ledger, line {self.line}"
            case "phase":
                return f"phase: {self.text}"


class Step(Value):
    """One line of working: a rule of the rulebook, the sum in words, and the fields that went into it."""

    rule: str
    text: str
    uses: dict[str, Decimal] = msgspec.field(default_factory=dict)


class Event(Frozen, kw_only=True, omit_defaults=True, tag_field="kind"):
    """Something that happened.

    The tag is stored and never changes. When an event's shape must change, its successor is tagged
    `TAG/2`, and the old class stays, with an `upcast` that returns the successor.
    """

    is_input: ClassVar[bool] = False
    routine: ClassVar[bool] = False  # bookkeeping, which is no news in a report
    # An input that no rule reads, such as a deadline. Replays and mends pass over it.
    out_of_play: ClassVar[bool] = False

    cause: Cause | None = None
    working: tuple[Step, ...] = ()

    @property
    def kind(self) -> str:
        return kind_of(type(self))

    @property
    def audience(self) -> str:
        raise NotImplementedError

    def tell(self) -> str:
        """What happened, in a sentence."""
        raise NotImplementedError

    def unworded(self) -> "Event":
        """Without the fields that change only how it is told, which a replay does not compare."""
        return self

    def upcast(self) -> "Event":
        return self


class PublicEvent(Event):
    """Known to all. It changes only the public part of the state."""

    @property
    def audience(self) -> str:
        return PUBLIC


class GmEvent(Event):
    """Known to the GM alone. It changes only the GM's part of the state."""

    @property
    def audience(self) -> str:
        return GM


class PowerEvent(Event):
    """Known to one power and the GM. It changes only that power's part of the state."""

    power: str

    @property
    def audience(self) -> str:
        return audience_of(self.power)


@cache
def kind_of(event: type[Event]) -> str:
    return unversioned(str(event.__struct_config__.tag))


def unversioned(tag: str) -> str:
    return tag.partition("/")[0]


def because(cause: Cause, events: Iterable[Event]) -> Generator[Event, None, Any]:
    """Give this cause to each event that has no nearer one, and pass on what their processor returns."""
    remaining = iter(events)
    while True:
        try:
            event = next(remaining)
        except StopIteration as end:
            return end.value
        yield event if event.cause else msgspec.structs.replace(event, cause=cause)


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The kinds of event that these modules define. A class that others derive from is no kind itself."""
    return tuple(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Event)
        if member.__module__ == module.__name__ and not member.__subclasses__()
    )
