"""A unit of work: it reads one moment of the store with no lock, and takes the lock only to write."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sqlalchemy import Connection

from turnwright.events.record import Record
from turnwright.store.database import Database

if TYPE_CHECKING:
    from turnwright.store.log import Log

T = TypeVar("T")

_MOST_ANSWERS = 64  # that a unit remembers, so that one which reads a whole log stays small


class Conflict(Exception):
    """Something that the work had read was changed before the work could be kept."""


@dataclass
class Pending:
    """What a unit has written to one game's log, and holds back until it has the lock."""

    log: "Log"
    base: int  # the number of the last stored event, when the unit first opened the log for writing
    audiences: set[str] | None  # those whose events the work has used, or None for all
    records: list[Record] = field(default_factory=list)
    snapshots: dict[int, tuple[str, bytes]] = field(default_factory=dict)  # each version and packed state
    drops_snapshots: bool = False


class Unit:
    """One attempt at some work, for one thread. On a clean exit all of it is kept, and otherwise none.

    Until `lock` is called it reads the store as it was at one moment, and appends are only `pending`.
    """

    def __init__(self, database: Database, earlier: "Unit | None" = None, *, eager: bool = False) -> None:
        self.pending: dict[int, Pending] = {}  # by game
        # Each game's `base` at the first attempt.
        self.first_seen: dict[int, int] = earlier.first_seen if earlier else {}
        self.eager = eager  # it takes the lock as soon as it means to write, so that it cannot conflict
        self.is_locked = False
        self._database = database
        self._transaction = ExitStack()
        self._connection: Connection | None = None
        self._last_steps: dict[object, Callable[[], None]] = {}
        self._is_spoilt = False
        self._answers: dict[Hashable, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with self._transaction:
            if error:
                raise error  # through the transaction, which rolls back and words the database's faults
            self._finish()

    @property
    def connection(self) -> Connection:
        if self._connection is None:
            self._connection = self._begin(write=False)
        return self._connection

    def read_once(self, question: Hashable, read: Callable[[], T]) -> T:
        """Until the lock is taken the store stands still, so a question has one answer. Keep that small."""
        if self.is_locked:
            return read()
        if question in self._answers:
            answer: T = self._answers[question]
            return answer
        if len(self._answers) == _MOST_ANSWERS:
            self._answers.clear()
        self._answers[question] = answer = read()
        return answer

    def lock(self) -> Connection:
        """Begin to write, and store what is pending. Raises `Conflict` if a log has moved on under it."""
        if not self.is_locked:
            self._transaction.close()
            self._connection, self.is_locked = self._begin(write=True), True
            for _, pending in sorted(self.pending.items()):  # one order for all, so that no two deadlock
                pending.log.flush()
        return self.connection

    def before_commit(self, key: object, step: Callable[[], None]) -> None:
        """Take a step under the lock, once the work is done. It replaces an earlier one with that key."""
        self._last_steps[key] = step

    @contextmanager
    def undoable(self) -> Iterator[None]:
        """A part of the work that leaves no trace if it fails."""
        if self.is_locked:
            with self.connection.begin_nested():
                yield
            return
        before = {game: (len(each.records), dict(each.snapshots)) for game, each in self.pending.items()}
        try:
            yield
        except BaseException:
            self._is_spoilt = self.is_locked  # it took the lock midway, and there is no savepoint to go to
            for game, pending in self.pending.items():
                count, pending.snapshots = before.get(game, (0, {}))
                del pending.records[count:]
            raise

    def _begin(self, *, write: bool) -> Connection:
        return self._transaction.enter_context(self._database.transaction(write=write))

    def _finish(self) -> None:
        if self._is_spoilt:
            raise RuntimeError("the work went on after a failure that could not be undone")
        if self._last_steps or any(each.records or each.snapshots for each in self.pending.values()):
            self.lock()
        while self._last_steps:
            self._last_steps.pop(next(iter(self._last_steps)))()
