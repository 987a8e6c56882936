"""Records to store, and a way into the database that goes round the store."""

import sqlite3
from contextlib import closing

from turnwright.events.record import Record
from turnwright.store import Store


def record(seq, *, turn="1001-Q1", kind="built", audience="public", body=None):
    return Record(seq, turn, kind, audience, b"%d" % seq if body is None else body, b"salt", b"hash")


def records(first, last):
    return [record(seq) for seq in range(first, last + 1)]


def add(store, game, new):
    with store.write(game) as log:
        log.append(new)


def stored(store, game):
    with store.read(game) as log:
        return list(log.records())


def make_store(location, count=3):
    """Leave a closed store that holds the game Ether."""
    with Store.open(str(location), create=True) as store, store.create("Ether") as log:
        log.append(records(1, count))


def is_postgres(location):
    return str(location).startswith("postgres")


def sql(location, statement):
    """Run a statement as someone at the database's own shell would."""
    if is_postgres(location):
        import psycopg

        connection = psycopg.connect(location, autocommit=True)
    else:
        connection = sqlite3.connect(location, isolation_level=None)
    with closing(connection):
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []
