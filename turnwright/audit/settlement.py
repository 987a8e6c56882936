"""The GM's orders that bring today's state to what a corrected history would have left."""

from collections.abc import Iterator

from turnwright.common.numbers import signed
from turnwright.events.game import RulingsGiven
from turnwright.events.orders import RulingJudged
from turnwright.game import Rehearsal
from turnwright.processors.table import AnyTable
from turnwright.systems import System


def settlement(system: System, today: AnyTable, wanted: AnyTable, reason: str) -> tuple[str, AnyTable]:
    """The orders, which are empty if none would help, and the state that they leave."""
    lines = [f"because: {reason}", *_candidates(system, today, wanted)]
    trial = Rehearsal(system, today.copy())
    judged = (
        event for event in trial.play(RulingsGiven("\n".join(lines))) if isinstance(event, RulingJudged)
    )
    sound = [
        lines[event.cause.line - 1]
        for event in judged
        if event.verdict.status != "refused" and event.cause and event.cause.line
    ]
    return "\n".join(sound) + "\n" if len(sound) > 1 else "", trial.table


def _candidates(system: System, today: AnyTable, wanted: AnyTable) -> Iterator[str]:
    for power in wanted.state.in_play():
        if power.name in today.world.roster:
            now = today[power.name]
            for field, value in power.figures.items():
                if value != now[field] and field not in today.rulebook.derived:
                    yield f"adjust {power.name} {field} by {signed(value - now[field])}"
            yield from system.settle(now, power)
