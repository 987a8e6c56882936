"""What all of the GM's orders have in common. Each takes a reason, after a colon."""

from collections.abc import Sequence
from typing import ClassVar, Self

from turnwright.orders.grammar import Order

REASON = " [: {reason:text}]"


class Ruling(Order, kw_only=True):
    supplied: ClassVar[tuple[str, ...]] = ("reason",)  # by `because`, on a line above
    needs_reason: ClassVar[bool] = True
    reason: str = ""

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        """The powers whose derived figures it may change."""
        return ()

    def as_told(self, echo: str) -> str:
        """How its events quote it. Any power that it touches reads this, so it must give away no secret."""
        return echo

    def as_first_given(self, answered: str | None) -> Self:
        """The ruling as a replay gives it. `answered` is the text of the action that it answered."""
        return self


class PowerRuling(Ruling):
    power: str

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return [self.power]
