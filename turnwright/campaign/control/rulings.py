"""The GM's order that says who runs a power."""

from typing import Any, get_args

from turnwright.campaign.control.events import ControlGiven, Controller
from turnwright.campaign.control.temperaments import TEMPERAMENTS, USUAL
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

RULINGS = Orders()

ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "controller": choice_of("controller", lambda *_: get_args(Controller), r"\w+"),
    "temperament": choice_of("temperament", lambda *_: TEMPERAMENTS, r"\w+"),
}

_RECEIPTS: dict[Controller, str] = {
    "player": "its player's orders are waited for",
    "gm": "you give its orders, and it is never waited for",
    "computer": "the computer gives its orders as each turn is run, unless you have sent some",
}


class GiveControl(PowerRuling):
    forms = (
        "control {power} by {controller} [as {temperament}] [after {missed:amount} missed turns|turn]"
        + REASON,
    )
    also = (
        "control {power} by the {controller} [as {temperament}] [after {missed:amount} missed turns|turn]"
        + REASON,
    )
    controller: Controller
    temperament: str | None = None
    missed: int | None = None


@RULINGS.on
def give_control(order: GiveControl, context: AnyContext) -> Outcome:
    if order.controller != "computer" and (order.temperament or order.missed is not None):
        raise Refusal("`as` and `after` go only with `by computer`")
    temperament = order.temperament or USUAL
    if order.missed is None:
        yield ControlGiven(order.power, order.controller, temperament)
        return Receipt(_RECEIPTS[order.controller])
    yield ControlGiven(order.power, "player", temperament, int(order.missed))
    return Receipt("its player keeps it, and the computer stands in while they are away")
