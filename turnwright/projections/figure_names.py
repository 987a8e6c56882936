"""Reading past events under the names that their figures were given later."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from turnwright.events.base import Event
from turnwright.events.figures import Changed, FiguresRenamed, SecretChanged

E = TypeVar("E", bound=Event)


class FigureNames:
    def __init__(self, events: Iterable[tuple[int, Event]]) -> None:
        """The events are numbered, and in order. Only the renamings among them are kept."""
        self._renamings = [(seq, event.paths) for seq, event in events if isinstance(event, FiguresRenamed)]

    def path(self, path: str, seq: int) -> str:
        """The last path of the figure that had this one at an event."""
        for renamed_at, paths in self._renamings:
            if renamed_at > seq:
                path = paths.get(path, path)
        return path

    def event(self, event: E, seq: int) -> E:
        """The event, with the last paths for the figure that it moves and those that its working uses."""
        if not self._renamings:
            return event
        working = tuple(
            replace(step, uses={self.path(path, seq): value for path, value in step.uses.items()})
            for step in event.working
        )
        moved = {"field": self.path(event.field, seq)} if isinstance(event, Changed | SecretChanged) else {}
        return replace(event, working=working, **moved)
