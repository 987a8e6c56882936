"""SIGKILL, at a random moment of a write."""

import time
from collections import Counter
from random import Random

from trials import ensure
from trials.mishaps.child import Child, Ending, Stage
from trials.mishaps.witness import Witness

_INSIDE = (Stage.CHECKING, Stage.WRITING, Stage.COMMITTING)


def kill_turns(location: str, times: int, rng: Random) -> Counter[str]:
    """Only a kill that lands between taking the lock and the end of the commit is counted."""
    witness, tally = Witness(location), Counter[str]()
    killer = _Killer(rng)
    while tally["kills inside a turn"] < times:
        ensure(tally["kills that came too late"] < 20 * times, "the kills do not land inside turns")
        before = witness.turns_run()
        ending = killer.strike(witness.running())
        ran = witness.heard_of_run(ending, before)
        ensure(not ran or ending.stage >= Stage.COMMITTING, "a turn that never committed has run")
        if ending.stage in _INSIDE:
            tally.update(["kills inside a turn", f"while {ending.stage.name.lower()}"])
            tally["after which the turn had run"] += ran
        else:
            tally["kills that came too late"] += 1
        if ran or rng.random() < 0.1:
            witness.submit()
    tally["orders acknowledged"] = witness.testify()
    return tally


def kill_submissions(location: str, times: int, rng: Random) -> Counter[str]:
    witness, tally = Witness(location), Counter[str]()
    killer = _Killer(rng)
    while tally["kills inside a submission"] < times:
        ensure(tally["kills that came too late"] < 20 * times, "the kills do not land inside submissions")
        text, child = witness.submitting()
        witness.heard_of_order(text, ending := killer.strike(child))
        tally["kills inside a submission" if ending.stage in _INSIDE else "kills that came too late"] += 1
        witness.submit()
        if tally.total() % 20 == 0:
            witness.note_run(witness.running().finish())
    tally["orders acknowledged"] = witness.testify()
    return tally


class _Killer:
    """It aims at a stage, and learns how long each lasts from the kills that overshoot."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seconds = {Stage.CHECKING: 0.002, Stage.WRITING: 0.002, Stage.COMMITTING: 0.001}

    def strike(self, child: Child) -> Ending:
        stage = self._rng.choice(_INSIDE)
        child.reach(stage)
        time.sleep(self._rng.uniform(0, self._seconds[stage]))
        ending = child.kill()
        self._seconds[stage] *= 1.1 if ending.stage == stage else 0.7
        return ending
