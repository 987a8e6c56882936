"""Turns of nations with standing orders, and their replay, against release 0.1.0"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.campaign import GAME
from benchmarks.measuring import Ratio, as_time, by_turns, require
from benchmarks.processes import Command, started_by
from benchmarks.versions import TODAY, Version, release

_SCRIPT = Path(__file__).with_name("timed_turns.py")
_TARGET = 3


class _Times(NamedTuple):
    first: float  # a turn, in a process that has run none
    later: float
    replay: float


def measure(bench: Bench) -> Iterator[Ratio]:
    nations, versions = bench.sizes.nations[0], (release(), TODAY)
    stores = {version: started_by(version, bench, nations) for version in versions}
    rounds = [[_times(bench, *side) for side in stores.items()] for _ in range(2 * bench.sizes.repeats - 1)]
    old, new = (_Times(*map(median, zip(*side, strict=True))) for side in zip(*rounds, strict=True))
    against = f"{versions[0].name} / today"
    yield Ratio(
        f"{nations} nations, a later turn: {against}", old.later, new.later, as_time, at_least=_TARGET
    )
    yield Ratio(f"a process's first turn: {against}", old.first, new.first, as_time, at_least=_TARGET)
    yield Ratio(f"their replay: {against}", old.replay, new.replay, as_time, at_least=_TARGET)

    commands = [
        Command(bench, "-m", "turnwright", "run", GAME, "--db", path, version=version)
        for version, path in stores.items()
    ]
    by_turns(1, *commands)  # each writes its bytecode
    whole = by_turns(bench.sizes.repeats, *commands)
    yield Ratio(f"the whole `run` command: {against}", median(whole[0]), median(whole[1]), as_time)


def _times(bench: Bench, version: Version, store: str) -> _Times:
    copy = shutil.copy(store, bench.new_path())
    script = Command(bench, str(_SCRIPT), copy, str(bench.sizes.timed_turns), version=version)
    script()
    found = json.loads(script.printed)
    require(found["identical"], f"the replay of {version.name} differs from its record")
    first, *later = found["turns"]
    return _Times(first, median(later), found["replay"])
