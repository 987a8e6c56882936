"""Reading a game's rows in the order of their `seq`, a page at a time."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import BigInteger, Connection, Index, Select, Table, bindparam

Query: TypeAlias = "Select[*tuple[Any, ...]]"
Row: TypeAlias = Sequence[Any]

SEQ: Callable[[Any], int] = itemgetter(0)
UPTO = bindparam("upto", type_=BigInteger)  # the end of the range, for a query that skips most of its rows

_LAST_SEQ = 2**62


def paged(
    connection: Callable[[], Connection],
    query: Query,
    where: Mapping[str, object],
    after: int,
    upto: int | None,
    *,
    size: int,
    backwards: bool = False,
) -> Iterator[Row]:
    """The rows of a query that selects `seq` first, `size` at a time, with no cursor left open."""
    page = _page(query, tuple(where), backwards)

    def pages(after: int, upto: int) -> Iterator[Sequence[Row]]:
        while after < upto:
            span = {"start": upto if backwards else after, "upto": upto, "size": min(size, upto - after)}
            with connection().execute(page, {**where, **span}) as result:
                rows = result.cursor.fetchall()  # in half the time of SQLAlchemy's own rows
            is_last = len(rows) < size
            if rows and not after < SEQ(rows[-1]) <= upto:
                rows, is_last = [row for row in rows if after < SEQ(row) <= upto], True
            yield rows
            if is_last:
                return
            after, upto = (after, SEQ(rows[-1]) - 1) if backwards else (SEQ(rows[-1]), upto)

    return chain.from_iterable(pages(bound(after), bound(upto)))


def bound(seq: int | None) -> int:
    """A bound that means the same, and fits the database's integers."""
    return _LAST_SEQ if seq is None else max(-1, min(seq, _LAST_SEQ))


@cache
def _page(query: Query, where: tuple[str, ...], backwards: bool) -> Query:
    """A query for `size` rows on from `start`. Each is built once, since that takes longer than running it.

    The far end of the range stays out of the SQL: given both, a planner may prefer the range to an index.
    SQLite is told the index: left to choose, its newer versions read the whole game by the primary key.
    """
    seq, start = query.selected_columns.seq, bindparam("start", type_=BigInteger)
    for name in where:
        column = seq.table.c[name]
        query = query.where(column.in_(bindparam(name)) if name == "audience" else column == bindparam(name))
    if index := _best_index(seq.table, where):
        query = query.with_hint(seq.table, f"INDEXED BY {index.name}", "sqlite")
    query = (
        query.where(seq <= start).order_by(seq.desc())
        if backwards
        else query.where(seq > start).order_by(seq)
    )
    return query.limit(bindparam("size", type_=BigInteger))


def _best_index(table: Table, where: Collection[str]) -> Index | None:
    """Of those that give the rows in order, the one that narrows them by the most columns."""
    fitting = (index for index in table.indexes if set(index.columns.keys()) <= {*where, "seq"})
    return max(fitting, key=lambda index: len(index.columns), default=None)
