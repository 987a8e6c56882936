"""How a kind of game is shown, and the turn that a report is drawn from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from turnwright.common.calendar import Turn
from turnwright.events.base import Event
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Document

Page = tuple[dict[str, Any], list[Block]]  # for programs, and for people


@dataclass(frozen=True)
class TurnRecord:
    """A turn as someone may know it: the state before, what happened, and the state after."""

    game: str
    turn: Turn
    before: AnyView
    events: Sequence[Event]
    after: AnyView
    proof: str = ""  # the head of the chain, unless the turn was only tried
    since: Sequence[Event] = ()  # what has happened in the open turn, if this is the one before it

    @property
    def has_run(self) -> bool:
        return self.after.turn != self.turn


class Presenter(ABC):
    """How a kind of game is shown.

    The `_view` methods give only recorded state, for `explain` and `diff`. The `_page` methods may add
    forecasts.
    """

    @abstractmethod
    def power_view(self, power: Power, view: AnyView) -> dict[str, Any]: ...

    @abstractmethod
    def power_page(self, power: Power, view: AnyView) -> Page: ...

    def rival_page(self, viewer: Power, rival: str) -> Page:
        """What one power has found out about another."""
        return {}, []

    def compared_view(self, power: Power, view: AnyView) -> dict[str, Any]:
        """A power's view with nothing that depends on a place in a list, or that another field repeats."""
        return self.power_view(power, view)

    def compared_world(self, view: AnyView) -> dict[str, Any]:
        """Fields that take the place of those in the world's view, when two states are compared."""
        return {}

    def secrets(self, power: Power, view: AnyView) -> dict[str, Decimal]:
        """The figures of a power that only the GM knows, by path. `SecretChanged` moves them."""
        return {}

    @abstractmethod
    def world_view(self, view: AnyView) -> dict[str, Any]: ...

    @abstractmethod
    def world_page(self, view: AnyView, viewer: str | None) -> Page: ...

    @abstractmethod
    def template(self, power: Power, view: AnyView) -> str: ...

    @abstractmethod
    def forecast(self, name: str, record: TurnRecord) -> list[Block]:
        """What `check` shows: the turn as one power's orders would make it."""

    @abstractmethod
    def report(self, name: str, record: TurnRecord) -> Document: ...

    @abstractmethod
    def bulletin(self, record: TurnRecord) -> Document: ...

    @abstractmethod
    def summary(self, record: TurnRecord) -> Document: ...
