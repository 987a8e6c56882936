"""Events to stored bytes and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property, reduce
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

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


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


class _Contents(msgspec.Struct, Generic[E], frozen=True, gc=False):
    """As much of an envelope as a fold needs, which is quicker to read."""

    event: E


class Codec:
    """Reads and writes the events of one game system."""

    def __init__(self, kinds: Sequence[type[Event]]) -> None:
        self.kinds = list(map(kind_of, kinds))
        self.kinds_with_attachments = [kind_of(k) for k in kinds if "attachments" in k.__struct_fields__]
        self._has_old_kinds = any(kind.upcast is not Event.upcast for kind in kinds)
        self._classes = kinds

    @cached_property
    def _envelope(self) -> Callable[[bytes], Envelope[Event]]:
        return _decoder(Envelope, self._classes)

    @cached_property
    def _contents(self) -> Callable[[bytes], _Contents[Event]]:
        return _decoder(_Contents, self._classes)

    def event(self, body: bytes) -> Event:
        try:
            return self._contents(body).event.upcast()
        except _UNREADABLE as error:
            raise _damaged(error) from None

    def events(self, bodies: Iterable[bytes]) -> Iterator[Event]:
        """As `event` reads each, with less work for each."""
        try:
            for contents in map(self._contents, bodies):
                yield contents.event.upcast() if self._has_old_kinds else contents.event
        except _UNREADABLE as error:
            raise _damaged(error) from None

    def entry(self, record: Record) -> Entry:
        try:
            envelope = self._envelope(record.body)
        except _UNREADABLE as error:
            raise _damaged(error) from None
        return Entry(record.seq, envelope.turn, envelope.at, envelope.event.upcast(), envelope.by)

    def entries(self, bodies: Iterable[bytes], first: int) -> Iterator[Entry]:
        """As `entry` reads each, for bodies that follow on from the event numbered `first`."""
        try:
            for seq, each in enumerate(map(self._envelope, bodies), first):
                yield Entry(seq, each.turn, each.at, each.event.upcast(), each.by)
        except _UNREADABLE as error:
            raise _damaged(error) from None

    def seal(self, entries: Iterable[Entry], previous: bytes) -> Iterator[Record]:
        """Chain entries on to the record whose hash is `previous`."""
        for entry, salt in zip(entries, chain.salts(), strict=False):
            event, audience = entry.event, entry.event.audience
            body = encode(Envelope(entry.turn, entry.at, audience, event, entry.by))
            # msgspec checks types only on decoding, and a stored event can never be changed, so check now.
            if self._contents(body).event != event:
                raise TypeError(f"{event!r} would not be read back as it was written")
            previous = chain.link(previous, audience == PUBLIC, chain.digest(salt, body))
            yield Record(entry.seq, entry.turn, kind_of(type(event)), audience, body, salt, previous)


def _decoder(generic: Any, kinds: Sequence[type[Event]]) -> Callable[[bytes], Any]:
    return msgspec.json.Decoder(generic[reduce(or_, kinds)]).decode


def _damaged(error: Exception) -> Refusal:
    return Refusal(f"an event is damaged, or comes from a newer Turnwright ({error})")
