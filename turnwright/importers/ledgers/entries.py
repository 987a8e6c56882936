"""A list of entries. Where a line could be read two ways, the habits of the lines around it decide."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnwright.common import limits
from turnwright.common.names import quoted
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.check import slips
from turnwright.importers.ledgers.reading import Reading, Row, is_total
from turnwright.importers.ledgers.shapes import Amount, Shape, shape_of
from turnwright.importers.tables.figures import UNIT, decimal_mark, read_figure

_UNREAD_BALANCE = re.compile(r"[(\[][-+ ]*+\d[\d ,.']*+\??(?:[)\]]|$)")


class _Habits(NamedTuple):
    """How one list is written."""

    dash_is_minus: bool
    gains_unsigned: bool
    amounts_inner: bool
    mark: str | None


def read_entries(lines: list[tuple[int, str]], reading: Reading) -> None:
    """Add a row for each line that is an entry, and pass over the others."""
    shapes = list(
        zip([number for number, _ in lines], _shapes(lines, reading.sections[-1].name), strict=True)
    )
    habits = _habits(shapes)
    for (number, text), (_, shape) in zip(lines, shapes, strict=True):
        row = _row(number, shape, habits)
        if row is None:
            reading.pass_over(number, text)
            continue
        if len(text) > limits.LINE_LENGTH:
            message = f"this entry is longer than the limit of {limits.LINE_LENGTH:,} characters"
            raise Refusal(Problem(message, number))
        if row.stated is None and (found := _UNREAD_BALANCE.search(row.memo)):
            message = f"{quoted(found[0])} is not read as a balance, which ends its line, as in '(14)'"
            reading.warnings.append(Problem(message, number))
        opens = not reading.sections[-1].rows and row.memo.casefold() == "balance"
        reading.add(row._replace(total=row.amount is None and is_total(row.memo) and not opens))


def _shapes(lines: list[tuple[int, str]], heading: str) -> Iterator[Shape]:
    """`(3 mana)` is a balance in a list that counts mana, but `(2 sessions)` is part of a memo."""
    shapes = [shape_of(text) for _, text in lines]
    units = Counter(shape.unit for shape in shapes if shape.balance)
    usual = {unit for unit, count in units.items() if count > max(1, units.total() / 2)}
    usual |= {"", *heading[: limits.NAME_LENGTH].casefold().split()}
    for shape in shapes:
        if shape.unit in usual or re.fullmatch(UNIT, shape.unit):
            yield shape
        else:
            aside = f" ({shape.balance} {shape.unit})"
            amount = shape.amount and shape.amount._replace(memo=shape.amount.memo + aside)
            yield shape._replace(memo=shape.memo + aside, amount=amount, balance=None)


def _habits(shapes: list[tuple[int, Shape]]) -> _Habits:
    amounts = [shape.amount for _, shape in shapes if shape.amount]
    forms = Counter(shape.amount.form for _, shape in shapes if shape.amount and shape.balance)
    figures = [amount.figure for amount in amounts] + [shape.balance or "" for _, shape in shapes]
    habits = _Habits(
        dash_is_minus=False,
        gains_unsigned=not any(amount.figure.startswith("+") for amount in amounts),
        amounts_inner=forms["inner"] > forms["signed"],
        mark=decimal_mark(figures, "."),
    )
    return habits._replace(dash_is_minus=_dash_is_minus(shapes, habits))


def _dash_is_minus(shapes: list[tuple[int, Shape]], habits: _Habits) -> bool:
    """Whether `- 3` is minus 3, or a bullet and 3. The signed lines tell, or failing them the balances."""
    dashed = [
        (n, shape.amount.figure) for n, shape in shapes if shape.amount and shape.amount.form == "dashed"
    ]
    bullets = [s.bulleted for _, s in shapes if s.amount and s.amount.form in ("signed", "inner")]
    if bullets:
        return not any(bullets)
    if not dashed or not any(shape.balance for _, shape in shapes):
        return False
    as_minus, as_bullet = (
        slips([row for n, shape in shapes if (row := _row(n, shape, habits._replace(dash_is_minus=minus)))])
        for minus in (True, False)
    )
    if as_minus == as_bullet:
        number, figure = dashed[0][0], dashed[0][1][1:]
        message = f"the dash in '- {figure}' could be a bullet or a minus sign: write +{figure} or -{figure}"
        raise Refusal(Problem(message, number))
    return as_minus < as_bullet


def _row(number: int, shape: Shape, habits: _Habits) -> Row | None:
    stated = read_figure(shape.balance, habits.mark, number) if shape.balance else None
    if amount := _believed(shape, habits):
        return Row(number, amount.memo, read_figure(amount.figure, habits.mark, number), stated)
    return None if stated is None else Row(number, shape.memo, None, stated)


def _believed(shape: Shape, habits: _Habits) -> Amount | None:
    """The line's amount, unless it is likelier part of the memo, as in "5 dots" or "Sword +1"."""
    amount = shape.amount
    if amount is None or amount.form == "signed" or (amount.form == "dashed" and habits.dash_is_minus):
        return amount
    if amount.form == "dashed":
        amount = amount._replace(figure=amount.figure[1:])
    habitual = habits.amounts_inner if amount.form == "inner" else habits.gains_unsigned
    return amount if sum([habitual, amount.set_off, shape.balance is not None]) >= 2 else None
