"""Whether an amount with no sign is a gain or a cost: by its words, or else by how the balance moves."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from turnwright.common.numbers import ZERO
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.importers.ledgers.reading import Reading, Row

GAINS = r"(?:income|revenues?|earnings|gains?|gained|earned|received|receipts|found|won|looted)"
COSTS = (
    r"(?:expenses?|expenditures?|costs?|spent|spend|spending|paid|pay|bought|buy|purchase[sd]?|lost|losses"
    r"|upkeep|maintenance|outgoings|gave|donated)"
)

# "Paid by the duke" is no cost.
_SAID = regex(
    rf"(?:i |we |total )?(?:(?P<gain>{GAINS})|{COSTS})\b(?! (?:by|back|us|me)\b)|\w+ (?:upkeep|costs?)$",
    re.IGNORECASE,
)
_MOST_TRIED = 8  # amounts between two balances, whose signs are tried in every combination


def sign_in(words: str) -> int | None:
    """1 or -1, if the words begin by saying which way the money went."""
    if found := _SAID.match(words):
        return 1 if found["gain"] else -1
    return None


def infer_signs(rows: list[Row], balance: Decimal, reading: Reading) -> list[Row]:
    """As `with_signs`, and notes the first amount that only the balance made a cost."""
    signed = list(with_signs(rows, balance))
    if cost := next((row for row in signed if row.unsigned and (row.amount or 0) < 0), None):
        message = "an amount with no sign is taken as a cost where the balance falls, as it does here"
        reading.notes.append(Problem(message, cost.line))
    return signed


def with_signs(rows: list[Row], balance: Decimal) -> Iterator[Row]:
    """The rows, with each unsigned amount made a cost where the next written balance shows it to be one."""
    run: list[Row] = []
    for row in rows:
        run.append(row)
        if row.stated is not None:
            is_checkable = row.amount is not None or row.total
            yield from _fitted(run, row.stated - balance) if is_checkable else run
            run, balance = [], row.stated
    yield from run


def _fitted(run: list[Row], moved: Decimal) -> list[Row]:
    """The signs that come nearest to the move, with the fewest costs. What is left over is a slip."""
    amounts = {index: row.amount for index, row in enumerate(run) if row.amount and not row.total}
    unsigned = [index for index in amounts if run[index].unsigned]
    excess = sum(amounts.values(), ZERO) - moved
    if len(unsigned) > _MOST_TRIED:
        choices = [(), tuple(unsigned), tuple(unsigned[1:])]
    else:
        choices = [each for size in range(len(unsigned) + 1) for each in combinations(unsigned, size)]
    costs = set(min(choices, key=lambda each: abs(excess - 2 * sum(amounts[index] for index in each))))
    return [row._replace(amount=-amounts[index]) if index in costs else row for index, row in enumerate(run)]
