"""Processes that want one game at one moment. Its lock is held until all of them wait for it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from trials import ensure, ensure_equal
from trials.mishaps.child import Child, Stage
from trials.mishaps.witness import GAME, Witness
from turnwright.store import Store

_GONE = "was run or rewound meanwhile"
_PLAYERS = 3


def run_twice(location: str, times: int, rng: Random) -> Counter[str]:
    witness, tally = Witness(location), Counter[str]()
    for turn in range(1, times + 1):
        witness.submit()
        with _starting_gate(location) as runners:
            runners += [witness.running(), witness.running()]
        winner, loser = sorted((child.finish() for child in runners), key=lambda ending: ending.status)
        witness.note_run(winner)
        ensure_equal((winner.status, loser.status, witness.turns_run()), (0, 1, turn), "exits and turns")
        ensure(_GONE in loser.refusal, f"the second run was told: {loser.refusal}")
        tally.update(["turns run once", "second runs refused"])
    tally["orders acknowledged"] = witness.testify()
    return tally


def submit_against_run(location: str, times: int, rng: Random) -> Counter[str]:
    witness, tally = Witness(location), Counter[str]()
    for _ in range(times):
        ahead = rng.randint(0, _PLAYERS)
        with _starting_gate(location) as runners:
            posts = [witness.submitting() for _ in range(ahead)]
            run = witness.running()
            posts += [witness.submitting() for _ in range(_PLAYERS - ahead)]
            runners += [run, *(child for _, child in posts)]
        witness.note_run(ran := run.finish())
        for text, child in posts:
            if witness.heard_of_order(text, ending := child.finish()):
                ensure_equal([ending.answer["turn"]], ran.answer["ran"], "an order slid into the next turn")
            else:
                ensure(_GONE in ending.refusal, f"a late order was told: {ending.refusal}")
                tally["orders refused as late"] += 1
        tally["races"] += 1
    tally["orders acknowledged"] = witness.testify()
    return tally


@contextmanager
def _starting_gate(location: str) -> Iterator[list[Child]]:
    runners: list[Child] = []
    with Store.open(location) as store, store.write(GAME):
        yield runners
        ensure(all(child.reach(Stage.WAITING) for child in runners), "a process did not wait for the lock")
