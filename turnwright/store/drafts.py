"""What people have typed and not yet made part of a game."""

from sqlalchemy import ColumnElement, Connection, and_, select

from turnwright.store.people import Person
from turnwright.store.tables import drafts, game_id, people


class Drafts:
    """One game's drafts, within one transaction. Each is one person's, on one subject."""

    def __init__(self, connection: Connection, game: str) -> None:
        self._connection, self._game = connection, game_id(game)

    def of(self, person: Person) -> dict[str, bytes]:
        query = select(drafts.c.subject, drafts.c.body).where(self._owned_by(person))
        return {row.subject: row.body for row in self._connection.execute(query.order_by(drafts.c.subject))}

    def on(self, subject: str) -> dict[Person, bytes]:
        query = select(drafts.c.body, people).join_from(drafts, people).order_by(people.c.id)
        rows = self._connection.execute(query.where(drafts.c.game == self._game, drafts.c.subject == subject))
        return {Person(*person): body for body, *person in rows}

    def keep(self, person: Person, subject: str, body: bytes) -> None:
        self.drop(person, subject)
        self._connection.execute(
            drafts.insert().values(game=self._game, person=person.id, subject=subject, body=body)
        )

    def drop(self, person: Person, subject: str) -> None:
        self._connection.execute(drafts.delete().where(self._owned_by(person), drafts.c.subject == subject))

    def _owned_by(self, person: Person) -> ColumnElement[bool]:
        return and_(drafts.c.game == self._game, drafts.c.person == person.id)
