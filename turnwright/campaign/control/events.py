"""A change in who runs a power. Only that power and the GM learn of it."""

from typing import Literal

from turnwright.campaign.control.temperaments import USUAL
from turnwright.common.wording import counted
from turnwright.events.base import PowerEvent

Controller = Literal["player", "gm", "computer"]


class ControlGiven(PowerEvent, tag="control_given"):
    by: Controller
    temperament: str = USUAL
    stand_in_after: int | None = None  # turns missed in a row, after which the computer plays for the player

    def tell(self) -> str:
        computer = f"the computer ({self.temperament})"
        if self.stand_in_after is not None:
            missed = counted(self.stand_in_after, "missed turn")
            return f"After {missed} in a row, {computer} plays {self.power} until its player is back."
        runner = {"player": "its player", "gm": "the GM", "computer": computer}[self.by]
        return f"{self.power} is run by {runner}."
