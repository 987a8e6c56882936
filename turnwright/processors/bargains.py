"""An order that asks another power for something in return is no gift, and does not run as one."""

import re

from turnwright.common.patterns import regex
from turnwright.orders.amounts import FIGURE
from turnwright.orders.doubts import IN_EXCHANGE, InDoubt
from turnwright.orders.endings import WrittenPrice
from turnwright.orders.grammar import Order
from turnwright.processors.context import AnyContext
from turnwright.processors.prices import stock_meant

IN_RETURN = regex(
    rf",? \(?(?:{IN_EXCHANGE}|for(?= (?:their |its |your )?{FIGURE}))"
    r"(?! \S+ (?:turn|quarter|month|season|year)s?\b) (?:their |its |your )?",
    re.IGNORECASE,
)
_NO_GIFT = (
    "this asks for something in return, which only a deal can do, so it does not run: "
    "write `offer POWER AMOUNT STOCK for AMOUNT STOCK`, with anything else as a clause after a colon"
)


def concerns_another(kind: type[Order]) -> bool:
    return not {"recipient", "other"}.isdisjoint(kind.__struct_fields__)


def check_asks_nothing(line: str) -> None:
    if IN_RETURN.search(line):
        raise InDoubt(_NO_GIFT)


def check_no_bargain(order: Order, written: WrittenPrice, context: AnyContext) -> None:
    """Goods after such an order are its price only if they are the very goods that it sends."""
    if not concerns_another(type(order)):
        return
    sent = getattr(order, "stock", None)
    for amount, unit in written.items:
        is_same_stock = sent is not None and (not unit or stock_meant(unit, context) == sent)
        is_own_sum = is_same_stock and (written.bracketed or amount == getattr(order, "amount", None))
        if amount and (written.after_for or not is_own_sum):
            raise InDoubt(_NO_GIFT)
