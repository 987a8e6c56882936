"""How much good a draft of orders does, as one number."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from math import asinh
from statistics import fmean

from turnwright.campaign.computer.attempts import Outcome, outcomes
from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.moves import options
from turnwright.campaign.computer.prospects import (
    TURNS_PLAYED,
    Figures,
    Forecaster,
    Position,
    position_of,
    turns_left,
)
from turnwright.campaign.computer.rivals import Rival, total_strength
from turnwright.campaign.control.temperaments import Temperament
from turnwright.processors.context import AnyContext

LEAST_GAIN = 1e-6  # less is the noise of rounding

_FORCES_IN_DANGER = 0.6  # their weight while enemies are not outmatched
_SAFE_ODDS = 1.25
_LEAST_FORCES = 15  # about one batch, so that the first is not worth any price
_LEAST_STOCK = 0.1  # of the largest stock, so that the last unit of one is not worth all of another
_PLENTY = Decimal(10**6)
_MOST_PRICED = 12
_TROUBLE = -5  # more than any gain is likely to be worth
_NEWS = 0.01
_RIVALRY = {"war": 2, "peace": 1, "alliance": -1}


class Judge:
    """Each figure counts in proportion to its usual size, and more of it counts for less and less.

    That lets gold be weighed against people with no knowledge of what either is.
    """

    def __init__(self, blank: Draft, temperament: Temperament, rivals: Sequence[Rival]) -> None:
        self._power, self._rivalry = blank.power, temperament.rivalry
        self._rivals = {rival.name: rival for rival in rivals}
        left = turns_left(blank.view)
        self._forecaster = Forecaster(left)
        # Stocks, forces and news are worth less as the game's end nears, and nothing after it.
        self._time_to_use = 1 if left is None else min(1, left / (2 * TURNS_PLAYED))
        enemies = sum(rival.strength for rival in rivals if rival.relation == "war")
        is_in_danger = total_strength(blank.own, blank.view) < _SAFE_ODDS * enemies
        forces = max(temperament.forces, _FORCES_IN_DANGER) if is_in_danger else temperament.forces
        self._weights = {
            "score": 1,
            "stocks": temperament.stocks * self._time_to_use,
            "land": temperament.land,
            "forces": forces * self._time_to_use,
            "troubles": _TROUBLE,
        }
        if_idle = self._forecaster.prospects(blank.power, blank.view.copy())
        self._sizes = _sizes(position_of(blank.power, blank.view), if_idle)
        self._shares = {"stocks": _uses_of_stocks(blank)}

    def worth(self, draft: Draft, broken_deal: str = "") -> float:
        """With the id of a `broken_deal`, nothing is paid under that after this turn."""
        return sum(
            each.chance * self._of_outcome(each, broken_deal) for each in outcomes(draft, self._rivals)
        )

    def _of_outcome(self, outcome: Outcome, broken_deal: str) -> float:
        harm = sum(
            _RIVALRY[self._rivals[name].relation] * (self._of_view(name, before) - self._of_view(name, after))
            for name, (before, after) in outcome.targets.items()
        )
        own = self._of_view(self._power, outcome.view, broken_deal)
        return own + self._rivalry * harm + _NEWS * self._time_to_use * outcome.news

    def _of_view(self, power: str, view: AnyContext, broken_deal: str = "") -> float:
        return self._of_position(self._forecaster.prospects(power, view, broken_deal))

    def _of_position(self, position: Position) -> float:
        return sum(
            weight * self._mean(group, position[group])
            for group, weight in self._weights.items()
            if self._sizes[group]
        )

    def _mean(self, group: str, figures: Figures) -> float:
        sizes, shares = self._sizes[group], self._shares.get(group, Counter())
        return fmean(
            [asinh(figures.get(name, 0) / size) for name, size in sizes.items()],
            [1 + shares[name] for name in sizes],
        )


def _uses_of_stocks(blank: Draft) -> Counter[str]:
    """How many things each stock would buy for a power that had plenty. One that buys few is worth little."""
    rich = Draft(blank.power, blank.view.copy())
    rich.own.figures |= {f"stock.{stock}": _PLENTY for stock in rich.own.group("stock")}
    bought = (rich.after(option.smallest) for option in options(rich, (), _MOST_PRICED))
    return Counter(stock for each in bought if each for stock in each.steps[0].paid)


def _sizes(today: Position, if_idle: Position) -> Position:
    sizes = {
        group: {name: max(1, abs(value), abs(today[group].get(name, 0))) for name, value in figures.items()}
        for group, figures in if_idle.items()
    }
    least = {"stocks": _LEAST_STOCK * max(sizes["stocks"].values(), default=0), "forces": _LEAST_FORCES}
    for group, floor in least.items():
        sizes[group] = {name: max(size, floor) for name, size in sizes[group].items()}
    return sizes
