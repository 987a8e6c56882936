"""Working a formula out, and showing it with its values filled in."""

import math
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from typing import Protocol

from turnwright.common import limits
from turnwright.common.dice_pools import Pool
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact, figure
from turnwright.formulas.arithmetic import Undefined, Value, bounded, half_up, to_places
from turnwright.formulas.choices import Lazy, Rows
from turnwright.formulas.functions import FUNCTIONS, OPERATORS
from turnwright.formulas.memo import Memo
from turnwright.formulas.syntax import Call, Chain, Formula, Node, Reference, Table, Throw

__all__ = ["Scope", "Undefined", "Worked", "work_out"]


class Scope(Protocol):
    """All that a formula can reach."""

    def value(self, reference: Reference) -> "Decimal | Worked":
        """A figure, or the result of another formula."""

    def roll(self, number: int, pool: Pool) -> int:
        """The total of a formula's first, second or later roll."""


class Worked(Frozen, dict=True):
    formula: str
    filled: str  # with each name and roll replaced by its value
    value: Decimal
    unrounded: Value  # as another formula takes it, so that three thirds make 1

    def __str__(self) -> str:
        return self._in_stages

    @cached_property
    def _in_stages(self) -> str:
        stages = [self.formula, self.filled] if self.filled != f"{self.value:f}" else [self.formula]
        return " = ".join(dict.fromkeys([*stages, figure(self.value)]))


_MEMO = Memo[Worked]()


def work_out(formula: Formula, scope: Scope) -> Worked:
    """A formula's value, rounded to the places that any figure may have, or else `Undefined`."""
    is_memorable = _MEMO.suits(formula)
    if is_memorable:
        with suppress(Undefined):  # the formula itself may catch it, as IFERROR does
            if known := _MEMO.recall(formula, scope.value):
                return known
    working = _Working(formula, scope)
    unrounded = working.value(formula.tree)
    worked = Worked(formula.text, "".join(working.filled()), rounded(unrounded), unrounded)
    if is_memorable and len(working.answers) == working.questions:
        _MEMO.keep(formula, working.answers, worked)
    return worked


def value_of(formula: Formula, scope: Scope) -> Decimal:
    """As `work_out`, but quicker, since it shows no working."""
    return rounded(_Working(formula, scope).value(formula.tree))


def rounded(unrounded: Value) -> Decimal:
    """To the places that any figure may have."""
    value = unrounded if unrounded.denominator == 1 else to_places(half_up, unrounded, limits.DECIMALS)
    if abs(value) > limits.AMOUNT:
        raise Undefined(f"it comes to more than the limit of {limits.AMOUNT:,}")
    return exact(Decimal(value.numerator) / value.denominator)


class _Working:
    def __init__(self, formula: Formula, scope: Scope) -> None:
        self.formula, self.scope = formula, scope
        self.found: dict[tuple[int, int], Decimal] = {}  # by their places in the text
        self.questions = 0  # put to the scope. One that has no value gets no answer.
        self.answers: list[tuple[Reference, Decimal | Worked]] = []

    def value(self, node: Node) -> Value:
        match node:
            case Reference():
                return self._found(node.span, self._ask(node))
            case Throw():
                return self._found(node.span, self._roll(node.span, node.pool))
            case Chain():
                value = self.value(node.first)
                for sign, operand in node.rest:
                    value = bounded(OPERATORS[sign](value, self.value(operand)))
                return value
            case Call():
                return bounded(self._called(node))
        return node

    def filled(self) -> Iterator[str]:
        """What was never needed, such as the other branch of an IF, keeps its names."""
        text, place = self.formula.text, 0
        for (start, end), value in sorted(self.found.items()):
            if start >= place:
                after_a_sign = value < 0 and text[:start].rstrip().endswith(tuple("+-*/^"))
                yield text[place:start] + (f"({value:f})" if after_a_sign else f"{value:f}")
                place = end
        yield text[place:]

    def _ask(self, reference: Reference) -> Decimal | Worked:
        self.questions += 1
        answer = self.scope.value(reference)
        self.answers.append((reference, answer))
        return answer

    def _called(self, call: Call) -> Value | int:
        function = FUNCTIONS[call.function]
        if function.apply and function.lazy:
            return function.apply(*self._deferred(call))
        values = [self._cell(part) for part in call.parts]
        if function.apply:
            if call.function.endswith(".MATH") and call.parts[1:2] == (None,):
                values[1] = Fraction(1)  # here an empty multiple is the usual one, and not 0
            return function.apply(*values)
        if values:
            return self._between(call.span, math.ceil(values[0]), math.floor(values[1]))
        return self._found(
            call.span, Decimal(self._roll(call.span, Pool(1, limits.SIDES)) - 1) / limits.SIDES
        )

    def _deferred(self, call: Call) -> Iterator[Lazy | Rows | None]:
        for place, part in enumerate(call.parts):
            if isinstance(part, Table):
                yield [[partial(self.value, cell) for cell in row] for row in part.rows]
            elif (call.function, place, part) == ("XLOOKUP", 3, None):
                yield None  # with no value for when nothing is found, that is an error
            else:
                yield partial(self._cell, part)

    def _cell(self, part: Node | Table | None) -> Value:
        """An argument that is left empty is 0."""
        assert not isinstance(part, Table)
        return Fraction(0) if part is None else self.value(part)

    def _between(self, span: tuple[int, int], least: int, most: int) -> Value:
        if not 0 <= most - least < limits.SIDES:
            raise Undefined(f"RANDBETWEEN needs from 1 to {limits.SIDES:,} whole numbers to choose among")
        return self._found(span, least + self._roll(span, Pool(1, most - least + 1)) - 1)

    def _roll(self, span: tuple[int, int], pool: Pool) -> int:
        """A roll is known by its place in the formula, so one that an IF skips shifts no other."""
        return self.scope.roll(self.formula.rolls.index(span[0]) + 1, pool)

    def _found(self, span: tuple[int, int], value: Decimal | int | Worked) -> Value:
        if isinstance(value, Worked):
            self.found[span] = value.value
            return value.unrounded
        self.found[span] = exact(value)
        return Fraction(value)
