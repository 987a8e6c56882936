"""The odds of a battle that a game decides by its own formulas."""

import time
from collections.abc import Generator, Sequence
from typing import Any, cast

from turnwright.battles.odds import Tally
from turnwright.battles.odds_report import odds_blocks, odds_view
from turnwright.campaign.war.warfare import Contingent, Decision, Formulas
from turnwright.commands.results import Result
from turnwright.commands.war.odds import Odds, Trials
from turnwright.common.problems import Problem
from turnwright.common.wording import counted
from turnwright.events import dice
from turnwright.events.base import Event
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext
from turnwright.reports.model import Document


def formula_odds(
    formulas: Formulas[Any, Any, Any],
    place: str,
    pair: Sequence[Contingent],
    context: AnyContext,
    title: str,
    trials: Trials,
) -> Result[Odds]:
    """Losses are in power. The game's own dice are never used."""
    trials.check()
    trial, seed, tally = context.copy(), trials.seed or dice.random_seed(), Tally()
    sides, faults = {each.presence.power: each.side for each in pair}, set[str]()
    started = time.monotonic()
    for number in range(trials.count):
        trial.state.gm.seed, trial.state.gm.private_seed = dice.derived_seed(seed, f"trial {number}"), ""
        decision = _decided(formulas.fight(place, pair, trial), faults)
        tally.trials += 1
        tally.winners[decision.winner] += 1
        tally.rounds[1] += 1
        for party in decision.parties:
            tolls = (decision.tolls[unit] for unit in party.batches)
            tally.losses[sides[party.power]][sum(toll.before - toll.after for toll in tolls)] += 1
        if trials.seconds is not None and time.monotonic() > started + trials.seconds:
            break
    data = odds_view(tally, played_out=True)
    subtitle = f"{counted(tally.trials, 'trial')} of a battle at {place}, decided by formula"
    document = Document(f"The odds of {title}", list(odds_blocks(data)), subtitle)
    warnings = [*map(Problem, sorted(faults)), *trials.shortfall(tally.trials)]
    return Result(cast(Odds, data), document, warnings=warnings)


def _decided(battle: Generator[Event, None, Decision], faults: set[str]) -> Decision:
    while True:
        try:
            event = next(battle)
        except StopIteration as end:
            return cast(Decision, end.value)
        if isinstance(event, Warned):
            faults.add(event.message)
