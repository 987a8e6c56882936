"""What a column of a ledger holds, going by the words of its header."""

import re
from functools import lru_cache
from typing import Literal

from turnwright.common.names import key
from turnwright.common.patterns import regex
from turnwright.importers.ledgers.reading import PERIOD
from turnwright.importers.tables.figures import UNIT

# An `opening` is the balance before its row, and a `net` is what comes in less what goes out.
Role = Literal["in", "out", "balance", "amount", "opening", "net", "memo", "date", "account", "other"]
FIGURES: tuple[Role, ...] = ("amount", "in", "out", "balance", "opening", "net")

_WORDS: dict[Role, str] = {  # the first role that has a word of the header is the column's
    "opening": "opening start starting beginning previous prior before old carried brought",
    "net": "net profit surplus",
    "out": "out debit debits spent spend spending expense expenses expenditure expenditures cost costs "
    "withdrawal withdrawals loss losses lost used upkeep maintenance outgoings paid purchases",
    "in": "in credit income earned earnings gain gains gained deposit deposits received awarded revenue",
    "balance": "balance bal total running remaining left unspent closing ending saldo",
    "amount": "amount amt change delta value",
    "account": "account ledger pool",
    "date": "date day time when turn year quarter month week round session season no id",
}
_MEMOS = "memo description note notes details reason comment comments item what event entry source for"
_PURSES = "treasury funds cash coffers purse bank wallet savings reserve reserves stock stockpile"
_REMARKS = regex(rf"\([^()]*\)| in {UNIT}$|(?:\b(?:per|this|each|of) |/ ?){PERIOD}\b")
_HEADER_WORDS = 4


@lru_cache(maxsize=8192)
def role_of(header: str, holds_figures: bool = True) -> Role:
    """`Item cost` is spending over figures, and a memo over text."""
    if key(header) in ("+/-", "+-", "±"):
        return "amount"
    if key(header) == "#":
        return "date"
    words = words_of(header)
    found = [role for role, known in _WORDS.items() if set(known.split()) & words]
    if len(words) > _HEADER_WORDS:
        return "other"
    if set(_MEMOS.split()) & words and not (holds_figures and set(found) & set(FIGURES)):
        return "memo"
    if "in" in found and "out" in found:
        return "amount"
    if "balance" in words and "opening" not in found:
        return "balance"
    if is_purse(header) and not set(found) & {"opening", "net", "out", "amount"} and not _is_gain(words):
        return "balance"
    return found[0] if found else "other"


def is_purse(header: str) -> bool:
    """Whether the header names where the money is kept, as `Treasury` does."""
    return bool(set(_PURSES.split()) & words_of(header))


def words_of(header: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _REMARKS.sub("", key(header))))


def _is_gain(words: set[str]) -> bool:
    """`Cash in` is a gain, and `Gold in treasury` is not."""
    return bool(set(_WORDS["in"].split()) & words) and (len(words) == 2 or "in" not in words)
