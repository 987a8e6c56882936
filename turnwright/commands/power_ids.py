"""The ids of a game's powers, for what must stay with a power whatever becomes of its name."""

from turnwright.common import names
from turnwright.history import History


class PowerIds:
    """Those of the powers on the roster, retired or not."""

    def __init__(self, history: History) -> None:
        self._ids = history.power_ids()
        self._names = {id: name for name, id in self._ids.items()}

    @property
    def names(self) -> list[str]:
        return list(self._ids)

    def id_of(self, text: str) -> str:
        """Refuses a text that names no power."""
        if (name := names.same(text, self._ids)) is None:
            hint = names.suggestion(text, self._ids)
            raise names.UnknownName(f"there is no power {names.quoted(text)}{hint}")
        return self._ids[name]

    def name_of(self, id: str) -> str | None:
        """None if a rewind has undone the power's joining."""
        return self._names.get(id)
