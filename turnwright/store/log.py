"""One game's events and snapshots, within one unit of work."""

import heapq
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, starmap, takewhile
from typing import TypeVar

from sqlalchemy import (
    Connection,
    LargeBinary,
    Table,
    bindparam,
    cast,
    func,
    select,
)
from zlib_ng import zlib_ng

from turnwright.common.names import UnknownName
from turnwright.common.problems import Refusal
from turnwright.events.record import Record, chained
from turnwright.store import renaming
from turnwright.store.alarms import Alarm
from turnwright.store.attachments import Attachments
from turnwright.store.deleting import delete_game
from turnwright.store.outbox import Outbox
from turnwright.store.packs import Pack, runs
from turnwright.store.paging import SEQ, UPTO, Query, Row, bound, paged
from turnwright.store.restoring import RestoreMark
from turnwright.store.tables import events, games, packs, snapshots
from turnwright.store.unit import Conflict, Pending, Unit

T = TypeVar("T")

CHUNK = 1_000
_ROWS_AN_INSERT = 100  # an old SQLite takes at most 999 values
_RECORDS_AT_ONCE = 1_000  # that are packed and inserted
_PACKS_A_PAGE = 16

# SQLite lets an edit by hand leave text in a column of bytes. The casts leave that for the chain to find.
_BODY, _SALT, _HASH = (cast(events.c[name], LargeBinary) for name in ("body", "salt", "hash"))
_RECORDS = select(events.c.seq, events.c.turn, events.c.kind, events.c.audience, _BODY, _SALT, _HASH)
_LOOSE_BODIES = select(events.c.seq, _BODY).where(func.length(events.c.body) > 0, events.c.seq <= UPTO)
_PACKS = select(packs.c.seq, packs.c.first, cast(packs.c.data, LargeBinary))
_LOCK_GAME = (
    select(games.c.archived)
    .where(games.c.id == bindparam("game"), games.c.name == bindparam("name"))
    .with_for_update()
)
_SNAPSHOTS = select(snapshots.c.seq, cast(snapshots.c.data, LargeBinary))


