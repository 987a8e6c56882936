"""Long work gives way to a player's write in another thread.

Python runs one thread at a time. A write lets go of the interpreter at each of its hundreds of calls to the
database, and beside a thread that only computes it would have to wait to get it back every time.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_LONGEST_PAUSE = 0.25  # seconds
# After a pause, how many times as long the work goes on before it will pause again. So it is never starved,
# and loses little to a write that is not getting done, perhaps because it waits for this work's lock.
_RUN_AFTER_A_PAUSE, _RUN_AFTER_A_VAIN_ONE = 0.5, 10

_urgent: set[object] = set()
_changed = threading.Condition()


@contextmanager
def urgent() -> Iterator[None]:
    """Around short work that someone is waiting for."""
    mark = object()
    _urgent.add(mark)
    try:
        yield
    finally:
        with _changed:
            _urgent.remove(mark)
            _changed.notify_all()


def giving_way(steps: Iterable[T]) -> Iterator[T]:
    """The same steps, with a pause between two of them while there is urgent work."""
    runs_until = 0.0
    for step in steps:
        yield step
        if _urgent and (began := monotonic()) >= runs_until:
            with _changed:
                is_done = _changed.wait_for(lambda: not _urgent, _LONGEST_PAUSE)
            now = monotonic()
            runs_until = now + (now - began) * (_RUN_AFTER_A_PAUSE if is_done else _RUN_AFTER_A_VAIN_ONE)
