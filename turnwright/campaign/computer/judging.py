"""How well a power would stand some turns from now, as one number."""

from dataclasses import dataclass
from math import asinh
from statistics import fmean

from turnwright.campaign.computer.trials import pass_turn
from turnwright.campaign.control.temperaments import Temperament
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.map.state import holdings_of
from turnwright.processors.context import AnyContext

_TURNS_PLAYED = 4  # after the open one, and as many again to see the trend
_TRENDS_ADDED = 2  # how many times over the trend is carried on, in place of playing more turns

Figures = dict[str, float]
Position = dict[str, Figures]  # under `score`, `stocks`, `land` and `forces`


def position_of(power: str, view: AnyContext) -> Position:
    """In a game with no score, the ratings stand for it."""
    own = view[power]
    score = view.engine.hooks.score(own, view)
    aims = own.group("ratings") if score is None else {"score": score}
    return {
        "score": {name: float(value) for name, value in aims.items()},
        "stocks": {name: float(value) for name, value in own.group("stock").items()},
        "land": {"places": len(holdings_of(view.world, power))},
        "forces": {"batches": sum(1 for _ in military_of(own).batches())},
    }


def prospects(power: str, view: AnyContext, turns_left: int | None) -> Position:
    """Where a power is heading if it gives no more orders. This plays on in `view`."""
    left = _TURNS_PLAYED * (2 + _TRENDS_ADDED) if turns_left is None else turns_left
    positions = []
    for _ in range(2):
        for _ in range(min(left, _TURNS_PLAYED)):
            pass_turn(view)
            left -= 1
        positions.append(position_of(power, view))
    earlier, later = positions
    trends = min(_TRENDS_ADDED, left / _TURNS_PLAYED)
    for group in ("score", "stocks"):
        for name, value in later[group].items():
            later[group][name] = value + trends * (value - earlier[group].get(name, 0))
    return later


@dataclass(frozen=True)
class Judge:
    """Each figure counts in proportion to its usual size, and more of it counts for less and less.

    That lets gold be weighed against people with no knowledge of what either is.
    """

    temperament: Temperament
    today: Position
    if_idle: Position
    turns_left: int | None

    def worth(self, position: Position) -> float:
        weights = {
            "score": 1,
            "stocks": self.temperament.stocks * self._time_to_spend,
            "land": self.temperament.land,
            "forces": self.temperament.forces,
        }
        return sum(
            weight * fmean(asinh(position[group].get(name, 0) / self._size(group, name)) for name in names)
            for group, weight in weights.items()
            if (names := self.if_idle[group])
        )

    @property
    def _time_to_spend(self) -> float:
        """Stocks are worth less as the game's end nears, and nothing after it."""
        return 1 if self.turns_left is None else min(1, self.turns_left / (2 * _TURNS_PLAYED))

    def _size(self, group: str, name: str) -> float:
        return max(1, abs(self.today[group].get(name, 0)), abs(self.if_idle[group][name]))
