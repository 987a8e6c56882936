"""Columns whose headers say nothing, such as `Army` or `Gold`, get the roles that make the sums work."""

from contextlib import suppress
from decimal import Decimal
from itertools import product

from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.importers.ledgers.headers import Role
from turnwright.importers.ledgers.reading import Record, is_total
from turnwright.importers.tables.figures import decimal_mark, read_figure

_MOST_COLUMNS = 6
_ROWS_TRIED = 20

Values = dict[int, Decimal]  # a row's figures, by the index of their column


def fitted(roles: list[Role], unknown: list[int], body: list[Record]) -> list[Role]:
    """The roles under which most balances follow from their rows, if one choice of them does best."""
    if not unknown or len(unknown) > _MOST_COLUMNS:
        return roles
    rows = _values([record for record in body[:_ROWS_TRIED] if not any(map(is_total, record[1]))])
    options: list[Role] = ["other", "in", "out"]
    if "balance" not in roles:
        options.append("balance")
    scored = []
    for choice in product(*(_options(options, index, rows) for index in unknown)):
        trial = list(roles)
        for index, role in zip(unknown, choice, strict=True):
            trial[index] = role
        if trial.count("balance") == 1:
            scored.append(((_agreements(trial, rows), choice.count("other")), trial))
    best = max(score for score, _ in scored) if scored else (0, 0)
    winners = [trial for score, trial in scored if score == best]
    # One row may add up by chance, so two must, unless the ledger has three rows or fewer.
    return winners[0] if len(winners) == 1 and best[0] >= max(1, min(2, len(rows) - 2)) else roles


def _options(options: list[Role], index: int, rows: list[Values]) -> list[Role]:
    """A column with minus signs in it already says which of its figures are costs."""
    is_signed = any(row.get(index, ZERO) < 0 for row in rows)
    return [role for role in options if not (is_signed and role == "out")]


def _values(records: list[Record]) -> list[Values]:
    mark = decimal_mark((cell for _, cells in records for cell in cells), ".")
    rows: list[Values] = []
    for line, cells in records:
        rows.append({})
        for index, cell in enumerate(cells):
            with suppress(Refusal):
                rows[-1][index] = read_figure(cell, mark, line)
    return rows


def _agreements(roles: list[Role], rows: list[Values]) -> int:
    """On how many rows the balance moves by what comes in, less what goes out."""
    balance = roles.index("balance")
    opening = roles.index("opening") if "opening" in roles else -1
    moving = [(index, role) for index, role in enumerate(roles) if role in ("in", "amount", "out")]
    count, expected = 0, ZERO
    for row in rows:
        moves = [-abs(row[at]) if role == "out" else row[at] for at, role in moving if at in row]
        expected = row.get(opening, expected) + sum(moves)
        if balance in row:
            count += any(moves) and row[balance] == expected
            expected = row[balance]
    return count
