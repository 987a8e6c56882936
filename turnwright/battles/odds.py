"""Playing a battle many times over, through its real processors and on dice that are thrown away."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from turnwright.battles.combat import Combat, Orders
from turnwright.battles.engine import fight
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.events import dice
from turnwright.events.game import TurnOpened
from turnwright.events.orders import OrderJudged
from turnwright.processors.context import Events

_Z = 1.96  # margins are for 95% confidence


@dataclass
class Tally:
    trials: int = 0
    winners: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    losses: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # by side
    values: dict[tuple[str, str], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    skipped: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))  # reasons by line

    def add(self, other: "Tally") -> None:
        self.trials += other.trials
        self.winners += other.winners
        self.rounds += other.rounds
        for name in ("losses", "values", "skipped"):
            for key, counts in getattr(other, name).items():
                getattr(self, name)[key] += counts


def trials(
    combat: Combat[Any], start: BattleContext, orders: Orders | None, seed: str, numbers: Iterable[int]
) -> Tally:
    """With orders, each trial is one round of them. Without, doctrine plays it out."""
    tally, strength = Tally(), _strengths(combat, start)
    for number in numbers:
        context = start.copy()
        context.state.gm.seed = dice.derived_seed(seed, f"trial {number}")
        context.state.gm.private_seed = ""  # so that every side rolls on the trial's seed
        for event in context.apply(_play(combat, context, orders)):
            if isinstance(event, OrderJudged) and event.verdict.status == "refused" and event.cause:
                tally.skipped[event.cause.line or 0][event.verdict.message] += 1
        tally.trials += 1
        tally.winners[context.world.winner] += 1
        tally.rounds[context.calendar.ordinal(context.turn) - context.calendar.ordinal(start.turn) + 1] += 1
        for side, left in _strengths(combat, context).items():
            tally.losses[side][strength[side] - left] += 1
        for unit in battlefield_of(context).units.values():
            for name, value in combat.measures(unit).items():
                tally.values[unit.name, name][value] += 1
    return tally


def spread(counts: Mapping[int, int]) -> dict[str, Any]:
    """A figure's mean, the margin of error of that mean, and the chance of each value."""
    n = sum(counts.values())
    mean = sum(value * times for value, times in counts.items()) / n
    variance = sum(times * (value - mean) ** 2 for value, times in counts.items()) / max(n - 1, 1)
    chances = {str(value): counts[value] / n for value in sorted(counts)}
    return {"mean": mean, "margin": _Z * math.sqrt(variance / n), "chances": chances}


def margin(successes: int, n: int) -> float:
    """The farther end of Wilson's interval, which is not 0 even when every trial went one way."""
    share, pull = successes / n, _Z**2 / n
    centre = (share + pull / 2) / (1 + pull)
    return abs(centre - share) + _Z * math.sqrt(share * (1 - share) / n + pull / (4 * n)) / (1 + pull)


def _play(combat: Combat[Any], context: BattleContext, orders: Orders | None) -> Events:
    yield from fight(combat.round(context), orders or {})
    while orders is None and not context.world.ended:
        yield TurnOpened(context.calendar.add(context.turn, 1), "")
        yield from fight(combat.round(context), {})


def _strengths(combat: Combat[Any], context: BattleContext) -> Counter[str]:
    strengths: Counter[str] = Counter()
    for unit in battlefield_of(context).units.values():
        strengths[unit.side] += combat.strength(unit)
    return strengths
