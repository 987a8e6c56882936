"""Where requests wait, holding no thread: writes run in order of arrival, and few run at once.

Reads share a pool of 40 threads with everything else, so writes and heavy work may take only some of them.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakValueDictionary

import anyio
from anyio.lowlevel import RunVar

from turnwright.common.priority import urgent
from turnwright.common.problems import Unavailable
from turnwright.scheduling import wall

WRITERS = 8
# In one game. Two writes fight over the interpreter, so the second starts only if the first is slow.
POWERS_AT_ONCE = 2
_HEAD_START_SECONDS = 0.03
HEAVY_WORKERS = 3
LOCK_WAIT_SECONDS = 10
RETRY_SECONDS = 2  # after which a request that found the store busy should be sent again

_writers: RunVar[anyio.Semaphore] = RunVar("writers")
_heavy_workers: RunVar[anyio.Semaphore] = RunVar("heavy workers")
_lanes: RunVar[WeakValueDictionary[str, "_Lanes"]] = RunVar("lanes")


@dataclass(eq=False)
class Ticket:
    """A write's place in the queue. One with no power is for the whole game."""

    game: str
    power: str | None
    arrived: datetime = field(default_factory=lambda: wall.now())
    done: Future[None] = field(default_factory=Future)

    def follows(self, earlier: "Ticket") -> bool:
        """Different powers' writes do not wait for each other."""
        return self.game == earlier.game and (
            None in (self.power, earlier.power) or self.power == earlier.power
        )


class Queue:
    """The writes that have reached this server and have not been answered."""

    def __init__(self) -> None:
        self._tickets: list[Ticket] = []
        self._guard = threading.Lock()  # the scheduler's thread reads the tickets too
        # When the store last failed a write, and when that write had arrived.
        self._last_failure: tuple[float, datetime] | None = None

    @asynccontextmanager
    async def in_turn(self, game: str, power: str | None) -> AsyncIterator[Ticket]:
        ticket, began = Ticket(game, power), time.monotonic()
        with self._guard:
            ahead = [each for each in self._tickets if ticket.follows(each)]
            self._tickets.append(ticket)
        try:
            for earlier in reversed(ahead):
                if not earlier.done.done():
                    await asyncio.shield(asyncio.wrap_future(earlier.done))
            async with _lane(game) if power else nullcontext():
                self._check_not_stuck(began)
                yield ticket
        except Unavailable:
            self._last_failure = time.monotonic(), ticket.arrived
            raise
        finally:
            self.leave(ticket)

    @asynccontextmanager
    async def writer(self) -> AsyncIterator[None]:
        """One of the threads that may wait for the store's lock."""
        began = time.monotonic()
        async with _semaphore(_writers, WRITERS):
            self._check_not_stuck(began)
            try:
                yield
            except Unavailable:
                self._last_failure = time.monotonic(), wall.now()
                raise

    def leave(self, ticket: Ticket) -> None:
        with self._guard:
            if ticket in self._tickets:
                self._tickets.remove(ticket)
                ticket.done.set_result(None)

    def caught_up_to(self) -> datetime:
        """Every write that arrived before this has been dealt with. One that must be sent again has not."""
        with self._guard:
            waiting = [each.arrived for each in self._tickets[:1]]
        if (failure := self._last_failure) and time.monotonic() - failure[0] < 3 * RETRY_SECONDS:
            waiting.append(failure[1])
        return min([wall.now(), *waiting])

    def _check_not_stuck(self, waiting_since: float) -> None:
        """Give up after a long wait if the store has meanwhile failed an earlier write."""
        failure = self._last_failure
        if (
            failure
            and failure[0] > waiting_since
            and time.monotonic() - waiting_since > LOCK_WAIT_SECONDS / 2
        ):
            raise Unavailable("the store is busy, and nothing was done; try again in a moment")


def heavy_worker() -> anyio.Semaphore:
    """One of the threads that may go through a whole log, or try a battle many times."""
    return _semaphore(_heavy_workers, HEAVY_WORKERS)


@dataclass
class _Lanes:
    free: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(POWERS_AT_ONCE))
    latest: asyncio.Event | None = None  # set when the write that last took one is done


@asynccontextmanager
async def _lane(game: str) -> AsyncIterator[None]:
    """Where a power's write is served. A game's lanes last only while a request has one or waits for one."""
    if (by_game := _lanes.get(None)) is None:
        _lanes.set(by_game := WeakValueDictionary())
    lanes = by_game.setdefault(game, _Lanes())
    async with lanes.free:
        ahead, lanes.latest = lanes.latest, (done := asyncio.Event())
        try:
            if ahead:
                with anyio.move_on_after(_HEAD_START_SECONDS):
                    await ahead.wait()
            with urgent():
                yield
        finally:
            done.set()


def _semaphore(variable: RunVar[anyio.Semaphore], size: int) -> anyio.Semaphore:
    """A semaphore belongs to one event loop, and so is made in it."""
    if (semaphore := variable.get(None)) is None:
        variable.set(semaphore := anyio.Semaphore(size))
    return semaphore
