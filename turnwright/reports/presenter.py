"""How a kind of game is shown, and the turn that a report is drawn from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from turnwright.common.calendar import Turn
from turnwright.events.base import Event
from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports.model import Block, Document

Page = tuple[dict[str, Any], list[Block]]  # for programs, and for people


@dataclass(frozen=True)
class Chronicle:
    """A turn as someone may know it: the state before, what happened, and the state after."""

    game: str
    turn: Turn
    before: AnyBoard
    events: Sequence[Event]
    after: AnyBoard
    proof: str = ""  # the head of the chain, unless the turn was only tried
    since: Sequence[Event] = ()  # what has happened in the open turn, if this is the one before it

    @property
    def has_run(self) -> bool:
        return self.after.turn != self.turn


class Presenter(ABC):
    """A view holds only what is recorded, for `explain` and `diff`. A page may add forecasts."""

    @abstractmethod
    def power_view(self, power: Power, board: AnyBoard) -> dict[str, Any]: ...

    @abstractmethod
    def power_page(self, power: Power, board: AnyBoard) -> Page: ...

    def secrets(self, power: Power, board: AnyBoard) -> dict[str, Decimal]:
        """The figures of a power that only the GM knows, by path. `SecretChanged` moves them."""
        return {}

    @abstractmethod
    def world_view(self, board: AnyBoard) -> dict[str, Any]: ...

    @abstractmethod
    def world_page(self, board: AnyBoard, viewer: str | None) -> Page: ...

    @abstractmethod
    def template(self, power: Power, board: AnyBoard) -> str: ...

    @abstractmethod
    def forecast(self, name: str, chronicle: Chronicle) -> list[Block]:
        """What a check shows of a power's rehearsal."""

    @abstractmethod
    def report(self, name: str, chronicle: Chronicle) -> Document: ...

    @abstractmethod
    def bulletin(self, chronicle: Chronicle) -> Document: ...

    @abstractmethod
    def summary(self, chronicle: Chronicle) -> Document: ...
