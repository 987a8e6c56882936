"""What all of a player's orders in a campaign have in common."""

from typing import ClassVar

from turnwright.orders.grammar import Order


class PowerOrder(Order):
    supplied = ("power",)
    power: str
    clerical: ClassVar[bool] = False  # it costs nothing, so the GM may give it between turns


class ActionOrder(PowerOrder):
    """One that goes to the GM as an action. No other order can file one."""
