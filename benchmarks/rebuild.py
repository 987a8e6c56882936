"""A campaign's state from its events, with no snapshots"""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.bench import Bench
from benchmarks.logs import Ours, Theirs, commits_of, require_same
from benchmarks.measuring import Ratio, as_time, by_turns, timed


def measure(bench: Bench) -> Iterator[Ratio]:
    with closing(Ours(bench.new_path())) as ours, closing(Theirs(bench.new_path())) as theirs:
        commits = commits_of(bench)
        appended = ours.append(commits), theirs.append(commits)
        del commits  # or each collection of garbage would have to look through them
        require_same(*appended, ours.rebuild(), theirs.rebuild())
        times = by_turns(bench.sizes.repeats, lambda: timed(theirs.rebuild), lambda: timed(ours.rebuild))
    what = f"{bench.sizes.events:,} events: eventsourcing / Turnwright"
    yield Ratio(what, median(times[0]), median(times[1]), as_time, at_least=12)
