"""What a processor works with: the game in play, and the engine of its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic

from msgspec import Struct

from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.registry import Function
from turnwright.common.toml import Document
from turnwright.events.base import Event, Step
from turnwright.processors.errata import Errata
from turnwright.processors.order_book import OrderBook
from turnwright.projections.fold import Projection
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.state import P, Power, State, W, World
from turnwright.projections.view import GameView

Events = Iterator[Event]
Shuffle = Callable[[Iterable[str]], list[str]]


class SheetForm(Frozen, Generic[W, P, R]):
    """What a sheet may hold, so that the columns of a GM's spreadsheet can be matched to it."""

    shape: type[Struct]
    keys: Callable[[R], Mapping[str, Iterable[str]]]  # for each table of the sheet, the names that it takes
    # Like `Hooks.found`, but for a power that is already under way.
    move_in: Callable[[Document, str, "GameContext[W, P, R]"], Iterable[Event]]
    # The path of the figure that a field of the sheet sets, if the GM keeps it from its own power.
    secret: Callable[[R, Sequence[str]], str | None] = lambda rules, field: None


class Hooks(Frozen, Generic[W, P, R], kw_only=True):
    """Where a game's own rules come into what every game does."""

    # Given a sheet and its power's name: the events that found the power.
    found: Callable[[Document, str, "GameContext[W, P, R]"], Iterable[Event]]
    # Records each of a power's derived figures that has changed.
    recompute_derived: Callable[[P, "GameContext[W, P, R]"], Events]
    sheet: SheetForm[W, P, R] | None = None
    # What follows in the rest of the game when a power has been founded.
    welcome: Callable[[P, "GameContext[W, P, R]"], Iterable[Event]] = lambda *_: ()
    # Brings up to date what all know of every power, after something has changed between turns.
    publish: Callable[["GameContext[W, P, R]"], Iterable[Event]] = lambda _: ()
    # A power's score, which it can work out from its own view. None in a game that keeps no score.
    score: Callable[[P, GameView[W, P, R]], Decimal | None] = lambda *_: None
    # The turn with which the game ends, if its rules fix one.
    last_turn: Callable[[GameView[W, P, R]], Turn | None] = lambda _: None
    # With no score: the figures, or headings of figures, that a computer player tries to raise.
    aims: Sequence[str] = ("ratings",)
    # What a batch counts for in battle, given its kind as others see it.
    unit_power: Callable[[str, R], int] = lambda *_: 1
    # The sheet of a nation that nobody wrote, which may lack a name. Its choices follow the shuffle.
    newcomer: Callable[[GameView[W, P, R], Shuffle], Mapping[str, object]] = lambda *_: {}
    errata: Errata | None = None
    # Given a sender, a recipient and a stock: what the sender pays for each unit, if not 1, and why.
    surcharge: Callable[[str, str, str, GameView[W, P, R]], tuple[int, Step] | None] = lambda *_: None
    # Given the new rules: refuses a change that could not take effect in this game.
    check_rules: Callable[[R, "GameContext[W, P, R]"], None] = lambda *_: None
    # Given the rules that have just been replaced: what the change does at once.
    follow_rules: Callable[[R, "GameContext[W, P, R]"], Iterable[Event]] = lambda *_: ()


class Outlook(Frozen, kw_only=True):
    """A turn as one power can foresee it if no rival acts, in the parts that a computer player runs."""

    through_orders: Callable[["AnyContext"], Events]
    after_orders: Callable[["AnyContext"], Events]
    custom_orders: Callable[["AnyContext"], Events]  # the phase of `after_orders` that settles those
    idle_turn: Callable[["AnyContext"], Events]


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[W, P, R]):
    """A game's rules, as code."""

    rulebook: type[R]
    projection: Projection[W, P]
    turn: Callable[["GameContext[W, P, R]"], Events]
    # The phases that one power can foresee, which `check` runs.
    rehearsal: Callable[["GameContext[W, P, R]"], Events]
    outlook: "Outlook | None" = None  # in a campaign
    orders: OrderBook
    rulings: OrderBook
    hooks: Hooks[W, P, R]
    inputs: Sequence[tuple[type, Function]] = ()  # how it decides the inputs that not every game has
    # Where a rulebook can define orders of its own: `orders`, with those that this one defines.
    orders_under: Callable[[Rulebook], OrderBook] | None = None

    def context(self, state: State[W, P]) -> "GameContext[W, P, R]":
        return GameContext(state, self.rulebook, self)


@dataclass(frozen=True)
class GameContext(GameView[W, P, R]):
    """A `GameView` with the engine that changes it. This is what every processor is given."""

    engine: Engine[W, P, R]

    @property
    def orders(self) -> OrderBook:
        """The orders that a player may give under the rules in force."""
        return self.engine.orders_under(self.rules) if self.engine.orders_under else self.engine.orders

    def apply(self, events: Iterable[Event]) -> Events:
        """Fold each event in as it comes, before its processor resumes."""
        evolve = self.engine.projection.evolve
        for event in events:
            evolve(self.state, event)
            yield event

    def copy(self, seen_by: str | None = None) -> "GameContext[W, P, R]":
        state = self.state if seen_by is None else self.state.seen_by(seen_by)
        return self.engine.context(self.engine.projection.copy(state))


AnyContext = GameContext[World, Power, Rulebook]
AnyEngine = Engine[World, Power, Rulebook]
AnySheetForm = SheetForm[World, Power, Rulebook]
