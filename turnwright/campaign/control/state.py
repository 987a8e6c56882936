"""Who runs a power."""

from typing import Self

from turnwright.campaign.control.events import ControlGiven, Controller
from turnwright.campaign.control.temperaments import USUAL
from turnwright.events.orders import OrdersRead
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Control(PowerPart):
    key = "control"

    by: Controller = "player"
    temperament: str = USUAL
    stand_in_after: int | None = None

    def published(self) -> Self:
        return type(self)()

    def falls_to_computer(self, turns_missed: int) -> bool:
        """Whether the computer plays the power, if no one else sends its orders."""
        is_absent = self.stand_in_after is not None and turns_missed >= self.stand_in_after
        return self.by == "computer" or is_absent

    def rename(self, renaming: Renaming) -> None:
        """It names no power."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """A new power waits for a player, as one that joins does."""


def is_without_orders(power: str, view: AnyView) -> bool:
    return not any(post.is_turn_in for post in view[power].posts_for(view.turn))


def has_player(power: Power) -> bool:
    return Control.of(power).by == "player"


FOLDS = Folds()


@FOLDS.on
def control_given(power: Power, event: ControlGiven) -> None:
    control = Control.of(power)
    control.by, control.temperament = event.by, event.temperament
    control.stand_in_after = event.stand_in_after
    _excuse(power)


@FOLDS.on
def orders_read(power: Power, event: OrdersRead) -> None:
    _excuse(power)


def _excuse(power: Power) -> None:
    if not has_player(power):
        power.turns_missed = 0
