"""A list of entries. Where a line could be read two ways, the habits of the lines around it decide."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from turnwright.common import limits
from turnwright.common.names import quoted
from turnwright.common.numbers import ZERO
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.check import slips
from turnwright.importers.ledgers.reading import PURSE, Reading, Row, is_subtotal, is_total
from turnwright.importers.ledgers.shapes import Amount, Shape, clauses_of, shape_of
from turnwright.importers.ledgers.signs import COSTS, GAINS, infer_signs, sign_in, with_signs
from turnwright.importers.tables.figures import UNIT, decimal_mark, read_figure

_UNREAD_BALANCE = regex(r"[(\[][-+ ]*+\d[\d ,.']*+\??(?:[)\]]|$)")


class _Habits(NamedTuple):
    """How one list is written."""

    dash_is_minus: bool
    gains_unsigned: bool
    costs_unsigned: bool
    labels_first: bool
    mark: str | None


def is_subheading(text: str) -> bool:
    """Whether a heading, such as `Expenses`, only divides a budget's gains from its costs."""
    return bool(re.fullmatch(rf"(?:{GAINS}|{COSTS}):?", text, re.IGNORECASE))


def read_entries(lines: list[tuple[int, str]], reading: Reading) -> None:
    """Add a row for each line that is an entry, and pass over the others."""
    lines = [(number, clause) for number, text in lines for clause in clauses_of(text)]
    shapes = list(
        zip([number for number, _ in lines], _shapes(lines, reading.sections[-1].name), strict=True)
    )
    habits = _habits(shapes)
    rows = _rows(shapes, habits, opens=not reading.sections[-1].rows)
    for (number, text), row in zip(lines, rows, strict=True):
        if row is None:
            reading.pass_over(number, text)
        elif len(text) > limits.LINE_LENGTH:
            message = f"this entry is longer than the limit of {limits.LINE_LENGTH:,} characters"
            raise Refusal(Problem(message, number), code="over_limit")
        elif row.stated is None and (found := _UNREAD_BALANCE.search(row.memo)):
            message = f"{quoted(found[0])} is not read as a balance, which ends its line, as in '(14)'"
            reading.warnings.append(Problem(message, number))
    reading.sections[-1].rows += infer_signs(list(filter(None, rows)), reading.carried(), reading)


def _rows(shapes: list[tuple[int, Shape]], habits: _Habits, opens: bool = True) -> list[Row | None]:
    """For each line its row, if it is one. `opens` says that the ledger has no rows before these."""
    rows: list[Row | None] = []
    side = None  # the sign that a subheading gives to the amounts under it
    has_parts = False  # whether `Total income` would have entries to sum, or is itself the entry
    has_sides = False  # whether `Net` would have such totals to sum
    for number, shape in shapes:
        row = _row(number, shape, habits, side)
        if row is None:
            side = sign_in(shape.memo) if is_subheading(shape.memo) else side
        elif row.amount is None:
            closes = has_parts and bool(re.fullmatch(UNIT, row.memo, re.IGNORECASE))  # as in `Gold: 490`
            row = row._replace(total=closes or (is_total(row.memo) and not (opens and _may_open(row.memo))))
            side, has_parts, has_sides = None, False, False
        elif is_subtotal(row.memo):
            is_total_of_one_side = "total" in row.memo.casefold() and "net" not in row.memo.casefold()
            row = row._replace(total=has_parts or (has_sides and not is_total_of_one_side))
            has_sides = has_sides or is_total_of_one_side
        else:
            has_parts = row.stated is None
        opens = opens and row is None
        rows.append(row)
    return rows


