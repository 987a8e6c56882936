"""Reading events that no rewind undoes, such as letters and changes to a nation's page."""

from collections.abc import Iterator
from typing import TypeVar

from turnwright.events.base import Event, kind_of
from turnwright.history import History

E = TypeVar("E", bound=Event)


def all_recorded(kind: type[E], history: History, turn: str | None = None) -> Iterator[E]:
    """Every event of a class, or those of one turn, oldest first. It reads past rewinds, to the log's end."""
    for record in history.log.records(kinds=[kind_of(kind)], turn=turn):
        if isinstance(event := history.system.codec.event(record.body), kind):
            yield event
