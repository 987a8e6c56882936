"""What people have typed and not yet made part of a game."""

from sqlalchemy import ColumnElement, Connection, and_, bindparam, select

from turnwright.common import names
from turnwright.store.people import Person
from turnwright.store.tables import drafts, game_id, games, people

_OF_PERSON = (
    select(drafts.c.subject, drafts.c.body)
    .join(games)
    .where(games.c.key == bindparam("game"), drafts.c.person == bindparam("person"))
    .order_by(drafts.c.subject)
)


class Drafts:
    """One game's drafts, within one transaction. Each is one person's, on one subject."""

    def __init__(self, connection: Connection, game: str) -> None:
        self._connection, self._game = connection, game

    def of(self, person: Person) -> dict[str, bytes]:
        rows = self._connection.execute(_OF_PERSON, {"game": names.key(self._game), "person": person.id})
        return {row.subject: row.body for row in rows}

    def on(self, subject: str) -> dict[Person, bytes]:
        query = select(drafts.c.body, people).join_from(drafts, people).order_by(people.c.id)
        wanted = and_(drafts.c.game == game_id(self._game), drafts.c.subject == subject)
        rows = self._connection.execute(query.where(wanted))
        return {Person(*person): body for body, *person in rows}

    def keep(self, person: Person, subject: str, body: bytes) -> None:
        self.drop(person, subject)
        self._connection.execute(
            drafts.insert().values(game=game_id(self._game), person=person.id, subject=subject, body=body)
        )

    def drop(self, person: Person, subject: str) -> None:
        self._connection.execute(drafts.delete().where(self._owned_by(person), drafts.c.subject == subject))

    def _owned_by(self, person: Person) -> ColumnElement[bool]:
        return and_(drafts.c.game == game_id(self._game), drafts.c.person == person.id)
