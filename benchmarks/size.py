"""What a nation's turn adds to a store, against release 0.1.0"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.campaign import GAME
from benchmarks.measuring import Ratio
from benchmarks.processes import Command, started_by
from benchmarks.versions import TODAY, Version, release


def measure(bench: Bench) -> Iterator[Ratio]:
    old = release()
    what = f"bytes for a nation's turn: today / {old.name}"
    yield Ratio(what, _growth(bench, TODAY), _growth(bench, old), "{:,.0f} B".format, at_most=0.5)


def _growth(bench: Bench, version: Version) -> float:
    """The file is whole once no process has it open, with its indexes and snapshots."""
    nations, turns = bench.sizes.nations[0], bench.sizes.timed_turns
    store = Path(started_by(version, bench, nations))
    before = store.stat().st_size
    Command(
        bench, "-m", "turnwright", "run", GAME, "--turns", str(turns), "--db", str(store), version=version
    )()
    return (store.stat().st_size - before) / (nations * turns)
