"""A power's standing orders."""

from typing import Self

from msgspec import field

from turnwright.campaign.standing_orders import events
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power


class StandingOrders(PowerPart):
    key = "standing_orders"

    lines: list[str] = field(default_factory=list)

    def published(self) -> Self:
        return type(self)()


def standing_orders_of(power: Power) -> list[str]:
    return StandingOrders.of(power).lines


FOLDS = Folds()


@FOLDS.on
def given(power: Power, event: events.StandingOrderGiven) -> None:
    standing_orders_of(power).append(event.text)


@FOLDS.on
def ended(power: Power, event: events.StandingOrderEnded) -> None:
    standing_orders_of(power).remove(event.text)
