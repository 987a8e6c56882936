"""A figure over time, laid out for the `chart` macro."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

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
