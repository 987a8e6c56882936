"""Changing a power's figures, and paying from its stocks."""

from collections.abc import Mapping

from turnwright.common.numbers import Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods, label, listed
from turnwright.events.base import Step
from turnwright.events.figures import Changed
from turnwright.processors.context import Events
from turnwright.projections.state import Power


class Shortfall(Refusal):
    """An order is sound, but cannot be paid for."""

    code = "cannot_pay"


def change(power: Power, field: str, by: Number, memo: str, *working: Step) -> Events:
    if by:
        yield Changed(power.name, field, exact(by), memo, working=working)


def change_to(power: Power, field: str, value: Number, memo: str, *working: Step) -> Events:
    return change(power, field, value - power[field], memo, *working)


def opening(name: str, field: str, value: Number, *working: Step) -> Changed:
    """A figure of a new power, which is recorded even if it is 0."""
    return Changed(name, field, exact(value), "Opening figure", working=working)


def check_can_pay(power: Power, price: Mapping[str, Number]) -> None:
    short = [stock for stock, amount in price.items() if amount and amount > power[f"stock.{stock}"]]
    if short:
        held = listed(f"{figure(power[f'stock.{stock}'])} {label(stock)}" for stock in short)
        raise Shortfall(f"this needs {goods(price)}, and at that point there will be only {held}")


def pay(power: Power, price: Mapping[str, Number], memo: str, *working: Step) -> Events:
    """Pay in full, or refuse before anything is paid."""
    check_can_pay(power, price)
    for stock, amount in price.items():
        yield from change(power, f"stock.{stock}", -amount, memo, *working)
