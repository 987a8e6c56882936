"""What each column of a table holds, going by its header and by its figures."""

import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise
from typing import NamedTuple

from turnwright.common.names import key, quoted
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.fitting import fitted
from turnwright.importers.ledgers.headers import FIGURES, Role, is_purse, role_of, words_of
from turnwright.importers.ledgers.reading import Record
from turnwright.importers.tables.figures import UNIT, decimal_mark, is_figure, read_figure

_ROWS_TO_A_FIGURE = 20  # "Gains, losses" is a header only if a figure comes this soon under it


class Columns(NamedTuple):
    """The role of each column, the header row if there is one, and the index of the first row of entries."""

    roles: list[Role]
    header: list[str]
    start: int
    guessed: tuple[int, ...] = ()  # the columns whose role only the sums showed


def find_columns(records: list[Record]) -> Columns | None:
    """The columns, or None if these rows are no table of entries."""
    for start, (line, cells) in enumerate(records, 1):
        sample = records[start : start + _ROWS_TO_A_FIGURE]
        if _is_header(cells) and _has_figures(sample, _roles(cells, sample)):
            return _columns(cells, line, records[start:])._replace(start=start)
    return _inferred(records)


def _columns(header: list[str], line: int, body: list[Record]) -> Columns:
    """If no header names a balance, a column headed `Gold` is tried as the balance, then as the amount."""
    named = _checked(_roles(header, body), line, header)
    readings = [named]
    if "balance" not in named:
        readings.insert(0, ["other" if _is_unit(c) else role for c, role in zip(header, named, strict=True)])
    for known in readings:
        unknown = [at for at, role in enumerate(known) if role == "other" and _holds_figures(body, at)]
        if (roles := fitted(known, unknown, body)) != known:
            return Columns(roles, header, 0, tuple(at for at in unknown if roles[at] != "other"))
    return Columns(named, header, 0)


def _is_header(cells: list[str]) -> bool:
    if sum(map(bool, cells)) < 2 or any(map(is_figure, cells)):
        return False
    known = {"amount" if _is_unit(cell) else role_of(cell) for cell in cells} - {"other"}
    return bool(known & set(FIGURES)) and (len(known) > 1 or ("balance" in known and len(cells) > 2))


def _is_unit(cell: str) -> bool:
    return bool(re.fullmatch(UNIT, key(cell)))


def _roles(header: list[str], body: list[Record]) -> list[Role]:
    roles = [role_of(cell, _holds_figures(body, at)) for at, cell in enumerate(header)]
    sides = {"in", "out"} & set(roles)
    has_balance = any(role_of(cell) == "balance" and "balance" in words_of(cell) for cell in header)
    totalled = {role for cell, role in zip(header, roles, strict=True) if "total" in words_of(cell)} & sides
    for at, (cell, role) in enumerate(zip(header, roles, strict=True)):
        if _is_unit(cell) and not {"amount", "in"} & set(roles):  # then "XP" stands for one of them
            roles[at] = "in" if sides else "amount"
        elif role in FIGURES and _holds_only_words(body, at):
            roles[at] = "other"
        elif role == "net" and not sides:
            roles[at] = "amount"
        elif (role == "memo" and _holds_figures(body, at)) or _is_outranked(
            cell, role, has_balance, totalled
        ):
            roles[at] = "other"
    return roles


def _is_outranked(cell: str, role: Role, has_balance: bool, totalled: Set[str]) -> bool:
    """`Cash` is not the balance beside `Balance`, and `Upkeep` is already counted in `Total expenses`."""
    if role == "balance":
        return has_balance and is_purse(cell) and "balance" not in words_of(cell)
    return role in totalled and "total" not in words_of(cell)


def _holds_only_words(body: list[Record], index: int) -> bool:
    """As a column headed `Paid` does, if its cells say yes and no."""
    cells = [cell for _, row in body for cell in row[index : index + 1]]
    return any(cell.isalpha() for cell in cells) and not any(re.search(r"\d", cell) for cell in cells)


def _holds_figures(body: list[Record], index: int) -> bool:
    filled = [cells[index] for _, cells in body if index < len(cells) and cells[index].strip("- ")]
    return 2 * sum(map(is_figure, filled)) > len(filled)


def _has_figures(records: list[Record], roles: list[Role]) -> bool:
    return any(
        role in FIGURES and is_figure(cell)
        for _, cells in records
        for role, cell in zip(roles, cells, strict=False)
    )


def _checked(roles: list[Role], line: int, cells: list[str]) -> list[Role]:
    for clash in ({"balance"}, {"opening"}, {"net"}, {"amount", "in"}, {"amount", "out"}):
        rivals = [quoted(cell) for cell, role in zip(cells, roles, strict=True) if role in clash]
        if len(rivals) > 1 and (len(clash) == 1 or "amount" in roles):
            what = "balance" if clash & {"balance", "opening"} else "amount"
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
