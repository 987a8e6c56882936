"""The mark on a game that came from a backup or an export, and has yet to be given new dice."""

from typing import TYPE_CHECKING

from sqlalchemy import Connection, bindparam, select

from turnwright.store.tables import games
from turnwright.store.unit import Unit

if TYPE_CHECKING:
    from turnwright.store import Store

_IS_SET = select(games.c.restored).where(games.c.id == bindparam("game"))


class RestoreMark:
    """One game's mark, within the unit of work of its log."""

    def __init__(self, unit: Unit, game: int) -> None:
        self._unit, self._game = unit, game

    def is_set(self) -> bool:
        return bool(self._unit.connection.scalar(_IS_SET, {"game": self._game}))

    def set(self) -> None:
        self._unit.lock().execute(games.update().filter_by(id=self._game).values(restored=True))

    def clear(self) -> None:
        self._unit.lock().execute(games.update().filter_by(id=self._game).values(restored=False))


def mark_all(connection: Connection) -> None:
    connection.execute(games.update().values(restored=True))


def marked(store: "Store") -> list[str]:
    with store.connected(write=False) as connection:
        return list(connection.scalars(select(games.c.name).where(games.c.restored).order_by(games.c.id)))
