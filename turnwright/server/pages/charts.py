"""Figures over time, laid out for the templates that draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from turnwright.commands.playtests.findings import Scores
from turnwright.common.frozen import Frozen

_WIDTH, _HEIGHT, _MARGIN = 100, 40, 3


@dataclass(frozen=True)
class Chart:
    """Its scale always holds 0, so that a small change looks small."""

    turns: Sequence[str]
    values: Sequence[Decimal]

    @property
    def low(self) -> Decimal:
        return min(Decimal(0), *self.values)

    @property
    def high(self) -> Decimal:
        return max(Decimal(0), *self.values)

    @property
    def step(self) -> float:
        return _WIDTH / max(1, len(self.values) - 1)

    @property
    def line(self) -> str:
        return " ".join(f"{n * self.step:.2f},{self._y(value):.2f}" for n, value in enumerate(self.values))

    @property
    def area(self) -> str:
        zero = self._y(Decimal(0))
        return f"0,{zero:.2f} {self.line} {_WIDTH},{zero:.2f}"

    @property
    def last_change(self) -> Decimal:
        """Over the last turn that ran, and since."""
        return self.values[-1] - self.values[-3] if len(self.values) > 2 else Decimal(0)

    def _y(self, value: Decimal) -> float:
        share = float((value - self.low) / (self.high - self.low or 1))
        return _HEIGHT - 1 - share * (_HEIGHT - 1 - _MARGIN)


class ScoreChart(Frozen):
    """Three lines on one scale, in a box of 100 by 100."""

    scores: Sequence[Scores]

    @property
    def low(self) -> float:
        return min(0, *(each["last"] for each in self.scores))

    @property
    def high(self) -> float:
        return max(0, *(each["first"] for each in self.scores))

    def line(self, values: Sequence[float]) -> str:
        values = [*values, *values] if len(values) == 1 else values
        step, height = 100 / (len(values) - 1), (self.high - self.low) or 1
        return " ".join(f"{n * step:.2f},{100 * (self.high - v) / height:.2f}" for n, v in enumerate(values))
