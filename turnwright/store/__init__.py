"""The log in SQL, on SQLite or PostgreSQL. It handles bytes and knows no game."""

from turnwright.store.log import Log
from turnwright.store.store import Store

__all__ = ["Log", "Store"]
