"""The same events and the same fold, kept in Turnwright's store and in the `eventsourcing` library's."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from eventsourcing import domain
from eventsourcing.application import Application
from eventsourcing.persistence import JSONTranscoder, Transcoding

from benchmarks.bench import Bench
from benchmarks.campaign import GAME, SYSTEM
from benchmarks.measuring import require
from turnwright.events import SHARED_EVENTS, chain
from turnwright.events.base import Event
from turnwright.events.envelope import Entry
from turnwright.game import reading
from turnwright.store import Store

_PROJECTION = SYSTEM.engine.projection
_FULL = 2  # what `PRAGMA synchronous` says when every commit reaches the disk

Commits = Sequence[Sequence[Entry]]


def commits_of(bench: Bench) -> Commits:
    with Store.open(bench.grown(bench.sizes.events)) as store, reading(store, GAME) as history:
        entries = islice(history.entries(), bench.sizes.events)
        return list(iter(lambda: list(islice(entries, bench.sizes.commit)), []))


def require_same(*states: Any) -> None:
    require(len(set(map(_PROJECTION.dump, states))) == 1, "the two logs came to different states")


class Ours:
    def __init__(self, path: str) -> None:
        self._store = Store.open(path, create=True)
        with self._store.create(GAME):
            pass

    def append(self, commits: Commits) -> Any:
        """What `Game.play` does with the events that it has decided, but for the snapshots."""
        state, previous = _PROJECTION.empty(), chain.GENESIS
        for entries in commits:
            for entry in entries:
                _PROJECTION.evolve(state, entry.event)
            records = list(SYSTEM.codec.seal(entries, previous))
            with self._store.write(GAME) as log:
                log.append(records)
            previous = records[-1].hash
        return state

    def rebuild(self) -> Any:
        with reading(self._store, GAME) as history:
            return history.context().state

    def close(self) -> None:
        self._store.close()


class Campaign(domain.Aggregate):
    """Its event is a class with an `apply`, which is quicker than the `@event` decorator."""

    def __init__(self) -> None:
        self.state = _PROJECTION.empty()

    class Happened(domain.Aggregate.Event):
        turn: str
        event: Event

        def apply(self, aggregate: Any) -> None:
            _PROJECTION.evolve(aggregate.state, self.event)


class _AsBuiltins(Transcoding):
    """One for each kind of event. msgspec converts all that is inside, which is quicker than one for each."""

    def __init__(self, kind: type[Event]) -> None:
        self.type, self.name = kind, str(kind.__struct_config__.tag)

    def encode(self, obj: Event) -> Any:
        return msgspec.to_builtins(obj)

    def decode(self, data: Any) -> Event:
        return msgspec.convert(data, self.type)


class _Campaigns(Application[Any]):
    def register_transcodings(self, transcoder: JSONTranscoder) -> None:
        super().register_transcodings(transcoder)
        for kind in (*SHARED_EVENTS, *SYSTEM.events):
            transcoder.register(_AsBuiltins(kind))


class Theirs:
    """It keeps no chain, and has no cipher or compressor to slow it."""

    def __init__(self, path: str) -> None:
        self._application = _Campaigns({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path})
        self._campaign = Campaign()
        with self._application.recorder.datastore.transaction(commit=False) as cursor:
            journal, synchronous = map(partial(_pragma, cursor), ("journal_mode", "synchronous"))
        require((journal, synchronous) == ("wal", _FULL), "the peer's commits are not as durable as ours")

    def append(self, commits: Commits) -> Any:
        for entries in commits:
            for entry in entries:
                self._campaign.trigger_event(Campaign.Happened, turn=entry.turn, event=entry.event)
            self._application.save(self._campaign)
        return self._campaign.state

    def rebuild(self) -> Any:
        return self._application.repository.get(self._campaign.id).state

    def close(self) -> None:
        self._application.close()


def _pragma(cursor: Any, name: str) -> object:
    cursor.execute(f"PRAGMA {name}")
    return cursor.fetchone()[0]
