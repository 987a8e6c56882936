"""A power's standing orders."""

from typing import Self

from msgspec import field

from turnwright.campaign.standing_orders import events
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power


class StandingOrders(PowerPart):
    key = "standing_orders"

    lines: list[str] = field(default_factory=list)

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        """Only the parser can tell a name in a line, so the ruling rewords them."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """What a power means to do stays its secret."""


def standing_orders_of(power: Power) -> list[str]:
    return StandingOrders.of(power).lines


FOLDS = Folds()


@FOLDS.on
def given(power: Power, event: events.StandingOrderGiven) -> None:
    standing_orders_of(power).append(event.text)


@FOLDS.on
def ended(power: Power, event: events.StandingOrderEnded) -> None:
    standing_orders_of(power).remove(event.text)


@FOLDS.on
def reworded(power: Power, event: events.StandingOrderReworded) -> None:
    lines = standing_orders_of(power)
    lines[lines.index(event.text)] = event.new_text
