"""What a battle system must supply, and the round that it is given to work in."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from turnwright.battles.events import Happened, Patch, Stance, U, Witnessed
from turnwright.battles.state import BattleTable, field_of
from turnwright.common.toml import Document
from turnwright.events import dice
from turnwright.events.base import Cause, Step
from turnwright.events.rolls import Throw
from turnwright.orders.grammar import Order
from turnwright.processors.table import Events, OrderBook


class Command(Order):
    """What follows `UNIT:` in a line of orders."""

    unit: str


@dataclass(frozen=True)
class Line:
    side: str
    unit: str
    action: str
    cause: Cause


# By side. A side that is not there is played by doctrine.
Orders = Mapping[str, Sequence[Line]]


@dataclass(frozen=True)
class Layout(Generic[U]):
    scale: str
    ground: str | None
    patches: tuple[Patch, ...]
    stances: dict[str, Stance]  # every side, in order
    units: list[U]


class Round(Generic[U]):
    """One round's field and dice. A `blind` round is a side's rehearsal, in which no dice are rolled."""

    def __init__(self, combat: "Combat[U]", table: BattleTable, blind: bool = False) -> None:
        self.combat, self.table, self.blind = combat, table, blind
        self.number = table.calendar.ordinal(table.turn)
        self.ground = table.world
        self.units: dict[str, U] = field_of(table).units
        self.middle = field_of(table).middle
        self.orderer: str | None = None
        self._table_dice = dict(field_of(table).table_dice)
        self._rolled: Counter[tuple[str, str]] = Counter()
        self._throws: list[Throw] = []

    def standing(self) -> list[U]:
        return [unit for unit in self.units.values() if not unit.out]

    def roll(self, unit: str, what: str, count: int, sides: int) -> tuple[int, ...]:
        """Dice are keyed by who rolls and why, so that no other order shifts them."""
        self._rolled[unit, what] += 1
        purpose = f"{self.table.turn} {unit}: {what} {self._rolled[unit, what]}"
        entered = self._table_dice.get(unit, ())[:count]
        if len(entered) == count and max(entered) <= sides:
            self._table_dice[unit] = self._table_dice[unit][count:]
            throw = Throw(purpose, sides, entered, entered_for=unit)
        else:
            throw = Throw(purpose, sides, dice.roll(self.table.state.desk.seed, purpose, count, sides))
        self._throws.append(throw)
        return throw.faces

    def happened(
        self,
        text: str,
        *changed: U,
        by: U | None = None,
        on: U | None = None,
        secret: bool = False,
        working: Iterable[Step] = (),
    ) -> Happened[U]:
        """An event, with the dice rolled since the last. `by` and `on` are units that its text names."""
        involved = dict.fromkeys(unit.name for unit in (by, on, *changed) if unit)
        throws, self._throws = tuple(self._throws), []
        return self.combat.happened(
            text, changed, tuple(involved), throws, secret, self.orderer, working=tuple(working)
        )


@dataclass(frozen=True)
class Combat(Generic[U]):
    """A battle system's rules, as code."""

    happened: type[Happened[U]]
    witnessed: type[Witnessed[U]]
    new_round: Callable[["Combat[U]", BattleTable, bool], Round[U]]
    lay_out: Callable[[Document, Any], Layout[U]]  # from a battle file and the rules, or all its faults
    commands: OrderBook  # each is read and carried out with the round for its context
    play: Callable[[Any, Orders], Events]  # a whole round
    in_sight: Callable[[Any, str], Iterable[str]]  # the enemies that a side can see
    suppose: Callable[[str, list[U]], Iterable[U]]  # a side's picture, with what it cannot see filled in
    close: Callable[[Any], Events]  # what happens as the battle ends
    measures: Callable[[U], Mapping[str, int]]  # a unit's numbers, its strength first
    adjust: Callable[[U, str, int], U]  # one of those set by the GM, or a refusal
    cure: Callable[[U, str], U]  # a unit without the named condition, or a refusal
    details: Callable[
        [U, Any], Mapping[str, Any]
    ]  # of a unit and the board: its `type`, `notes` and other fields
    hints: Callable[[U, Any], str]  # what a unit can be ordered to do
    square: Callable[[Any], str]  # of the board: a square's size

    def round(self, table: BattleTable, blind: bool = False) -> Round[U]:
        return self.new_round(self, table, blind)

    def strength(self, unit: U) -> int:
        return next(iter(self.measures(unit).values()))
