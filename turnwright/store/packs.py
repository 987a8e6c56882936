"""The bodies of a run of events, compressed together. Alone, each would hardly shrink.

A packed event keeps its row in `events`, with an empty body. Its bytes come back exactly, so its hash holds.
The format is zlib's, which zlib-ng reads twice as fast as Python's own module.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import msgspec
from zlib_ng import zlib_ng

from turnwright.events.record import Record

FEWEST, MOST = 24, 128  # events in a pack

_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(list[bytes]).decode


class Pack(NamedTuple):
    seq: int  # of its last event
    first: int
    data: bytes

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Pack":
        data = zlib_ng.compress(_encode([record.body for record in records]), level=2)
        return cls(records[-1].seq, records[0].seq, data)

    def bodies(self) -> list[bytes]:
        """Those of a damaged pack are empty, so that the chain shows where the damage begins."""
        count = self.seq - self.first + 1
        try:
            bodies = _decode(zlib_ng.decompress(self.data))
        except (zlib_ng.error, msgspec.DecodeError):  # type: ignore[misc]  # its stub makes it no class
            bodies = []
        return bodies if len(bodies) == count else [b""] * min(count, MOST)


def runs(records: Iterable[Record]) -> Iterator[tuple[list[Record], Pack | None]]:
    """The records in runs, each with its pack if it has one.

    Public events have none, since most commands look one of them up alone, such as the turn's opening.
    """
    for is_public, alike in groupby(records, lambda record: record.is_public):
        while run := list(islice(alike, MOST)):
            yield run, None if is_public or len(run) < FEWEST else Pack.of(run)
