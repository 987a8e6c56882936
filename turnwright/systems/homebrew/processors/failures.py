"""The formulas of a rulebook that turn out to have no value, for the GM's preview of it."""

from collections.abc import Iterable, Iterator

from turnwright.events.base import Event
from turnwright.events.orders import Flagged, Warned
from turnwright.formulas import Undefined
from turnwright.systems.homebrew.processors.evaluation import value_for
from turnwright.systems.homebrew.state import HomeView

_NO_VALUE = " has no value"  # every warning of such a formula says so


def failures(power: str, events: Iterable[Event], view: HomeView) -> Iterator[str]:
    """Those that a turn's events tell of, and the derived figures, which are shown as 0 with no warning."""
    for event in events:
        is_own = isinstance(event, Warned) and event.power == power
        if (is_own or isinstance(event, Flagged)) and _NO_VALUE in event.tell():
            yield event.tell().removesuffix(".")
    for name, formula in view.rules.formulas.items():
        try:
            value_for(formula, view[power], view)
        except Undefined as fault:
            yield f"{name}, {formula}, has no value because {fault}"
