"""The orders that a player has in every campaign."""

from decimal import Decimal
from typing import ClassVar

import msgspec

from turnwright.orders.grammar import Order


class PowerOrder(Order):
    power: str
    clerical: ClassVar[bool] = False  # it costs nothing, so the GM may give it between turns


class Send(PowerOrder):
    forms = ("send|give|pay {amount} {stock} to {recipient}", "send|give|pay {recipient} {amount} {stock}")
    also = (
        "send|give|pay|transfer|gift|donate [over] {amount} [of] {stock} [over] to {recipient} [as a gift]",
        "send|give|pay|transfer|gift|donate [to] {recipient} [,] {amount} {stock}",
    )
    amount: int
    stock: str
    recipient: str


class Act(PowerOrder):
    forms = ("[secret|private] action [( {cost} )] : {text}",)
    public: ClassVar[bool] = False
    text: str
    cost: dict[str, Decimal] = msgspec.field(default_factory=dict)


class ActInPublic(Act):
    forms = ("public action [( {cost} )] : {text}",)
    public = True


class CancelStanding(PowerOrder):
    forms = ("cancel|stop every|each turn|quarter|month|season : {standing}",)
    early = True
    clerical = True
    standing: str


class CancelAllStanding(PowerOrder):
    forms = ("cancel|stop [all] standing orders",)
    also = ("cancel|stop|clear [all] [of] [my|our|the] standing orders",)
    early = True
    clerical = True


class Prioritize(PowerOrder):
    forms = ("prioritize|prioritise {project}",)
    clerical = True
    project: str


class Pass(PowerOrder):
    forms = ("pass", "no orders")
    also = ("do nothing", "skip [my|our|the] [turn]", "pass my|our|the turn")
