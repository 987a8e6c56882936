"""Finding the power that a text names."""

from collections.abc import Collection
from typing import NoReturn

from turnwright.common import names
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.projections.view import AnyView


class PowerIds:
    """The ids of the powers on the roster, for what must stay with a power whatever becomes of its name."""

    def __init__(self, history: History) -> None:
        self._ids = history.power_ids()
        self._names = {id: name for name, id in self._ids.items()}

    @property
    def names(self) -> list[str]:
        return list(self._ids)

    def id_of(self, text: str) -> str:
        """Refuses a text that names no power."""
        return self._ids[names.same(text, self._ids) or _unknown_power(text, self._ids)]

    def name_of(self, id: str) -> str | None:
        """None if a rewind has undone the power's joining."""
        return self._names.get(id)


def power_named(text: str, view: AnyView) -> str:
    """By its name, or by one that it has given up."""
    roster = view.world.roster
    return names.same(text, roster) or view.power_names().formerly(text) or _unknown_power(text, roster)


def view_of(text: str, history: History) -> tuple[str, AnyContext]:
    """A power's name, and the game as it may know it."""
    power = power_named(text, history.view(""))
    return power, history.view(power)


def viewer_named(text: str | None, view: AnyView) -> str | None:
    """The power that a command is run as. None is the GM."""
    return None if text is None else power_named(text, view)


def _unknown_power(text: str, known: Collection[str]) -> NoReturn:
    raise names.UnknownName(f"there is no power {names.quoted(text)}{names.suggestion(text, known)}")
