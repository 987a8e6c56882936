"""A game's past, under the names that its figures have at a later point."""

from msgspec.structs import replace

from turnwright.events.envelope import Entry
from turnwright.history import History
from turnwright.projections.figure_names import FigureNames


def figure_names(history: History, at: int | None = None) -> FigureNames:
    return FigureNames((each.seq, each.event) for each in history.entries(upto=at, kinds=["figures_renamed"]))


def entry_under(names: FigureNames, entry: Entry) -> Entry:
    """For reading only: the state is folded from the entry as it was recorded."""
    event = names.event(entry.event, entry.seq)
    return entry if event is entry.event else replace(entry, event=event)
