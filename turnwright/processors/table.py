"""What a processor works with, and the pieces from which a game system makes its engine."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from turnwright.common.numbers import Number
from turnwright.common.problems import Refusal
from turnwright.common.registry import Function, Registry
from turnwright.common.toml import Document
from turnwright.events.base import Event, Step
from turnwright.orders.clauses import read_clauses
from turnwright.orders.grammar import Grammar, Order, Slot
from turnwright.projections.board import Board
from turnwright.projections.fold import Projection
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.state import P, Power, State, W, World

Events = Iterator[Event]
# Of a sender, a recipient, a stock and the board: what the sender pays for each unit, if not 1, and why.
Surcharge = Callable[[str, str, str, Any], tuple[int, Step] | None]


@dataclass(frozen=True)
class Receipt:
    """What a sound order comes to."""

    message: str = ""
    price: Mapping[str, Number] = field(default_factory=dict)
    worth: Mapping[str, Number] | None = None  # what a player's own sum is compared with, if not the price
    pending: bool = False  # the rest depends on the GM or on another power


Outcome = Generator[Event, None, Receipt]


@dataclass(frozen=True)
class Phase:
    """A part of the turn, which every power goes through before any begins the next."""

    name: str
    run: Callable[..., Events]  # of a power and the table
    crosses: bool = False  # it reaches other powers, so a player's check leaves it out
    together: bool = False  # it is run once for all powers, and is given only the table


class Chapter(Registry):
    """Orders that bring with them the slots that only they use."""

    def __init__(self, slots: Mapping[str, Slot[Any]]) -> None:
        super().__init__("order")
        self.slots = slots


@dataclass(frozen=True)
class OrderBook:
    """The orders that someone may give: how each is read, and what it does."""

    registries: Sequence[Registry]
    slots: Mapping[str, Slot[Any]]

    @cached_property
    def handlers(self) -> dict[Any, Function]:
        return {kind: handler for registry in self.registries for kind, handler in registry}

    @cached_property
    def all_slots(self) -> dict[str, Slot[Any]]:
        brought = (each.slots for each in self.registries if isinstance(each, Chapter))
        return {name: slots[name] for slots in (*brought, self.slots) for name in slots}

    @cached_property
    def grammar(self) -> Grammar[Any]:
        return Grammar(self.handlers, self.all_slots)

    def bare(self, line: str) -> str:
        """A line without what stands before its verb."""
        return read_clauses(line, self.grammar).order

    def carry_out(self, order: Order, table: Any) -> Outcome:
        """An order is done whole or refused whole, so its handler may refuse only before its first event."""
        outcome: Outcome = self.handlers[type(order)](order, table)
        try:
            yield next(outcome)
        except StopIteration as nothing_happened:
            receipt: Receipt = nothing_happened.value
            return receipt
        try:
            return (yield from outcome)
        except Refusal as late:
            raise AssertionError(f"{order} was refused when half done") from late


@dataclass(frozen=True)
class SheetForm:
    """What a sheet may hold, so that the columns of a GM's spreadsheet can be matched to it."""

    shape: type  # a Struct
    keys: Callable[
        [Any], Mapping[str, Iterable[str]]
    ]  # of the rules: for a table, all the names that it takes
    move_in: Callable[
        [Document, str, Any], Iterable[Event]
    ]  # as `Engine.found`, for a power that is under way
    # Of the rules and a field of the sheet: the figure's path, if the GM keeps it from its own power.
    secret: Callable[[Any, Sequence[str]], str | None] = lambda rules, field: None


@dataclass(frozen=True)
class Engine(Generic[W, P, R]):
    """A game's rules, as code."""

    rulebook: type[R]
    projection: Projection[W, P]
    turn: Callable[[Any], Events]  # of the table
    rehearsal: Callable[[Any], Events]  # the turn as far as one power can foresee it, on a table of its own
    orders: OrderBook
    rulings: OrderBook
    found: Callable[[Document, str, Any], Iterable[Event]]  # of a sheet, its name and the table
    restate: Callable[[Any, Any], Events]  # records each derived figure of a power that has changed
    inputs: Sequence[tuple[type, Function]] = ()  # how it decides inputs of its own
    surcharge: Surcharge | None = None
    sheet: SheetForm | None = None
    # Of new rules and the table: refuses a change that could not take effect in this game.
    check_rules: Callable[[Any, Any], None] = lambda rules, table: None
    # Of the rules that have just been replaced, and the table: what the change does at once.
    follow_rules: Callable[[Any, Any], Iterable[Event]] = lambda earlier, table: ()

    def table(self, state: State[W, P]) -> "Table[W, P, R]":
        return Table(state, self.rulebook, self)


@dataclass(frozen=True)
class Table(Board[W, P, R]):
    """A board that is being played on."""

    engine: Engine[W, P, R]

    def apply(self, events: Iterable[Event]) -> Events:
        """Fold each event in as it comes, before its processor resumes."""
        evolve = self.engine.projection.evolve
        for event in events:
            evolve(self.state, event)
            yield event

    def copy(self, seen_by: str | None = None) -> "Table[W, P, R]":
        state = self.state if seen_by is None else self.state.seen_by(seen_by)
        return self.engine.table(self.engine.projection.copy(state))


AnyTable = Table[World, Power, Rulebook]
AnyEngine = Engine[World, Power, Rulebook]
