"""The GM's orders that bring today's state to what a corrected history would have left."""

from collections.abc import Iterator

from turnwright.common.numbers import signed
from turnwright.processors.ruling_files import carry_out_rulings, sort_rulings, verdicts
from turnwright.processors.table import AnyTable
from turnwright.systems import System

_NO_MARKUP = str.maketrans("[]<>~#", "()()-№")


def settlement(system: System, today: AnyTable, wanted: AnyTable, reason: str) -> tuple[str, AnyTable]:
    """The orders, which are empty if none would help, and the state that they leave."""
    lines = [f"because: {reason.translate(_NO_MARKUP)}", *_candidates(system, today, wanted)]
    trial = today.copy()
    events = trial.apply(carry_out_rulings(sort_rulings("\n".join(lines), trial).orders, trial))
    sound = [
        lines[cause.line - 1]
        for cause, verdict in verdicts(events)
        if cause.line and verdict.status != "refused"
    ]
    return "\n".join(sound) + "\n" if len(sound) > 1 else "", trial


def _candidates(system: System, today: AnyTable, wanted: AnyTable) -> Iterator[str]:
    for name in sorted(wanted.world.roster.keys() & today.world.roster.keys()):
        now, power = today[name], wanted[name]
        for field, value in power.figures.items():
            if value != now[field] and field not in today.rules.derived:
                yield f"adjust {name} {field} by {signed(value - now[field])}"
        yield from system.settle(now, power)
        for id, stake in now.deals.items():
            if id not in power.deals and stake.deal.proposer == name:
                yield f"annul {name} {stake.reference(name)}"
