"""The orders that a power has paid for this turn."""

from typing import Self

from msgspec import field

from turnwright.campaign.custom_orders.events import Attempt, AttemptMade, AttemptSettled
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power


class Attempts(PowerPart):
    key = "attempts"

    waiting: list[Attempt] = field(default_factory=list)

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        """It is empty between turns."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """It is empty between turns."""


FOLDS = Folds()


@FOLDS.on
def attempt_made(power: Power, event: AttemptMade) -> None:
    Attempts.of(power).waiting.append(event.attempt)


@FOLDS.on
def attempt_settled(power: Power, event: AttemptSettled) -> None:
    Attempts.of(power).waiting.remove(event.attempt)
