"""A submit in a small game, while the same server runs a large game's turn in the same SQLite store"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.campaign import GAME, nation
from benchmarks.measuring import Ratio, as_time
from benchmarks.serving import serving
from turnwright.store import Store

_SMALL_GAME, _ITS_NATIONS = "small", 10
_PAUSE_SECONDS = 0.05  # between one answer and the next submit


def measure(bench: Bench) -> Iterator[Ratio]:
    nations, path = bench.sizes.nations[1], bench.new_path()
    with Store.open(path, create=True) as store:
        campaign.start(store, _ITS_NATIONS, game=_SMALL_GAME)
        campaign.start(store, nations)
    with serving(path) as host, ThreadPoolExecutor(1) as gm:
        seated = [host.invite(nation(number), _SMALL_GAME) for number in range(_ITS_NATIONS)]
        players, place = cycle(enumerate(seated)), host.place(_SMALL_GAME)

        def submit() -> float:
            time.sleep(_PAUSE_SECONDS)
            number, player = next(players)
            post = {"text": campaign.post(number, _ITS_NATIONS)} | place
            return player.wait_for(f"/api/games/{_SMALL_GAME}/powers/{nation(number)}/orders", post)

        for _ in seated:  # so that every post that is timed replaces an earlier one
            submit()
        quiet, busy, turns = list[float](), list[float](), list[tuple[float, float]]()
        for _ in range(bench.sizes.repeats):
            quiet += [submit() for _ in range(bench.sizes.quick_repeats)]
            turn = gm.submit(host.wait_for, f"/api/games/{GAME}/run", host.place())
            waits = [submit()]
            while not turn.done():
                waits.append(submit())
            busy += waits
            turns.append((max(waits), turn.result()))
    what = f"a submit beside a turn of {nations:,} nations / alone"
    yield Ratio(what, median(busy), median(quiet), as_time, at_most=5)
    longest, whole = max(turns, key=lambda times: times[0] / times[1])
    yield Ratio("the longest such wait / that turn", longest, whole, as_time, at_most=0.25)
