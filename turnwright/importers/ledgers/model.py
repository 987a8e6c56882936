"""What an audit finds."""

from decimal import Decimal

import msgspec

from turnwright.common.problems import Problem


class Transaction(msgspec.Struct, frozen=True):
    """One line. `stated` is the balance written on it; an `implied` amount was worked out from that."""

    line: int
    memo: str
    amount: Decimal
    stated: Decimal | None
    implied: bool


class Ledger(msgspec.Struct, frozen=True):
    """The entries under a heading. `stated` is the last balance written, `balance` the sum of the amounts."""

    name: str
    entries: list[Transaction]
    stated: Decimal | None
    balance: Decimal
    checked: int  # how many written balances and totals were held against the amounts


class Audit(msgspec.Struct, frozen=True):
    """The ledgers of a file, their slips, and what had to be assumed or passed over. All in line order."""

    ledgers: list[Ledger]
    problems: list[Problem]
    warnings: list[Problem]
    complete: bool  # whether every figure in the file was counted and checked