def _may_open(memo: str) -> bool:
    """A bare `Balance` or `Treasury` is the opening balance at the top, and a total anywhere else."""
    return bool(re.fullmatch(PURSE, memo, re.IGNORECASE))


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
    balanced = [shape.amount for _, shape in shapes if shape.amount and shape.balance]
    has_balance = any(shape.balance for _, shape in shapes)
    # A bare number after a word, as in "Riding 2", shows a habit only in a list that sums such lines up.
    forms = Counter(
        each.form
        for each in balanced or amounts
        if each.set_off or each.form != "labelled" or (has_balance and not balanced)
    )
    figures = [amount.figure for amount in amounts] + [shape.balance or "" for _, shape in shapes]
    habits = _Habits(
        dash_is_minus=False,
        gains_unsigned=not any(amount.figure.startswith("+") for amount in amounts),
        costs_unsigned=not any(each.figure.startswith("-") and each.form != "dashed" for each in amounts),
        labels_first=forms["inner"] + forms["labelled"] > forms["signed"] + forms["unsigned"],
        mark=decimal_mark(figures, "."),
    )
    return _with_dash(habits, _dash_is_minus(shapes, habits))


def _with_dash(habits: _Habits, is_minus: bool) -> _Habits:
    return habits._replace(dash_is_minus=is_minus, costs_unsigned=habits.costs_unsigned and not is_minus)


def _dash_is_minus(shapes: list[tuple[int, Shape]], habits: _Habits) -> bool:
    """Whether `- 3` is minus 3, or a bullet and 3. The signed lines tell, or failing them the balances."""
    dashed = [
        (n, shape.amount.figure) for n, shape in shapes if shape.amount and shape.amount.form == "dashed"
    ]
    bullets = [s.bulleted for _, s in shapes if s.amount and _has_own_sign(s.amount)]
    if bullets:
        return not any(bullets)
    if not dashed or not any(shape.balance for _, shape in shapes):
        return False
    as_minus, as_bullet = (
        list(with_signs(list(filter(None, _rows(shapes, _with_dash(habits, is_minus)))), ZERO))
        for is_minus in (True, False)
    )
    if slips(as_minus) == slips(as_bullet) and _amounts(as_minus) != _amounts(as_bullet):
        number, figure = dashed[0][0], dashed[0][1][1:]
        message = f"the dash in '- {figure}' could be a bullet or a minus sign: write +{figure} or -{figure}"
        raise Refusal(Problem(message, number))
    return slips(as_minus) <= slips(as_bullet)


def _has_own_sign(amount: Amount) -> bool:
    return amount.form != "dashed" and amount.figure.startswith(("+", "-"))


def _amounts(rows: list[Row]) -> list[Decimal | None]:
    return [row.amount for row in rows]


def _row(number: int, shape: Shape, habits: _Habits, side: int | None) -> Row | None:
    stated = read_figure(shape.balance, habits.mark, number) if shape.balance else None
    amount = _likely_amount(shape, habits)
    if amount is None:
        return None if stated is None else Row(number, shape.memo, None, stated)
    value = read_figure(amount.figure, habits.mark, number)
    if amount.figure.startswith(("+", "-")):
        return Row(number, amount.memo, value, stated)
    if sign := side or sign_in(amount.memo):
        return Row(number, amount.memo, sign * value, stated)
    return Row(number, amount.memo, value, stated, unsigned=habits.costs_unsigned or stated is not None)


def _likely_amount(shape: Shape, habits: _Habits) -> Amount | None:
    """The line's amount, or None if the number is probably part of the memo, as in "5 dots" or "Sword +1"."""
    amount = shape.amount
    if amount is None or amount.form == "signed" or (amount.form == "dashed" and habits.dash_is_minus):
        return amount
    if amount.form == "dashed":
        amount = amount._replace(figure=amount.figure[1:])
    if amount.form == "labelled" and _has_own_sign(amount):
        return amount
    if amount.form == "labelled" and not amount.set_off:
        return amount if habits.labels_first else None
    habitual = habits.labels_first if amount.form in ("inner", "labelled") else habits.gains_unsigned
    return amount if sum([habitual, amount.set_off, shape.balance is not None]) >= 2 else None
