"""A script for `turns`, which either version can run. It prints each turn's time, and then their replay's.

Whichever `turnwright` and `benchmarks` are on the path are used, so it holds only what both versions have.
"""

import gc
import json
import sys
from collections.abc import Callable
from importlib import import_module
from time import perf_counter
from typing import Any

import turnwright
from benchmarks.campaign import GAME
from turnwright.commands.history import replays
from turnwright.store import Store


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = perf_counter()
    result = work()
    return perf_counter() - began, result.data


def _turns_and_owner(store: Store) -> tuple[Any, Any]:
    if turnwright.__version__ == "0.1.0":
        return import_module("turnwright.commands.turns"), store
    from turnwright.commands.actors import Actor

    return import_module("turnwright.commands.play.turns"), Actor.owner(store)


def main(path: str, count: int) -> None:
    gc.set_threshold(100_000)  # as the command does, in both versions
    with Store.open(path) as store:
        turns, owner = _turns_and_owner(store)
        runs = [_timed(lambda: turns.run(owner, GAME))[0] for _ in range(count)]
        seconds, replay = _timed(lambda: replays.replay(owner, GAME, "1-Q1"))
    json.dump({"turns": runs, "replay": seconds, "identical": replay["identical"]}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
