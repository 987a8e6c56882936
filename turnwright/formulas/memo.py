"""Remembering what formulas came to, since most turns ask the same ones with the same figures."""

from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from typing import Generic, TypeVar

from turnwright.formulas.syntax import Formula, Reference

Result = TypeVar("Result", bound=Hashable)

_MOST_REFERENCES = 16  # a formula with more seldom meets the same figures twice
_MOST_ENTRIES = 20_000


class Memo(Generic[Result]):
    """Given the answers that a formula has had so far, it knows the formula's next question, or its result.

    So the game is asked just what it would be asked anyway, and not about the other branch of an IF.
    """

    def __init__(self) -> None:
        self._next: dict[tuple[object, ...], Reference | Result] = {}

    @staticmethod
    def suits(formula: Formula) -> bool:
        return not formula.rolls and len(formula.references) <= _MOST_REFERENCES

    def recall(self, formula: Formula, ask: Callable[[Reference], Decimal | Result]) -> Result | None:
        key: tuple[object, ...] = (formula.text,)
        while isinstance(known := self._next.get(key), Reference):
            key = (*key, ask(known))
        return known

    def keep(
        self, formula: Formula, answers: Iterable[tuple[Reference, Decimal | Result]], result: Result
    ) -> None:
        if len(self._next) > _MOST_ENTRIES:
            self._next.clear()
        key: tuple[object, ...] = (formula.text,)
        for reference, answer in answers:
            self._next[key] = reference
            key = (*key, answer)
        self._next[key] = result
