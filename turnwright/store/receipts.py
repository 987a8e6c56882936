"""The answers to requests that have been acted on, so that one sent again is answered and not repeated."""

from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from turnwright.store.people import Person
from turnwright.store.tables import receipts


class Receipt(NamedTuple):
    request: bytes  # a digest
    answer: bytes


class Receipts:
    """One person's receipts, within the transaction that acts."""

    def __init__(self, connection: Connection, person: Person) -> None:
        self._connection, self._person = connection, person
        self._theirs = receipts.c.person == person.id

    def claim(self, key: str, request: bytes, now: int) -> Receipt | None:
        """Take a key, or give the receipt that has it. A twin still at work is waited for."""
        try:
            with self._connection.begin_nested():
                self._connection.execute(
                    receipts.insert().values(person=self._person.id, key=key, request=request, at=now)
                )
        except IntegrityError:
            query = select(receipts.c.request, receipts.c.answer).where(self._theirs, receipts.c.key == key)
            return Receipt(*self._connection.execute(query).one())
        return None

    def settle(self, key: str, answer: bytes) -> None:
        self._connection.execute(
            receipts.update().where(self._theirs, receipts.c.key == key).values(answer=answer)
        )

    def forget(self, before: int) -> None:
        self._connection.execute(receipts.delete().where(self._theirs, receipts.c.at < before))
