"""Working a formula out, and showing it with its values filled in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

from turnwright.common import limits
from turnwright.common.numbers import exact, figure
from turnwright.systems.homebrew.formulas.functions import (
    FUNCTIONS,
    OPERATORS,
    Undefined,
    Value,
    bounded,
    rounded,
)
from turnwright.systems.homebrew.formulas.syntax import Call, Chain, Formula, Node, Reference, Throw

__all__ = ["Scope", "Undefined", "Worked", "work_out"]


class Scope(Protocol):
    """All that a formula can reach."""

    def value(self, reference: Reference) -> "Decimal | Worked":
        """A figure, or the result of another formula."""

    def roll(self, number: int, count: int, sides: int) -> int:
        """The total of a formula's first, second or later roll."""


@dataclass(frozen=True)
class Worked:
    formula: str
    filled: str  # with each name and roll replaced by its value
    value: Decimal
    unrounded: Value  # as another formula takes it, so that three thirds make 1

    def __str__(self) -> str:
        stages = [self.formula, self.filled] if self.filled != f"{self.value:f}" else [self.formula]
        return " = ".join(dict.fromkeys([*stages, figure(self.value)]))


def work_out(formula: Formula, scope: Scope) -> Worked:
    """A formula's value, rounded to the places that any figure may have, or else `Undefined`."""
    working = _Working(formula, scope)
    unrounded = working.value(formula.tree)
    value = rounded(unrounded, limits.DECIMALS)
    if abs(value) > limits.AMOUNT:
        raise Undefined(f"it comes to more than the limit of {limits.AMOUNT:,}")
    shown = exact(Decimal(value.numerator) / value.denominator)
    return Worked(formula.text, "".join(working.filled()), shown, unrounded)


class _Working:
    def __init__(self, formula: Formula, scope: Scope) -> None:
        self.formula, self.scope = formula, scope
        self.found: dict[tuple[int, int], Decimal] = {}  # by their places in the text

    def value(self, node: Node) -> Value:
        match node:
            case Reference():
                return self._found(node.span, self.scope.value(node))
            case Throw():
                return self._found(node.span, self._roll(node.span, node.dice.number, node.dice.sides))
            case Chain():
                value = self.value(node.first)
                for sign, operand in node.rest:
                    value = bounded(OPERATORS[sign](value, self.value(operand)))
                return value
            case Call() if apply := FUNCTIONS[node.function].apply:
                return bounded(apply(*[self.value(part) for part in node.parts]))
            case Call():
                return self._chosen(node)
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

    def _chosen(self, call: Call) -> Value:
        first, *others = call.parts
        match call.function:
            case "IF":
                return self.value(others[0] if self.value(first) else [*others, Fraction(0)][1])
            case "IFS":
                for test, then in zip(call.parts[::2], call.parts[1::2], strict=True):
                    if self.value(test):
                        return self.value(then)
                raise Undefined("no test of IFS holds; end it with TRUE and a value")
            case "IFERROR":
                try:
                    return self.value(first)
                except Undefined:
                    return self.value(others[0])
            case "CHOOSE":
                if not 1 <= (number := int(self.value(first))) <= len(others):
                    raise Undefined(f"CHOOSE has no choice number {number}")
                return self.value(others[number - 1])
        return self._between(call.span, math.ceil(self.value(first)), math.floor(self.value(others[0])))

    def _between(self, span: tuple[int, int], least: int, most: int) -> Value:
        if not 0 <= most - least < limits.SIDES:
            raise Undefined(f"RANDBETWEEN needs from 1 to {limits.SIDES:,} whole numbers to choose among")
        return self._found(span, least + self._roll(span, 1, most - least + 1) - 1)

    def _roll(self, span: tuple[int, int], dice: int, sides: int) -> int:
        """A roll is known by its place in the formula, so one that an IF skips shifts no other."""
        return self.scope.roll(self.formula.rolls.index(span[0]) + 1, dice, sides)

    def _found(self, span: tuple[int, int], value: Decimal | int | Worked) -> Value:
        if isinstance(value, Worked):
            self.found[span] = value.value
            return value.unrounded
        self.found[span] = exact(value)
        return Fraction(value)
