"""A turn of many nations and of few, from taking the lock to the GM's summary"""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, Work, allocated, as_memory, as_time, by_turns, require, timed
from turnwright.commands.actors import Actor
from turnwright.commands.play import turns
from turnwright.store import Store


def measure(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.nations
    what = f"{many:,} nations / {few}"
    with _started(bench, many) as large, _started(bench, few) as small:
        sides = ((large, many), (small, few))
        times = by_turns(bench.sizes.repeats, *(partial(_turn, timed, *side) for side in sides))
        yield Ratio(f"{what}, time", median(times[0]), median(times[1]), as_time, at_most=15)
        peaks = [_turn(allocated, *side) for side in sides]
        yield Ratio(f"{what}, memory", peaks[0], peaks[1], as_memory, at_most=12)


def _started(bench: Bench, nations: int) -> Store:
    store = Store.open(bench.new_path(), create=True)
    campaign.start(store, nations, mapped=True)
    return store


def _turn(meter: Callable[[Work], float], store: Store, nations: int) -> float:
    """Every nation has sent a post, besides its standing orders."""
    campaign.send_posts(store, nations)
    return meter(
        lambda: require(
            not turns.run(Actor.owner(store), campaign.GAME).data["missing"], "a post did not run"
        )
    )
