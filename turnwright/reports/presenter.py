"""What a game system adds to the reports that all campaigns share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.common.calendar import Turn
from turnwright.events.base import Event
from turnwright.projections.board import AnyBoard
from turnwright.reports.model import Block


@dataclass(frozen=True)
class Presenter:
    """Each function is given a power and the board, or the board alone."""

    details: Callable[[Any, Any], Mapping[str, Any]]  # fields of `show` for a power
    sections: Callable[[Any, Any], Iterable[Block]]
    world_details: Callable[[Any], Mapping[str, Any]]
    world_sections: Callable[[Any], Iterable[Block]]
    forecast: Callable[[Any, Any], Mapping[str, Turn]]  # when each project is due
    hints: Callable[[Any, Any], Iterable[str]]  # for the template


@dataclass(frozen=True)
class Chronicle:
    """A turn as someone may know it: the state before, what happened, and the state after."""

    game: str
    turn: Turn
    before: AnyBoard
    events: Sequence[Event]
    after: AnyBoard
    presenter: Presenter
    proof: str = ""  # the head of the chain, unless the turn was only tried
    since: Sequence[Event] = ()  # what has happened in the open turn, if this is the one before it

    @property
    def has_run(self) -> bool:
        return self.after.turn != self.turn
