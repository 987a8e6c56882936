"""Stocks that are sent, and ledgers that are moved in."""

from decimal import Decimal

from turnwright.common.wording import counted, goods
from turnwright.events.base import PowerEvent, Value


class Shipment(Value):
    to: str
    stock: str
    amount: Decimal


class Sent(PowerEvent, tag="sent"):
    shipment: Shipment

    def tell(self) -> str:
        return f"Sent {goods({self.shipment.stock: self.shipment.amount})} to {self.shipment.to}."


class LedgerEntry(Value):
    line: int
    memo: str
    amount: Decimal


class LedgerLoaded(PowerEvent, tag="ledger_loaded"):
    is_input = True
    track: str
    entries: tuple[LedgerEntry, ...]

    def tell(self) -> str:
        return f"A ledger of {counted(len(self.entries), 'entry', 'entries')} began the track {self.track}."
