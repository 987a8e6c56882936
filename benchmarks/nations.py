"""A turn of many nations and of few, from taking the lock to the GM's summary"""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, allocated, as_memory, as_time, by_turns, require, timed
from turnwright.commands import turns
from turnwright.store import Store


def measure(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.nations
    what = f"{many:,} nations / {few}"
    with _started(bench, many) as large, _started(bench, few) as small:
        runs = (partial(_run, large, many), partial(_run, small, few))
        times = by_turns(bench.sizes.repeats, *(partial(timed, run) for run in runs))
        yield Ratio(f"{what}, time", median(times[0]), median(times[1]), as_time, at_most=15)
        yield Ratio(f"{what}, memory", allocated(runs[0]), allocated(runs[1]), as_memory, at_most=12)


def _started(bench: Bench, nations: int) -> Store:
    store = Store.open(bench.new_path(), create=True)
    campaign.start(store, nations)
    return store


def _run(store: Store, nations: int) -> None:
    on_standing_orders = turns.run(store, campaign.GAME).data["missing"]
    require(len(on_standing_orders) == nations, "some nations took no part in the turn")
