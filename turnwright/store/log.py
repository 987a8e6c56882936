"""One game's events and snapshots, within one transaction."""

import heapq
import zlib
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from operator import itemgetter
from typing import Any, TypeAlias

from msgspec.structs import astuple
from sqlalchemy import BigInteger, Connection, LargeBinary, Select, bindparam, cast, select

from turnwright.events.record import Record
from turnwright.store.alarms import Alarm
from turnwright.store.outbox import Outbox
from turnwright.store.tables import events, snapshots

_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_Row: TypeAlias = Sequence[Any]

CHUNK = 1_000
_ROWS_AN_INSERT = 100  # an old SQLite takes at most 999 values
_LAST_SEQ = 2**62
_SEQ: Callable[[Any], int] = itemgetter(0)
_AFTER, _SIZE = bindparam("after", type_=BigInteger), bindparam("size", type_=BigInteger)

# SQLite lets an edit by hand leave text in a column of bytes. The casts leave that for the chain to find.
_BODY, _SALT, _HASH = (cast(events.c[name], LargeBinary) for name in ("body", "salt", "hash"))
_RECORDS = select(events.c.seq, events.c.turn, events.c.kind, events.c.audience, _BODY, _SALT, _HASH)
_BODIES = select(events.c.seq, _BODY)
_SNAPSHOTS = select(snapshots.c.seq, cast(snapshots.c.data, LargeBinary))


class Log:
    """A game's log. It and its iterators last as long as the `with` block that gave it."""

    def __init__(
        self, connection: Connection, game: int, name: str, *, writable: bool, author: str | None = None
    ) -> None:
        self.name = name
        self.author = author
        self.alarm, self.outbox = Alarm(connection, game), Outbox(connection, game)
        self._connection = connection
        self._game = game
        self._writable = writable

    def head(self) -> Record | None:
        """The last record."""
        query = _RECORDS.where(events.c.game == self._game).order_by(events.c.seq.desc()).limit(1)
        row = self._connection.execute(query).first()
        return Record(*row) if row else None

    def last(self, kind: str) -> Record | None:
        query = _RECORDS.filter_by(game=self._game, kind=kind).order_by(events.c.seq.desc()).limit(1)
        row = self._connection.execute(query).first()
        return Record(*row) if row else None

    def records(
        self,
        *,
        after: int = 0,
        upto: int | None = None,
        audiences: Collection[str] | None = None,
        kinds: Collection[str] | None = None,
        turn: str | None = None,
    ) -> Iterator[Record]:
        """The records with `after < seq <= upto` that pass every filter given, in order."""
        query = _RECORDS.where(events.c.game == self._game)
        if audiences is not None:
            query = query.where(events.c.audience.in_(list(audiences)))
        if turn is not None:
            query = query.where(events.c.turn == turn)
        # An index holds each kind in order, but not several: asked for those, a planner reads the whole game.
        queries = [query] if kinds is None else [query.where(events.c.kind == kind) for kind in set(kinds)]
        streams = [self._stream(query, after, upto, CHUNK) for query in queries]
        return starmap(Record, heapq.merge(*streams, key=_SEQ))

    def bodies(self, *, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """Just the bodies of those records, which is all that rebuilding needs."""
        query = _BODIES.where(events.c.game == self._game)
        return map(itemgetter(1), self._stream(query, after, upto, CHUNK))

    def append(self, records: Iterable[Record]) -> None:
        """Add records, which the caller has numbered on from the head."""
        self._check_writable()
        rows = ((self._game, *astuple(record)) for record in records)
        while chunk := list(islice(rows, _ROWS_AN_INSERT)):
            statement = _insertion(self._connection.dialect.paramstyle, len(chunk))
            self._connection.exec_driver_sql(statement, tuple(chain.from_iterable(chunk)))

    def snapshot(self, version: str, upto: int | None = None) -> tuple[int, bytes] | None:
        """The latest sound snapshot of this version with `seq <= upto`, as its seq and data."""
        query = self._snapshots_of(version).order_by(snapshots.c.seq.desc()).limit(1)
        last = _bound(upto)
        while row := self._connection.execute(query.where(snapshots.c.seq <= last)).first():
            seq, packed = row
            if (data := _unpacked(packed)) is not None:
                return seq, data
            last = seq - 1
        return None

    def snapshots(self, version: str) -> Iterator[tuple[int, bytes]]:
        """Every sound snapshot of this version, oldest first."""
        for seq, packed in self._stream(self._snapshots_of(version), after=-1, upto=None, size=1):
            if (data := _unpacked(packed)) is not None:
                yield seq, data

    def save_snapshot(self, seq: int, version: str, data: bytes) -> None:
        """Keep a snapshot, in place of any at the same seq, whatever its version."""
        self._check_writable()
        row = {"game": self._game, "seq": seq, "version": version, "data": zlib.compress(data, level=1)}
        self._connection.execute(snapshots.delete().filter_by(game=self._game, seq=seq))
        self._connection.execute(snapshots.insert(), row)

    def drop_snapshots(self) -> None:
        self._check_writable()
        self._connection.execute(snapshots.delete().filter_by(game=self._game))

    def _check_writable(self) -> None:
        if not self._writable:
            raise RuntimeError("this log was opened by Store.read, without the game's lock")

    def _snapshots_of(self, version: str) -> _Query:
        return _SNAPSHOTS.where(snapshots.c.game == self._game, snapshots.c.version == version)

    def _stream(self, query: _Query, after: int, upto: int | None, size: int) -> Iterator[_Row]:
        """The rows of a query that selects `seq` first, `size` at a time, with no cursor left open."""
        return chain.from_iterable(self._pages(query, _bound(after), _bound(upto), size))

    def _pages(self, query: _Query, after: int, upto: int, size: int) -> Iterator[Sequence[_Row]]:
        """`upto` stays out of the SQL: given both ends of a range, SQLite prefers it to any index."""
        seq = query.selected_columns.seq
        page = query.where(seq > _AFTER).order_by(seq).limit(_SIZE)
        while after < upto:
            with self._connection.execute(page, {"after": after, "size": min(size, upto - after)}) as result:
                rows = (
                    result.cursor.fetchall()
                )  # the driver's own tuples, in half the time of SQLAlchemy's rows
            yield rows[: bisect_right(rows, upto, key=_SEQ)]
            after = _SEQ(rows[-1]) if len(rows) == size else upto


def _insertion(paramstyle: str, rows: int) -> str:
    """SQL to add so many rows. SQLAlchemy would take as long over their values as the database does."""
    columns = ("game", *Record.__struct_fields__)
    row = f"({', '.join(['?' if paramstyle == 'qmark' else '%s'] * len(columns))})"
    return f"INSERT INTO events ({', '.join(columns)}) VALUES {', '.join([row] * rows)}"


def _bound(seq: int | None) -> int:
    """A bound that means the same, and fits the database's integers."""
    return _LAST_SEQ if seq is None else max(-1, min(seq, _LAST_SEQ))


def _unpacked(packed: bytes) -> bytes | None:
    try:
        return zlib.decompress(packed)
    except zlib.error:
        return None
