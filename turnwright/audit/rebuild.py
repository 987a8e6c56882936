"""Folding a whole log from its first event, trusting no snapshot."""

from collections.abc import Iterable, Iterator

from turnwright.audit.links import Broken
from turnwright.common.problems import Refusal
from turnwright.events.game import TurnOpened
from turnwright.events.record import Record
from turnwright.events.revision import Rewound
from turnwright.history import History, snapshot_version


def states_at_openings(history: History, records: Iterable[Record]) -> Iterator[tuple[int, bytes]]:
    """The state at the opening of each turn, undone turns included, as a snapshot would hold it."""
    projection, decode = history.system.engine.projection, history.system.codec.event
    rewinds = (decode(record.body) for record in history.log.records(kinds=["rewound"]))
    returned_to = {event.to: b"" for event in rewinds if isinstance(event, Rewound)}
    state = projection.empty()
    for record in records:
        try:
            event = decode(record.body)
            if isinstance(event, Rewound):
                state = projection.load(returned_to[event.to])
            projection.evolve(state, event)
        except Refusal as refusal:
            raise Broken(record.seq, f"cannot be read: {refusal}") from None
        except (LookupError, ValueError):
            raise Broken(record.seq, "does not fit the events before it") from None
        if record.seq in returned_to:
            returned_to[record.seq] = projection.dump(state)
        if isinstance(event, TurnOpened):
            yield record.seq, projection.dump(state)


def save_snapshots(history: History, records: Iterable[Record]) -> int:
    history.log.drop_snapshots()
    saved = 0
    for seq, state in states_at_openings(history, records):
        history.log.save_snapshot(seq, snapshot_version(history.system), state)
        saved += 1
    return saved


def check_snapshots(history: History, records: Iterable[Record]) -> int:
    """Check each stored snapshot against a rebuild, and return how many there are."""
    stored = history.log.snapshots(snapshot_version(history.system))
    snapshot, checked = next(stored, None), 0
    for rebuilt in states_at_openings(history, records):
        if snapshot == rebuilt:
            snapshot, checked = next(stored, None), checked + 1
    if snapshot is not None:
        raise Broken(
            snapshot[0], "is sound, but its snapshot differs from a rebuild; `rebuild` replaces the snapshots"
        )
    return checked
