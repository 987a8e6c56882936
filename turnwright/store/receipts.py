"""The answers to requests that have been acted on, so that one sent again is answered and not repeated."""

from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from turnwright.store.people import Person
from turnwright.store.tables import receipts
from turnwright.store.unit import Conflict


class Receipt(NamedTuple):
    request: bytes  # a digest
    answer: bytes


class Receipts:
    """One person's receipts, within the transaction that acts."""

    def __init__(self, connection: Connection, person: Person) -> None:
        self._connection, self._person = connection, person
        self._theirs = receipts.c.person == person.id

    def find(self, key: str, since: int) -> Receipt | None:
        query = select(receipts.c.request, receipts.c.answer).where(self._theirs, receipts.c.key == key)
        row = self._connection.execute(query.where(receipts.c.at >= since)).first()
        return Receipt(*row) if row else None

    def add(self, key: str, receipt: Receipt, now: int) -> None:
        """Raises `Conflict` if a twin of the request has been acted on meanwhile."""
        try:
            self._connection.execute(
                receipts.insert().values(person=self._person.id, key=key, at=now, **receipt._asdict())
            )
        except IntegrityError:
            raise Conflict from None

    def forget(self, before: int) -> None:
        self._connection.execute(receipts.delete().where(self._theirs, receipts.c.at < before))
