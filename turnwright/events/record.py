"""An event as the store holds it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple, Self

import msgspec

from turnwright.events import chain
from turnwright.events.base import PUBLIC


class Record(msgspec.Struct, frozen=True, gc=False):
    """One link of a game's chain.

    `body` is the truth. `turn`, `kind` and `audience` repeat what it says, so that they can be searched.
    """

    seq: int
    turn: str
    kind: str
    audience: str
    body: bytes
    salt: bytes
    hash: bytes

    @property
    def is_public(self) -> bool:
        return self.audience == PUBLIC


def chained(records: Iterable[Record], head: Record) -> Iterator[Record]:
    """The same events, numbered and linked on from another head."""
    for record in records:
        hash = chain.link(head.hash, record.is_public, chain.digest(record.salt, record.body))
        yield (head := msgspec.structs.replace(record, seq=head.seq + 1, hash=hash))


class Attachment(NamedTuple):
    """A file that an event names by its digest."""

    digest: str  # SHA-256, in hexadecimal
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(sha256(data).hexdigest(), data)

    @property
    def is_sound(self) -> bool:
        return self.digest == sha256(self.data).hexdigest()
