"""Several GMs and players on the real API, whose requests come late, twice, or in the midst of another.

A seed gives the same play every time. It is played in two worlds that differ only in one power's secrets.
An odd seed's game has a map and a computer nation.
"""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from trials import ensure_equal
from trials.crowd import checks, moves
from trials.crowd.play import Play
from trials.crowd.servers import Servers, repeatable

STEPS = 150
_STEPS_BETWEEN_SWEEPS = 50


def simulate(seed: int, steps: int = STEPS) -> Counter[str]:
    """Gives a count of what happened. A failure says how to play it again."""
    try:
        one, other = (_play(seed, steps, twin) for twin in (False, True))
        for seen, seen_by_twin in zip(one.seen_by_outsiders(), other.seen_by_outsiders(), strict=True):
            ensure_equal(seen_by_twin, seen, f"{seen.who} can tell the two worlds apart at {seen.path}")
    except Exception as failure:
        failure.add_note(f"Again: python -m trials crowd --first {seed} --count 1 --steps {steps}")
        raise
    return one.tally + Counter({"answers compared": len(one.seen_by_outsiders())})


def _play(seed: int, steps: int, twin: bool) -> Play:
    with TemporaryDirectory() as folder, repeatable(seed), Servers(Path(folder)) as servers:
        play = Play(servers, Random(seed), twin)
        try:
            moves.begin(play, with_map=seed % 2 == 1)
            for step in range(1, steps + 1):
                moves.step(play, step)
                checks.check_books(play)
                if step % _STEPS_BETWEEN_SWEEPS == 0 and step < steps:
                    checks.sweep(play)
            moves.end(play)
            checks.sweep(play)
        except Exception as failure:
            failure.add_note("\n".join(["The last requests:", *play.transcript[-12:]]))
            raise
    return play
