"""Deals: one power offers and another accepts, and then both pay or neither does.

An order only records what its power wants. It all takes effect in one phase, once every power has acted.
"""

from turnwright.processors.deals.orders import ORDERS
from turnwright.processors.deals.payments import make_payments
from turnwright.processors.deals.rulings import RULINGS
from turnwright.processors.deals.talks import hold_talks
from turnwright.processors.table import AnyTable, Events, Phase

__all__ = ["DEALS", "ORDERS", "RULINGS"]


def _conduct(table: AnyTable) -> Events:
    agreed = yield from hold_talks(table)
    yield from make_payments(agreed, table)


DEALS = Phase("deals", _conduct, together=True)
