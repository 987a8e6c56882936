"""Random games of every system. A system's name and a seed give the same game every time."""

from random import Random
from unittest.mock import patch

from trials import scratch_store
from trials.simulator import invariants, moves
from trials.simulator.session import Session, Tally
from turnwright.events import dice
from turnwright.systems import system_named

MOVES = 30
_MOVES_BETWEEN_AUDITS = 10


def simulate(system: str, seed: int, length: int = MOVES, tally: Tally | None = None) -> list[str]:
    """Play one game, and give its transcript. A failure says how to play it again."""
    rng, chance = Random(f"{system} {seed}"), Random(seed)
    with scratch_store() as store, patch.object(dice, "random_seed", lambda: chance.randbytes(32).hex()):
        session = Session(store, rng, tally or Tally())
        try:
            _play(session, system, length)
        except Exception as failure:
            failure.add_note("\n".join(["The last commands:", *session.transcript[-4:]]))
            failure.add_note(
                f"Again: python -m trials games {system} --first {seed} --count 1 --moves {length}"
            )
            raise
    return session.transcript


def _play(session: Session, name: str, length: int) -> None:
    system = system_named(name)
    moves.begin(session, system)
    weights = moves.weights(system)
    later = session.rng.choices(list(weights), list(weights.values()), k=length - 1)
    for number, move in enumerate([moves.play_turn, *later], 1):
        move(session)
        if number % _MOVES_BETWEEN_AUDITS == 0 or number == length:
            invariants.audit(session)
    session.tally.counts["games"] += 1
