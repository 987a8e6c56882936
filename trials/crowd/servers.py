"""Two servers in this process, on one store that can be backed up and restored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Self
from unittest.mock import patch

from tests.server.support import Web
from turnwright.commands.actors import Actor
from turnwright.commands.games import setup
from turnwright.commands.history import backups
from turnwright.commands.letters import sending
from turnwright.events import dice
from turnwright.scheduling import wall
from turnwright.store import Store
from turnwright.store.unit import Unit


class Servers:
    def __init__(self, folder: Path) -> None:
        self._path, self._backup = folder / "game.db", folder / "backup.db"

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()

    def back_up(self) -> None:
        self._backup.unlink(missing_ok=True)
        backups.backup(Actor.owner(self._store), self._backup)

    def restore(self) -> None:
        self._store.close()
        backups.restore(Actor.owner(), str(self._path), self._backup)
        self._start()

    def _start(self) -> None:
        self._store = Store.open(str(self._path), create=True)
        self.first, self.second = Web(self._store), Web(self._store)


@contextmanager
def before_the_lock(cut_in: Callable[[], None]) -> Iterator[None]:
    """The next write that has decided, and is about to take the lock, first waits for this."""
    lock, waiting = Unit.lock, [cut_in]

    def lock_late(unit: Unit) -> object:
        if waiting:
            waiting.pop()()
        return lock(unit)

    with patch.object(Unit, "lock", lock_late):
        yield


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """The same dice, ids and times in every play of a seed."""
    chance = Random(seed)
    tokens = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    with (
        patch.object(dice, "random_seed", lambda: chance.randbytes(32).hex()),
        patch.object(setup, "secrets", tokens),
        patch.object(sending, "secrets", tokens),
        patch.object(wall, "now", lambda: datetime(2027, 1, 6, tzinfo=UTC)),
    ):
        yield
