"""What each column of a table holds, going by its header or, without one, by its figures."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from turnwright.common.names import key, quoted
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.tables.figures import UNIT, decimal_mark, is_figure, read_figure

Record = tuple[int, list[str]]  # the line on which a row begins, and its cells
Role = Literal["in", "out", "balance", "amount", "memo", "date", "account", "other"]
FIGURES: tuple[Role, ...] = ("amount", "in", "out", "balance")

_WORDS: dict[Role, str] = {  # the first role that has a word of the header is the column's
    "date": "date day time when turn",
    "memo": "memo description note notes details reason comment comments item what event entry source for",
    "out": "out debit debits spent spending expense expenses cost withdrawal withdrawals loss lost used",
    "in": "in credit income earned gain gains gained deposit deposits received awarded",
    "balance": "balance bal total running remaining left unspent",
    "amount": "amount amt change delta value net",
    "account": "account ledger pool",
}
_HEADER_WORDS = 4
_ROWS_TO_A_FIGURE = 20  # "Gains, losses" is a header only if a figure comes this soon under it


class Columns(NamedTuple):
    """The role of each column, the header row if there is one, and the index of the first row of entries."""

    roles: list[Role]
    header: list[str]
    start: int


def find_columns(records: list[Record]) -> Columns | None:
    """The columns, or None if these rows are no table of entries."""
    for start, (line, cells) in enumerate(records, 1):
        if (roles := _roles(cells)) and _has_figures(records[start : start + _ROWS_TO_A_FIGURE], roles):
            return Columns(_checked(roles, line, cells), cells, start)
    return _inferred(records)


def _roles(cells: list[str]) -> list[Role] | None:
    """The roles that a header row gives, or None if this is not one."""
    if len(cells) < 2 or any(map(is_figure, cells)):
        return None
    roles = [_role(cell) for cell in cells]
    if not {"amount", "in"} & set(roles):  # then a column headed "XP" or "Credits" stands for one of them
        unit: Role = "in" if "out" in roles else "amount"
        roles = [unit if re.fullmatch(UNIT, key(c)) else r for c, r in zip(cells, roles, strict=True)]
    known = set(roles) - {"other"}
    return roles if len(known) > 1 and known & set(FIGURES) else None


@lru_cache(maxsize=8192)
def _role(cell: str) -> Role:
    name = key(cell)
    if name in ("+/-", "+-", "±"):
        return "amount"
    words = re.findall(r"[^\W_]+", re.sub(rf"\([^()]*\)| in {UNIT}$", "", name))
    if len(words) > _HEADER_WORDS:
        return "other"
    found = [role for role, known in _WORDS.items() if set(known.split()) & set(words)]
    if "in" in found and "out" in found:
        return "amount"
    if "balance" in words and found[0] != "date":
        return "balance"
    return found[0] if found else "other"


def _has_figures(records: list[Record], roles: list[Role]) -> bool:
    return any(
        role in FIGURES and is_figure(cell)
        for _, cells in records
        for role, cell in zip(roles, cells, strict=False)
    )


def _checked(roles: list[Role], line: int, cells: list[str]) -> list[Role]:
    for clash in ({"balance"}, {"amount", "in"}, {"amount", "out"}):
        rivals = [quoted(cell) for cell, role in zip(cells, roles, strict=True) if role in clash]
        if len(rivals) > 1:
            what = "balance" if "balance" in clash else "amount"
            message = f"both {rivals[0]} and {rivals[1]} could be the {what}: rename or remove one of them"
            raise Refusal(Problem(message, line))
    return roles


def _inferred(records: list[Record]) -> Columns | None:
    """Without a header, a table needs two columns of figures, of which one is the other's running sum."""
    start = next(
        (i for i, (_, cells) in enumerate(records) if sum(map(is_figure, cells)) and cells[1:]), None
    )
    if start is None:
        return None
    body = records[start:]
    if sum(cells[-1].endswith((")", "]")) for _, cells in body) * 2 >= len(body):
        return None  # a list with its balances in brackets, which happens to hold commas or tabs
    counts = Counter(i for _, cells in body for i, c in enumerate(cells) if is_figure(c))
    numeric = sorted(column for column, count in counts.items() if count * 2 >= len(body))
    if len(numeric) < 2:
        return None
    first, second = numeric[:2]
    forward, backward = _agreements(body, first, second), _agreements(body, second, first)
    if len(numeric) > 2 or forward == backward:
        message = "it is not clear which column is which: add a header row, such as Memo, Amount, Balance"
        raise Refusal(Problem(message, body[0][0]))
    roles: list[Role] = ["memo"] * max(len(cells) for _, cells in body)
    roles[first], roles[second] = ("amount", "balance") if forward > backward else ("balance", "amount")
    return Columns(roles, [], start)


def _agreements(body: list[Record], amount: int, balance: int) -> int:
    """On how many rows the balance moves by the amount, if these are their columns."""
    pairs = [(line, cells[amount], cells[balance]) for line, cells in body if cells[max(amount, balance) :]]
    mark = decimal_mark((cell for _, *cells in pairs for cell in cells), ".")
    values = [[read_figure(c, mark, line) if is_figure(c) else 0 for c in cells] for line, *cells in pairs]
    return sum(before + moved == after for (_, before), (moved, after) in pairwise(values))
