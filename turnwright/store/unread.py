"""Which letters each power has yet to open."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select

from turnwright.store.tables import game_id, unread_letters


class UnreadLetters:
    """One game's, within one transaction. A power and a letter are each known by their id."""

    def __init__(self, connection: Connection, game: str) -> None:
        self._connection, self._game = connection, game_id(game)

    def by_power(self) -> dict[str, set[str]]:
        query = select(*unread_letters.c["power_id", "letter"]).where(unread_letters.c.game == self._game)
        found: dict[str, set[str]] = {}
        for power, letter in self._connection.execute(query):
            found.setdefault(power, set()).add(letter)
        return found

    def add(self, letter: str, powers: Iterable[str]) -> None:
        for power in powers:
            row = unread_letters.insert().values(game=self._game, power_id=power, letter=letter)
            self._connection.execute(row)

    def drop(self, power: str, letters: Collection[str]) -> None:
        own = unread_letters.delete().where(unread_letters.c.game == self._game).filter_by(power_id=power)
        self._connection.execute(own.where(unread_letters.c.letter.in_(letters)))
