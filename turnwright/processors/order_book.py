"""The orders that someone may give, and what comes of carrying one out."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from turnwright.common.numbers import Number
from turnwright.common.problems import Refusal
from turnwright.common.registry import Function, Registry
from turnwright.events.base import Event
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.clauses import read_clauses
from turnwright.orders.grammar import Grammar, Order


@dataclass(frozen=True)
class Receipt:
    """What a sound order comes to."""

    message: str = ""
    price: Mapping[str, Number] = field(default_factory=dict)
    worth: Mapping[str, Number] | None = None  # what a player's own sum is compared with, if not the price
    pending: bool = False  # the rest depends on the GM or on another power


Outcome = Generator[Event, None, Receipt]


@dataclass(frozen=True, eq=False)  # it is a key of the cache of posts, by its identity
class OrderBook:
    """The orders that someone may give: how each is read, and what it does."""

    registries: Sequence[Registry]
    argument_types: Mapping[str, ArgumentType[Any]]

    @cached_property
    def handlers(self) -> dict[Any, Function]:
        return {kind: handler for registry in self.registries for kind, handler in registry}

    @cached_property
    def grammar(self) -> Grammar[Any]:
        return Grammar(self.handlers, self.argument_types)

    def bare(self, line: str) -> str:
        """A line without what stands before its verb."""
        return read_clauses(line, self.grammar).order

    def carry_out(self, order: Order, context: Any) -> Outcome:
        """An order is done whole or refused whole, so its handler may refuse only before its first event."""
        outcome: Outcome = self.handlers[type(order)](order, context)
        try:
            yield next(outcome)
        except StopIteration as nothing_happened:
            receipt: Receipt = nothing_happened.value
            return receipt
        try:
            return (yield from outcome)
        except Refusal as late:
            raise AssertionError(f"{order} was refused when half done") from late
