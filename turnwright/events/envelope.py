"""Events to stored bytes and back."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec

from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.events import chain
from turnwright.events.base import PUBLIC, Event, kind_of
from turnwright.events.record import Record

E = TypeVar("E", covariant=True)

COMMAND_LINE = "the command line"  # who made an input, where nobody has a name

encode = msgspec.json.Encoder(decimal_format="number").encode


class Envelope(msgspec.Struct, Generic[E], frozen=True, gc=False, omit_defaults=True):
    """The body of a record: an event, when it was recorded, who may read it, and who made it if an input."""

    turn: Turn
    at: datetime
    audience: str
    event: E
    by: str | None = None


class Entry(msgspec.Struct, frozen=True, gc=False):
    """An event with its place in the log."""

    seq: int
    turn: Turn
    at: datetime
    event: Event
    by: str | None = None


class Codec:
    """Reads and writes the events of one game system."""

    def __init__(self, kinds: Sequence[type[Event]]) -> None:
        self.kinds = list(map(kind_of, kinds))
        envelope: Any = Envelope
        self._decode = msgspec.json.Decoder(envelope[reduce(or_, kinds)]).decode

    def open(self, body: bytes) -> Envelope[Event]:
        try:
            envelope: Envelope[Event] = self._decode(body)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"an event is damaged, or comes from a newer Turnwright ({error})") from None
        return envelope

    def event(self, body: bytes) -> Event:
        return self.open(body).event.upcast()

    def entry(self, record: Record) -> Entry:
        envelope = self.open(record.body)
        return Entry(record.seq, envelope.turn, envelope.at, envelope.event.upcast(), envelope.by)

    def seal(self, entries: Iterable[Entry], previous: bytes) -> Iterator[Record]:
        """Chain entries on to the record whose hash is `previous`."""
        for entry in entries:
            event, salt = entry.event, chain.new_salt()
            body = encode(Envelope(entry.turn, entry.at, event.audience, event, entry.by))
            # msgspec checks types only on decoding, and what is stored can never be mended.
            if self._decode(body).event != event:
                raise TypeError(f"{event!r} would not be read back as it was written")
            previous = chain.link(previous, event.audience == PUBLIC, chain.digest(salt, body))
            yield Record(entry.seq, entry.turn, event.kind, event.audience, body, salt, previous)
