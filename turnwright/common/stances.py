"""What a force or a side means to do in battle."""

from typing import Literal

Stance = Literal["attack", "hold", "withdraw"]


STANCES: tuple[Stance, ...] = ("attack", "hold", "withdraw")
