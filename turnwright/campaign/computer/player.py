"""Choosing a turn's orders. The same view always gives the same orders."""

from collections.abc import Sequence

from turnwright.campaign.computer.judging import Judge, position_of, prospects
from turnwright.campaign.computer.moves import moves
from turnwright.campaign.computer.trials import Trial, post_of, tried
from turnwright.campaign.control.state import Control
from turnwright.campaign.control.temperaments import TEMPERAMENTS
from turnwright.campaign.projects.state import projects_of
from turnwright.common.numbers import figure
from turnwright.common.wording import label
from turnwright.events.game import OrdersSubmitted
from turnwright.processors.context import AnyContext

_MOST_LINES = 12
_LEAST_GAIN = 1e-6  # less is the noise of rounding


def is_without_orders(power: str, context: AnyContext) -> bool:
    return all(post.void for post in context[power].posts_for(context.turn))


def computer_post(power: str, context: AnyContext) -> OrdersSubmitted:
    """The orders that the computer would send for a power, from what that power may know."""
    view = context.copy(seen_by=power)
    return post_of(_guarded(_Planner(power, view).best_lines(), power, view), power, view)


class _Planner:
    """Tries each move alone. Then it takes them from the best down, each for as long as it does good."""

    def __init__(self, power: str, view: AnyContext) -> None:
        self._power, self._view = power, view
        self._turns_left = _turns_left(view)
        idle = tried([], power, view)
        assert idle is not None, "a power may always pass"
        self._after_idling = self._footprint(idle)
        self._judge = Judge(
            TEMPERAMENTS[Control.of(view[power]).temperament],
            position_of(power, view),
            prospects(power, idle.view, self._turns_left),
            self._turns_left,
        )

    def best_lines(self) -> list[str]:
        best = self._judge.worth(self._judge.if_idle)
        alone = {move: self._worth([move]) for move in moves(self._power, self._view)}
        good = {move: worth for move, worth in alone.items() if worth > best + _LEAST_GAIN}
        lines: list[str] = []
        for move in sorted(good, key=good.__getitem__, reverse=True):
            while len(lines) < _MOST_LINES and (worth := self._worth([*lines, move])) > best + _LEAST_GAIN:
                lines, best = [*lines, move], worth
        return lines

    def _worth(self, lines: Sequence[str]) -> float:
        trial = tried(lines, self._power, self._view)
        if trial is None or self._footprint(trial) == self._after_idling:
            return float("-inf")
        return self._judge.worth(prospects(self._power, trial.view, self._turns_left))

    def _footprint(self, trial: Trial) -> object:
        """Orders that leave this as idling does, such as a choice of colour, are not worth playing out."""
        own = trial.view[self._power]
        return position_of(self._power, trial.view), dict(own.figures), list(projects_of(own))


def _turns_left(view: AnyContext) -> int | None:
    """After the open one. None if the game has no last turn."""
    last = view.engine.hooks.last_turn(view)
    return max(0, view.calendar.ordinal(last) - view.calendar.ordinal(view.turn)) if last else None


def _guarded(lines: list[str], power: str, view: AnyContext) -> list[str]:
    """Put a condition on each line that spends this turn's income, which dice may make less than foreseen."""
    trial = tried(lines, power, view) if lines else None
    if trial is None:
        return lines
    left = view[power].group("stock")
    guarded = []
    for line, verdict in zip(lines, trial.verdicts, strict=True):
        price = {stock: amount for stock, amount in verdict.price.items() if stock in left}
        left |= {stock: left[stock] - amount for stock, amount in price.items()}
        tests = [f"{label(stock)} >= {figure(amount)}" for stock, amount in price.items() if left[stock] < 0]
        guarded.append(f"if {' and '.join(tests)}: {line}" if tests else line)
    return guarded if tried(guarded, power, view) else lines
