"""Orders read and carried out in memory, beside the `diplomacy` package with its own"""

import json
from collections.abc import Iterator
from importlib import resources
from itertools import takewhile
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import diplomacy

from benchmarks.bench import Bench
from benchmarks.measuring import Ratio, as_rate, by_turns, require
from turnwright import demo
from turnwright.campaign.orders_phase import carry_out_orders
from turnwright.campaign.phases import run_phases
from turnwright.events.base import Event
from turnwright.events.game import TurnCalled
from turnwright.events.orders import OrderJudged
from turnwright.game import reading
from turnwright.processors.context import AnyContext
from turnwright.store import Store
from turnwright.systems.after_ether.turn import QUARTER

_BEFORE = list(takewhile(lambda phase: phase.run is not carry_out_orders, QUARTER))
_ORDERS = QUARTER[len(_BEFORE)]
_RECORDED_GAMES = ("1.json", "2.json", "3.json")  # whole games, which the package ships for its tests


class _Turn(NamedTuple):
    context: AnyContext  # with its posts sent, and not yet read
    verdicts: list[OrderJudged]  # as the demo's log has them


def measure(bench: Bench) -> Iterator[Ratio]:
    turns = _demo_turns(bench)
    folder = resources.files(diplomacy) / "tests" / "network"
    games = [json.loads((folder / name).read_text())["phases"] for name in _RECORDED_GAMES]
    sides = (lambda: _ours(turns), lambda: _theirs(games))
    by_turns(1, *sides)  # each compiles its patterns or loads its map
    ours, theirs = map(median, by_turns(bench.sizes.quick_repeats, *sides))
    yield Ratio("orders a second: Turnwright / diplomacy", ours, theirs, as_rate, at_least=3)


def _demo_turns(bench: Bench) -> list[_Turn]:
    with Store.open(bench.new_path(), create=True) as store:
        demo.play(store, "demo")
        with reading(store, "demo") as history:
            return [
                _Turn(
                    history.context(call.seq), _verdicts([e.event for e in history.entries(turn=call.turn)])
                )
                for call in history.entries(kinds=[TurnCalled("", "").kind])
            ]


def _ours(turns: list[_Turn]) -> float:
    """Only the orders phase is timed: each post is sorted, and each line read, judged and folded in."""
    seconds = 0.0
    for turn in turns:
        context = turn.context.copy()
        list(context.apply(run_phases(_BEFORE, context)))
        began = perf_counter()
        events = list(context.apply(run_phases([_ORDERS], context)))
        seconds += perf_counter() - began
        require(_verdicts(events) == turn.verdicts, f"{context.turn} was not judged as in the demo")
    return sum(each.verdict.status != "ignored" for turn in turns for each in turn.verdicts) / seconds


def _theirs(games: list[list[dict[str, Any]]]) -> float:
    """Its orders are in their one canonical spelling, so `expand=False` spares it the reading of others."""
    seconds, count = 0.0, 0
    for phases in games:
        game = diplomacy.Game()
        for phase in phases[:-1]:
            require(game.get_current_phase() == phase["name"], "diplomacy strayed from its recorded game")
            began = perf_counter()
            for power, orders in phase["orders"].items():
                game.set_orders(power, orders or [], expand=False)
            game.process()
            seconds += perf_counter() - began
            count += sum(len(orders or []) for orders in phase["orders"].values())
    return count / seconds


def _verdicts(events: list[Event]) -> list[OrderJudged]:
    return [event for event in events if isinstance(event, OrderJudged)]
