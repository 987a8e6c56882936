"""The one campaign that each battle belongs to.

A campaign's log knows a battle by a name, and the battle is a game with a name of its own. The two differ in
a copy of the campaign, which has the same log and its own battles.
"""

from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import bindparam, select

from turnwright.common import names
from turnwright.common.unicode import is_printable
from turnwright.store.tables import battles, game_id, games

if TYPE_CHECKING:
    from turnwright.store import Store

_campaigns = games.alias()
_ORIGINS = (
    select(games.c.name, _campaigns.c.name, battles.c.name)
    .join_from(battles, games, battles.c.game == games.c.id)
    .join(_campaigns, battles.c.campaign == _campaigns.c.id)
)
_ORIGIN = _ORIGINS.where(games.c.key == bindparam("game"))


class Origin(NamedTuple):
    campaign: str
    name: str  # the battle's, in that campaign's log


class Battles:
    """A store's battles, as `Store.battles` gives them."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def games_of(self, campaign: str) -> dict[str, str]:
        """The game of each of a campaign's battles, by the battle's name in the log. The oldest is first."""
        query = (
            select(battles.c.name, games.c.name)
            .join_from(battles, games, battles.c.game == games.c.id)
            .where(battles.c.campaign == game_id(campaign))
            .order_by(battles.c.game)
        )
        with self._store.connected(write=False) as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def origin_of(self, game: str) -> Origin | None:
        """None for a campaign, for a battle that stands alone, and for a name that no game has."""
        if not is_printable(names.key(game)):  # the drivers cannot send some such text
            return None
        with self._store.connected(write=False) as connection:
            row = connection.execute(_ORIGIN, {"game": names.key(game)}).first()
        return Origin(*row[1:]) if row else None

    def campaigns(self) -> dict[str, str]:
        """The campaign of every battle that has one, by the battle's game."""
        with self._store.connected(write=False) as connection:
            return {game: campaign for game, campaign, _ in connection.execute(_ORIGINS).all()}

    def add(self, game: str, campaign: str, name: str) -> None:
        row = {"game": game_id(game), "campaign": game_id(campaign), "name": name}
        with self._store.connected(write=True) as connection:
            connection.execute(battles.insert().values(row))
