"""A cache that is bounded by the size of what it holds."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_BYTES_AN_ENTRY = 300  # for its key and its place in the table


class Cache(Generic[T]):
    """Threads may share it. Each key is a digest of all that its value follows from, so none goes stale."""

    def __init__(self, most_bytes: int, size_of: Callable[[T], int]) -> None:
        self._most_bytes, self._size_of = most_bytes, size_of
        self._entries = OrderedDict[bytes, tuple[T, int]]()  # the longest unused first
        self._bytes = 0
        self._guard = threading.Lock()

    def get(self, digest: bytes, make: Callable[[], T]) -> T:
        with self._guard:
            if digest in self._entries:
                self._entries.move_to_end(digest)
                return self._entries[digest][0]
        value = make()
        size = _BYTES_AN_ENTRY + self._size_of(value)
        with self._guard:
            if digest not in self._entries:
                self._entries[digest] = value, size
                self._bytes += size
            while self._bytes > self._most_bytes:
                _, (_, freed) = self._entries.popitem(last=False)
                self._bytes -= freed
        return value
