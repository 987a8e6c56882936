"""The answers to requests that have been acted on, so that one sent again is answered and not repeated."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import IntegrityError

from turnwright.store.people import Person
from turnwright.store.tables import receipts
from turnwright.store.unit import Conflict

_THEIRS = receipts.c.person == bindparam("person")
_FIND = select(receipts.c.request, receipts.c.answer).where(
    _THEIRS, receipts.c.key == bindparam("key"), receipts.c.at >= bindparam("since")
)
_ADD = receipts.insert()
_FORGET = receipts.delete().where(_THEIRS, receipts.c.at < bindparam("before"))


class Receipt(NamedTuple):
    request: bytes  # a digest
    answer: bytes


class Receipts:
    """One person's receipts, within the transaction that acts."""

    def __init__(self, connection: Connection, person: Person) -> None:
        self._connection, self._whose = connection, {"person": person.id}

    def find(self, key: str, since: int) -> Receipt | None:
        row = self._connection.execute(_FIND, {**self._whose, "key": key, "since": since}).first()
        return Receipt(*row) if row else None

    def add(self, key: str, receipt: Receipt, now: int) -> None:
        """Raises `Conflict` if a twin of the request has been acted on meanwhile."""
        try:
            self._connection.execute(_ADD, {**self._whose, "key": key, "at": now, **receipt._asdict()})
        except IntegrityError:
            raise Conflict from None

    def forget(self, before: int) -> None:
        self._connection.execute(_FORGET, {**self._whose, "before": before})
