"""What may fill the blanks of the orders of deals."""

from typing import Any

from turnwright.orders import terms
from turnwright.orders.grammar import Slot
from turnwright.processors.slots import Found, new_name, one_of, other_power, read_stock
from turnwright.processors.table import AnyTable


def _side(text: str, table: AnyTable, _: Found) -> terms.Side:
    return terms.read_side(text, lambda word: read_stock(word, table), table.calendar)


SLOTS: dict[str, Slot[Any]] = {
    "party": other_power("deal", first=True),
    "side": Slot(_side, terms.SIDE, show=terms.show_side),
    "span": Slot(
        lambda text, table, _: terms.read_span(text, table.calendar), terms.SPAN, show=terms.show_span
    ),
    "deal_name": new_name("deal"),
    "secret": Slot(lambda *_: True, "secret", show=lambda _: "secret"),
    "quotation": Slot(lambda text, *_: text[1:-1], '["“][^"“”]+["”]', show='"{}"'.format),
    "deal": one_of(
        "deal",
        lambda power, _: dict.fromkeys(text for each in power.deals.values() for text in each.references()),
    ),
}
