"""Playing a playtest's games on every core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from turnwright.commands.playtests.plans import Plan
from turnwright.commands.playtests.playing import GameRecord, play

_SECONDS_BETWEEN_CHECKS = 0.2
_NICENESS = 10


def played_here(plan: Plan) -> Iterator[GameRecord]:
    return map(partial(play, plan), range(plan.terms.games))


def played_in_workers(
    plan: Plan, workers: int, is_stopped: Callable[[], bool] = lambda: False
) -> Iterator[GameRecord]:
    """In other processes, which give way to all other work. The games come in order, so a run repeats.

    They are spawned, since a process that has threads cannot be forked safely.
    """
    games = plan.terms.games
    with multiprocessing.get_context("spawn").Pool(min(workers, games), _begin, gc.get_threshold()) as pool:
        records = pool.imap(partial(play, plan), range(games))
        while games and not is_stopped():
            with suppress(multiprocessing.TimeoutError):
                yield records.next(_SECONDS_BETWEEN_CHECKS)
                games -= 1


def _begin(*garbage_thresholds: int) -> None:
    gc.set_threshold(*garbage_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets it too, and ends its workers
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
