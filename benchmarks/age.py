"""Everyday commands in an old game and in a young one, whose states are of one size"""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks import campaign
from benchmarks.bench import Bench
from benchmarks.campaign import GAME, nation
from benchmarks.measuring import Ratio, Work, allocated, as_memory, as_time, by_turns, require, timed
from turnwright.commands.actors import Actor
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders, turns
from turnwright.commands.views import reports, state
from turnwright.game import reading
from turnwright.store import Store

_TARGET = 1.5
_SAME_SIZE = 1.1  # an old game's figures have more digits


def measure(bench: Bench) -> Iterator[Ratio]:
    few, many = bench.sizes.turns
    with _played(bench, many) as old, _played(bench, few) as young:
        require(_state_size(old) < _SAME_SIZE * _state_size(young), "the state has grown")
        late, early = _commands(old), _commands(young)
        for name in late:
            what, pair = f"{name}: after {many:,} turns / {few}", (late[name], early[name])
            times = by_turns(bench.sizes.quick_repeats, *(partial(timed, work) for work in pair))
            peaks = by_turns(bench.sizes.repeats, *(partial(allocated, work) for work in pair))
            yield Ratio(f"{what}, time", median(times[0]), median(times[1]), as_time, at_most=_TARGET)
            yield Ratio(f"{what}, memory", median(peaks[0]), median(peaks[1]), as_memory, at_most=_TARGET)


def _played(bench: Bench, count: int) -> Store:
    store = Store.open(bench.new_path(), create=True)
    campaign.start(store, nations=4, mapped=True)
    campaign.play(store, count - 1)
    return store


def _state_size(store: Store) -> int:
    with reading(store, GAME) as history:
        return len(history.system.engine.projection.dump(history.context().state))


def _commands(store: Store) -> dict[str, Work]:
    with reading(store, GAME) as history:
        before_last = history.calendar.add(history.turn, -2)
    post = Source("post", campaign.post(0, nations=4))
    require(not orders.check(Actor.owner(store), GAME, nation(0), post).problems, "the post has faults")
    return {
        "show --at": partial(state.show_power, Actor.owner(store), GAME, nation(0), before_last),
        "check": partial(orders.check, Actor.owner(store), GAME, nation(0), post),
        "report": partial(reports.report, Actor.owner(store), GAME, nation(0)),
        "run": partial(turns.run, Actor.owner(store), GAME),  # last, since it moves the game on
    }
