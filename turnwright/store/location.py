"""Which database a path or URL means. No message here quotes a URL, since it may hold a password."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.store.database import Database
from turnwright.store.sqlite import SQLite

_POSTGRES = {"postgres", "postgresql", "postgresql+psycopg"}
_MEANT_AS_URL = regex(r"://|^(postgres(ql)?|sqlite)(\+\w+)?:")
_AT_IN_PASSWORD = regex(r"://[^:/]*:[^@]*@.*@")  # the rest of it would be shown, as the host
_FORMS = "give a file's path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST:PORT/DATABASE"


def database_at(location: str, *, create: bool, lock_wait: float) -> Database:
    """The database at a location, not yet connected to."""
    if not _MEANT_AS_URL.search(location):
        return _sqlite(location, create=create, lock_wait=lock_wait)
    if _AT_IN_PASSWORD.search(location):
        raise Refusal("the store's URL has more than one '@'; in a password, write it as %40")
    try:
        url = make_url(location)
        if url.drivername in _POSTGRES:
            return _postgres(url, lock_wait=lock_wait)
    except (ArgumentError, ValueError):
        raise Refusal(f"the store's URL cannot be read; {_FORMS}") from None
    if url.drivername != "sqlite" or url.host or url.query:
        raise Refusal(f"the store's URL is of a kind that is not supported; {_FORMS}")
    return _sqlite(url.database or "", create=create, lock_wait=lock_wait)


def _sqlite(path: str, *, create: bool, lock_wait: float) -> Database:
    if path in ("", ":memory:") or "\0" in path:
        raise Refusal(f"the store needs a place to be kept; {_FORMS}")
    return SQLite(Path(path), create=create, lock_wait=lock_wait)


def _postgres(url: URL, *, lock_wait: float) -> Database:
    (url.host or "").encode("idna")  # psycopg would let this ValueError out on connecting
    try:
        from turnwright.store.postgres import Postgres
    except ImportError as error:
        raise Refusal(
            "PostgreSQL needs psycopg; install the `postgres` extra: pip install 'turnwright[postgres]'"
        ) from error
    return Postgres(url, lock_wait=lock_wait)
