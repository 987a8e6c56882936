"""The command line in a process of its own, which tells how far its write has come."""

import json
import multiprocessing
import os
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sqlalchemy import Engine, Pool, event

from trials import Fault, ensure
from turnwright.cli import main

_PATIENCE = 120  # seconds, after which a process is taken to hang

# Children are forked from a server that has done the imports, and that has never opened a store.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        "trials.mishaps",
        "turnwright.terminal.campaign",
        "turnwright.commands.play.turns",
        "turnwright.systems.after_ether",
        "turnwright.store.postgres",
        "sqlalchemy.dialects.postgresql",
        "sqlalchemy.dialects.sqlite",
    ]
)


class Stage(IntEnum):
    STARTING = 0
    WAITING = 1  # for the lock
    CHECKING = 2  # under the lock, that what it decided from has not changed
    WRITING = 3  # events have been inserted
    COMMITTING = 4
    COMMITTED = 5


class Ending(NamedTuple):
    stage: Stage
    status: int
    answer: dict[str, Any]  # empty if it was killed before it had answered

    @property
    def refusal(self) -> str:
        return "; ".join(problem["message"] for problem in self.answer.get("problems", ()))


class Child:
    """`turnwright WORDS --json`. With a `file_size`, it can write to no file past that many bytes."""

    def __init__(
        self, location: str, words: Sequence[str], stdin: str = "", file_size: int | None = None
    ) -> None:
        self._folder = TemporaryDirectory()
        folder = Path(self._folder.name)
        (folder / "in").write_text(stdin, encoding="utf-8")
        self._stages, theirs = _PROCESSES.Pipe(duplex=False)
        self._stage = Stage.STARTING
        self._process = _PROCESSES.Process(
            target=_run, args=([*words, "--json", "--db", location], folder, theirs, file_size), daemon=True
        )
        self._process.start()
        theirs.close()

    def reach(self, stage: Stage) -> bool:
        """Wait until it has come so far, or has ended."""
        with suppress(EOFError):
            while self._stage < stage:
                ensure(self._stages.poll(_PATIENCE), f"a process hangs, {self._stage.name.lower()}")
                self._stage = max(self._stage, self._stages.recv())
        return self._stage >= stage

    def kill(self) -> Ending:
        self._process.kill()
        return self.finish()

    def finish(self) -> Ending:
        self.reach(Stage.COMMITTED)
        self._process.join(_PATIENCE)
        status = self._process.exitcode
        with self._folder as folder, self._stages:
            out, err = (
                Path(folder, name).read_text() if Path(folder, name).exists() else "" for name in _OUT
            )
        if status is None:
            self._process.kill()
            raise Fault("a process hangs")
        ensure(not err and (status < 0 or out), f"a process ended with {status}, and said: {err}")
        return Ending(self._stage, status, json.loads(out) if out.endswith("\n") else {})


_OUT = ("out", "err")


def _run(words: list[str], folder: Path, stages: Connection, file_size: int | None) -> None:
    sys.argv, sys.stdin = ["turnwright", *words], (folder / "in").open()
    for descriptor, name in enumerate(_OUT, 1):
        os.dup2(os.open(folder / name, os.O_WRONLY | os.O_CREAT), descriptor)
    if file_size is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
    _report_stages(stages)
    main()


def _report_stages(stages: Connection) -> None:
    reached = Stage.STARTING

    def reach(stage: Stage, when: bool) -> None:
        nonlocal reached
        if when and stage > reached:
            stages.send(reached := stage)

    def locks(statement: str) -> bool:
        return statement == "BEGIN IMMEDIATE" or statement.endswith("FOR UPDATE")

    def before(connection: Any, cursor: Any, statement: str, *_: Any) -> None:
        reach(Stage.WAITING, locks(statement))

    def after(connection: Any, cursor: Any, statement: str, *_: Any) -> None:
        reach(Stage.CHECKING, locks(statement))
        reach(Stage.WRITING, statement.startswith("INSERT INTO events"))

    event.listen(Engine, "before_cursor_execute", before)
    event.listen(Engine, "after_cursor_execute", after)
    event.listen(Engine, "commit", lambda _: reach(Stage.COMMITTING, reached == Stage.WRITING))
    event.listen(Pool, "checkin", lambda *_: reach(Stage.COMMITTED, reached == Stage.COMMITTING))
