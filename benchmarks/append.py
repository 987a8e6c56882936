"""Events folded, encoded and committed to disk"""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.bench import Bench
from benchmarks.logs import Ours, Theirs, commits_of, require_same
from benchmarks.measuring import Ratio, as_time, by_turns, frozen_heap, timed


def measure(bench: Bench) -> Iterator[Ratio]:
    commits, states = commits_of(bench), []

    def appending(side: type[Ours | Theirs]) -> float:
        with closing(side(bench.new_path())) as log:
            return timed(lambda: states.append(log.append(commits)))

    with frozen_heap():
        theirs, ours = by_turns(bench.sizes.repeats, lambda: appending(Theirs), lambda: appending(Ours))
    require_same(*states)
    what = f"{bench.sizes.events:,} events: eventsourcing / Turnwright"
    yield Ratio(what, median(theirs), median(ours), as_time, at_least=1.5)