class Log:
    """A game's log, with what its unit of work has appended. It and its iterators end with that unit."""

    is_cut_short = False  # see `holding`

    def __init__(
        self,
        unit: Unit,
        game: int,
        name: str,
        *,
        writable: bool,
        author: str | None = None,
        archived: bool = False,
    ) -> None:
        self.name = name
        self.is_archived = archived
        self.author = author
        self.alarm = Alarm(unit, game)
        self.restored = RestoreMark(unit, game)
        self._unit = unit
        self._game = game
        self._writable = writable
        self._first_seen: Record | None = None  # the head, when the log was opened for writing

    @property
    def outbox(self) -> Outbox:
        """In a log that is open for writing, this takes the lock."""
        return Outbox(self._unit.lock() if self._writable else self._unit.connection, self._game)

    @property
    def attachments(self) -> Attachments:
        """In a log that is open for writing, this takes the lock."""
        return Attachments(self._unit.lock() if self._writable else self._unit.connection, self._game)

    @property
    def opened_at(self) -> tuple[int, int]:
        """The number of the last stored event when this work was first attempted, and at this attempt."""
        return self._unit.first_seen[self._game], self._unit.pending[self._game].base

    def open(self, audiences: Collection[str] | None) -> None:
        """Begin to write. What others append for these audiences is a conflict. None means all audiences."""
        if self._unit.is_locked:
            self._lock_game()
        if pending := self._unit.pending.get(self._game):
            is_narrow = pending.audiences is not None and audiences is not None
            pending.audiences = {*(pending.audiences or ()), *(audiences or ())} if is_narrow else None
            return
        self._first_seen = self.head()
        base = self._first_seen.seq if self._first_seen else 0
        self._unit.pending[self._game] = Pending(self, base, None if audiences is None else set(audiences))
        self._unit.first_seen.setdefault(self._game, base)

    def flush(self) -> None:
        """Store what is pending, now that the unit has the lock."""
        pending = self._unit.pending[self._game]
        self._lock_game()
        if self._is_replaced() or next(self.records(after=pending.base, audiences=pending.audiences), None):
            raise Conflict
        head = self.head()
        has_moved = head is not None and head.seq != pending.base
        if pending.records:
            self.append(chained(pending.records, head) if head and has_moved else pending.records)
        if pending.drops_snapshots:
            self.drop_snapshots()
        if not has_moved:
            for seq, (version, packed) in pending.snapshots.items():
                self._insert_snapshot(seq, version, packed)
        pending.base, pending.records, pending.snapshots = head.seq if head else 0, [], {}

    def before_commit(self, step: Callable[[], None]) -> None:
        """Take a step under the lock once the work is done, in place of any that was set for this log."""
        self._unit.before_commit(self._game, step)

    def rename_beside(
        self, powers: Mapping[renaming.Named, str], audiences: Mapping[renaming.Named, str]
    ) -> None:
        """Give powers' new names to their seats and channels. This takes the lock."""
        renaming.rename_seats(self._unit.lock(), self._game, powers)
        renaming.rename_channels(self._unit.lock(), self._game, audiences)

    def read_once(self, question: Hashable, read: Callable[[], T]) -> T:
        """`Unit.read_once`, for a question about this log whose answer no pending record changes."""
        return self._unit.read_once((self._game, self.is_cut_short, question), read)

    def head(self) -> Record | None:
        """The last record."""
        if held := self._held:
            return held[-1]
        stored = self._records(self._rows(_RECORDS, {}, size=1, backwards=True))
        return self.read_once("head", lambda: next(stored, None))

    def last(self, kind: str) -> Record | None:
        held = (record for record in reversed(self._held) if record.kind == kind)
        stored = self._records(self._rows(_RECORDS, {"kind": kind}, size=1, backwards=True))
        return next(chain(held, stored), None)

    def hold(self, at: int | None = None) -> Record | None:
        """The event from which results are held back, now or at an event, if any. No rewind undoes it."""
        if self._held:
            return self._hold_at(at)
        return self.read_once(("hold", at), lambda: self._hold_at(at))

    def _hold_at(self, at: int | None) -> Record | None:
        held = next(self.records(upto=at, kinds=["results_held"], backwards=True), None)
        is_over = held and any(self.records(after=held.seq, upto=at, kinds=["results_released"]))
        return None if is_over else held

    def records(
        self,
        *,
        after: int = 0,
        upto: int | None = None,
        audiences: Collection[str] | None = None,
        kinds: Collection[str] | None = None,
        turn: str | None = None,
        backwards: bool = False,
    ) -> Iterator[Record]:
        """The records with `after < seq <= upto` that pass every filter given, in order or from the last."""
        where = {"audience": None if audiences is None else list(audiences), "turn": turn}
        held, upto = self._held_between(after, upto)
        # An index holds each kind in order, but not several: asked for those, a planner reads the whole game.
        streams = [
            self._rows(_RECORDS, where | {"kind": kind}, after, upto, size=CHUNK, backwards=backwards)
            for kind in ([None] if kinds is None else set(kinds))
        ]
        stored = self._records(heapq.merge(*streams, key=SEQ, reverse=backwards))
        wanted = (
            record
            for record in (reversed(held) if backwards else held)
            if (kinds is None or record.kind in kinds) and turn in (None, record.turn)
            if audiences is None or record.audience in audiences
        )
        return chain(wanted, stored) if backwards else chain(stored, wanted)

    def bodies(self, *, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """Just the bodies of those records, which is all that rebuilding needs."""
        held, upto = self._held_between(after, upto)
        stored = chain.from_iterable(self._runs_of_bodies(bound(after), self._end(upto)))
        return chain(stored, (record.body for record in held))

    def append(self, records: Iterable[Record]) -> None:
        """Add records, which the caller has numbered on from the head."""
        self._check_writable()
        self.check_not_archived()
        if pending := self._pending:
            pending.records += list(records)
        else:
            self._insert(records)

    def check_not_held(self, **handed_back: object) -> None:
        """A log that is cut short refuses, since nothing can be added to it: see `holding`."""

    def check_not_archived(self) -> None:
        if self.is_archived:
            raise Refusal(f"{self.name} is archived, and cannot be played until its GM brings it back")

    def set_archived(self, archived: bool) -> None:
        """An archived game takes no events and sends no notices. Those that were waiting are dropped."""
        self._check_writable()
        self._unit.lock().execute(games.update().filter_by(id=self._game).values(archived=archived))
        self.is_archived = archived
        self.alarm.set(None)
        self.before_commit(self.outbox.empty)

    def delete(self) -> None:
        """Remove the game for good, with all that is kept beside it."""
        self._check_writable()
        delete_game(self._unit.lock(), self._game)

    def snapshot(self, version: str, upto: int | None = None) -> tuple[int, bytes] | None:
        """The latest sound snapshot of this version with `seq <= upto`, as its seq and data."""
        held = (row for row in reversed(self._held_snapshots(version)) if row[0] <= bound(upto))
        stored = self._rows(_SNAPSHOTS, {"version": version}, -1, upto, size=1, backwards=True)
        return next(_sound(chain(held, stored)), None)

    def snapshots(self, version: str) -> Iterator[tuple[int, bytes]]:
        """Every sound snapshot of this version, oldest first."""
        stored = self._rows(_SNAPSHOTS, {"version": version}, -1, size=1)
        return _sound(chain(stored, self._held_snapshots(version)))

    def save_snapshot(self, seq: int, version: str, data: bytes) -> None:
        """Keep a snapshot, in place of any at the same seq, whatever its version."""
        self._check_writable()
        packed = zlib_ng.compress(data, level=2)
        if pending := self._pending:
            pending.snapshots[seq] = version, packed
        else:
            self._insert_snapshot(seq, version, packed)

    def drop_snapshots(self) -> None:
        self._check_writable()
        if pending := self._pending:
            pending.snapshots, pending.drops_snapshots = {}, True
        else:
            self._connection.execute(snapshots.delete().filter_by(game=self._game))

    @property
    def _connection(self) -> Connection:
        return self._unit.connection

    @property
    def _pending(self) -> Pending | None:
        return None if self._unit.is_locked else self._unit.pending.get(self._game)

    @property
    def _held(self) -> list[Record]:
        return self._pending.records if self._pending else []

    def _held_between(self, after: int, upto: int | None) -> tuple[list[Record], int | None]:
        """The pending records in a range, and where the stored part of that range ends."""
        if (pending := self._pending) is None:
            return [], upto
        base = pending.base
        return pending.records[max(0, after - base) : max(0, bound(upto) - base)], min(base, bound(upto))

    def _held_snapshots(self, version: str) -> list[tuple[int, bytes]]:
        held = self._pending.snapshots.items() if self._pending else ()
        return [(seq, packed) for seq, (its_version, packed) in held if its_version == version]

    def _insert_snapshot(self, seq: int, version: str, packed: bytes) -> None:
        self._connection.execute(snapshots.delete().filter_by(game=self._game, seq=seq))
        self._connection.execute(
            snapshots.insert(), {"game": self._game, "seq": seq, "version": version, "data": packed}
        )

    def _lock_game(self) -> None:
        archived = self._connection.scalar(_LOCK_GAME, {"game": self._game, "name": self.name})
        if archived is None:
            raise UnknownName(f"{self.name} has just been deleted, so nothing was done")
        self.is_archived = archived

    def _is_replaced(self) -> bool:
        """Whether the game was deleted since it was opened, and another took its name and its id."""
        seen = self._first_seen
        return seen is not None and next(self.records(after=seen.seq - 1, upto=seen.seq), None) != seen

    def _check_writable(self) -> None:
        if not self._writable:
            raise RuntimeError("this log was opened by Store.read, and not for writing")

    def _insert(self, records: Iterable[Record]) -> None:
        remaining = iter(records)
        while chunk := list(islice(remaining, _RECORDS_AT_ONCE)):
            rows, new_packs = list[Row](), []
            for run, pack in runs(chunk):
                rows += [self._values(record, b"" if pack else record.body) for record in run]
                if pack:
                    new_packs.append((self._game, *pack))
            self._insert_rows(events, rows)
            self._insert_rows(packs, new_packs)

    def _insert_rows(self, table: Table, rows: Sequence[Row]) -> None:
        for start in range(0, len(rows), _ROWS_AN_INSERT):
            some = rows[start : start + _ROWS_AN_INSERT]
            statement = _insertion(table, self._connection.dialect.paramstyle, len(some))
            self._connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))

    def _values(self, record: Record, body: bytes) -> Row:
        """In the order of the table's columns. SQLite's driver would seek an adapter for each `bytes`."""
        salt, hash = bytearray(record.salt), bytearray(record.hash)
        return self._game, record.seq, record.turn, record.kind, record.audience, bytearray(body), salt, hash

    def _records(self, rows: Iterable[Row]) -> Iterator[Record]:
        """Rows as records, each with its body, wherever that is kept."""
        first, bodies = 0, list[bytes]()
        for seq, turn, kind, audience, body, salt, hash in rows:
            if not body:
                if not first <= seq < first + len(bodies):
                    pack = next(self._packs(seq - 1, seq, size=1), None)
                    first, bodies = (pack.first, pack.bodies()) if pack else (seq, [])
                body = bodies[seq - first] if seq - first < len(bodies) else b""
            yield Record(seq, turn, kind, audience, body, salt, hash)

    def _runs_of_bodies(self, after: int, upto: int) -> Iterator[Sequence[bytes]]:
        """Packs and unpacked bodies, merged in order. This passes over the rows of the packed events."""
        loose = ((seq, [body]) for seq, body in self._rows(_LOOSE_BODIES, {}, after, upto, size=CHUNK))
        packed = (
            (
                max(pack.first, after + 1),
                pack.bodies()[max(0, after + 1 - pack.first) : upto + 1 - pack.first],
            )
            for pack in self._packs(after, upto, size=_PACKS_A_PAGE)
        )
        last = after
        for first, bodies in heapq.merge(loose, packed, key=SEQ):
            if first <= last:
                raise Refusal(f"{self.name} is damaged: its store holds event {first} twice")
            last = first + len(bodies) - 1
            yield bodies

    def _packs(self, after: int, upto: int, size: int) -> Iterator[Pack]:
        """Those that hold an event with `after < seq <= upto`."""
        rows = paged(lambda: self._connection, _PACKS, {"game": self._game}, after, None, size=size)
        return takewhile(lambda pack: pack.first <= upto, starmap(Pack, rows if after < upto else ()))

    def _end(self, upto: int | None) -> int:
        """The last event that may be read, of those that are asked for."""
        return bound(upto)

    def _rows(
        self,
        query: Query,
        where: Mapping[str, object],
        after: int = 0,
        upto: int | None = None,
        *,
        size: int,
        backwards: bool = False,
    ) -> Iterator[Row]:
        where = {"game": self._game} | {name: value for name, value in where.items() if value is not None}
        end = self._end(upto)
        return paged(lambda: self._connection, query, where, after, end, size=size, backwards=backwards)


def _insertion(table: Table, paramstyle: str, rows: int) -> str:
    """SQL to add so many rows. SQLAlchemy would take as long over their values as the database does."""
    columns = table.c.keys()
    row = f"({', '.join(['?' if paramstyle == 'qmark' else '%s'] * len(columns))})"
    return f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES {', '.join([row] * rows)}"


@lru_cache(maxsize=1)
def _unpacked(snapshot: bytes) -> bytes:
    """In the rush before a deadline, every request reads the same one."""
    return zlib_ng.decompress(snapshot)


def _sound(rows: Iterable[Row]) -> Iterator[tuple[int, bytes]]:
    for seq, packed in rows:
        try:
            data = _unpacked(packed)
        except zlib_ng.error:  # type: ignore[misc]  # its stub makes it no class
            continue
        yield seq, data
