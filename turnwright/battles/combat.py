"""What a battle system must supply, and the round that it is given to work in."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import UnionType, new_class
from typing import Any, Generic

from turnwright.battles.events import Happened, Patch, U, Witnessed
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, require
from turnwright.common.stances import Stance
from turnwright.common.toml import Document
from turnwright.events.base import GM, PUBLIC, Cause, Step, audience_of
from turnwright.events.rolls import Throw
from turnwright.orders.grammar import Order
from turnwright.processors import dice
from turnwright.processors.context import Events
from turnwright.processors.order_book import OrderBook
from turnwright.reports.model import Block, Scale


class Command(Order):
    """What follows `UNIT:` in a line of orders."""

    supplied = ("unit",)
    unit: str


class UnitLine(Frozen):
    side: str
    unit: str
    action: str
    cause: Cause


# Each side's lines. Doctrine plays a side with no entry, and any unit that `Round.is_led` rules out.
Orders = Mapping[str, Sequence[UnitLine]]


@dataclass(frozen=True)
class Layout(Generic[U]):
    stances: dict[str, Stance]  # every side, in order
    units: list[U]
    ground: str | None = None
    patches: tuple[Patch, ...] = ()
    scale: str = ""  # in a system that has more than one


class Round(Generic[U]):
    """One round's field and dice. A `blind` round is a side's rehearsal, in which no dice are rolled."""

    rules: Any  # a subclass may give its type

    def __init__(self, combat: "Combat[U]", context: BattleContext, blind: bool = False) -> None:
        self.combat, self.context, self.blind = combat, context, blind
        self.number = context.calendar.ordinal(context.turn)
        self.rules, self.ground = context.rules, context.world
        self.units: dict[str, U] = battlefield_of(context).units
        self.middle = battlefield_of(context).middle
        self.dice_title = context.turn  # begins the purpose of each roll
        self.orderer: str | None = None
        self.unled: set[str] = set()  # the units of allies that gave no orders, on sides where another did
        self.stalemate: str | None = None  # a system sets why, to end the battle in a draw with this round
        self._table_dice = dict(battlefield_of(context).table_dice)
        self._rolled: Counter[tuple[str, str]] = Counter()
        self._throws: list[Throw] = []
        self._done: set[tuple[str, str]] = set()

    def __getitem__(self, name: str) -> U:
        return self.units[name]

    def standing(self) -> list[U]:
        return [unit for unit in self.units.values() if not unit.out]

    def enemies(self, unit: U) -> list[U]:
        return [other for other in self.units.values() if other.side != unit.side and not other.out]

    def allies(self, unit: U) -> list[U]:
        return [other for other in self.standing() if other.side == unit.side and other.name != unit.name]

    def stance(self, unit: U) -> Stance:
        side = self.context[unit.side]
        return side.stance_of(side.commander(unit.name))

    def is_led(self, unit: U, orders: Orders) -> bool:
        """Whether a unit follows its lines this round, even if it has none. If not, doctrine plays it."""
        return unit.side in orders and unit.name not in self.unled

    def once(self, unit: U, done: str) -> None:
        """Note that a unit has `done` something, as in "moved", or refuse if it already has this round."""
        require((unit.name, done) not in self._done, f"{unit.name} has already {done} this round")
        self._done.add((unit.name, done))

    def roll(
        self, unit: str, what: str, count: int, sides: int, *, side: str | None = None
    ) -> tuple[int, ...]:
        """Dice are keyed by who rolls and why, so that no other order shifts them.

        They are public, unless units can be out of sight, or `side` names the one side that is told of them.
        """
        self._rolled[unit, what] += 1
        purpose = f"{self.dice_title} {unit}: {what} {self._rolled[unit, what]}"
        entered = self._table_dice.get(unit, ())[:count]
        if len(entered) == count and max(entered) <= sides:
            self._table_dice[unit] = self._table_dice[unit][count:]
            throw = Throw(purpose, sides, entered, entered_for=unit)
        else:
            throw = dice.throw(self.context, self._dice_of(unit, side), purpose, count, sides)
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

    def _dice_of(self, unit: str, side: str | None) -> str:
        if side:
            return audience_of(side)
        if self.combat.in_sight is _every_enemy:
            return PUBLIC
        return audience_of(self.units[unit].side) if unit in self.units else GM


def _every_enemy(round: Round[Any], side: str) -> list[str]:
    return [unit.name for unit in round.standing() if unit.side != side]


def _incurable(unit: U, condition: str) -> U:
    raise Refusal(f"{unit.name} has no condition that can be cleared")


@dataclass(frozen=True, kw_only=True)
class Combat(Generic[U]):
    """A battle system's rules, as code."""

    name: str
    unit: type[U] | UnionType  # the members of a union need tags
    scale: Scale | Callable[[Any], Scale]  # of its map, which may depend on the view of the game
    lay_out: Callable[[Document, Any], Layout[U]]  # from a battle file and the rules, or all its faults
    commands: OrderBook  # each is read and carried out with the round for its context
    play: Callable[[Any, Orders], Events]  # a whole round
    measures: Callable[[U], Mapping[str, int]]  # a unit's numbers, its strength first
    adjust: Callable[[U, str, int], U]  # one of those set by the GM, or a refusal
    details: Callable[[U, Any], Mapping[str, Any]]  # given a unit and the view: its `type`, `notes` and more
    hints: Callable[[U, Any], str]  # what a unit can be ordered to do

    fights: bool = True  # if not, the fighting is done at a table, and no battle can be played out
    new_round: Callable[["Combat[U]", BattleContext, bool], Round[U]] = Round
    in_sight: Callable[[Any, str], Iterable[str]] = _every_enemy  # the enemies that a side can see
    suppose: Callable[[str, list[U]], Iterable[U]] = lambda side, seen: seen  # fills in what is not seen
    close: Callable[[Any], Events] = lambda round: iter(())  # what happens as the battle ends
    cure: Callable[[U, str], U] = _incurable  # a unit without the named condition, or a refusal
    sheets: Callable[[Sequence[U]], Iterable[Block]] = lambda units: ()  # what a line for each cannot show
    rulings: OrderBook | None = None  # the GM's orders and argument types, besides those of any battle

    @cached_property
    def happened(self) -> type[Happened[U]]:
        return self.holding_units(Happened, tag=f"{self.name}.happened")

    @cached_property
    def witnessed(self) -> type[Witnessed[U]]:
        return self.holding_units(Witnessed, tag=f"{self.name}.witnessed")

    def holding_units(self, generic: Any, **options: str) -> type[Any]:
        """A subclass for this system's units, which msgspec needs in order to read them back."""
        return new_class(f"{generic.__name__}[{self.name}]", (generic[self.unit],), options)

    def round(self, context: BattleContext, blind: bool = False) -> Round[U]:
        return self.new_round(self, context, blind)

    def strength(self, unit: U) -> int:
        return next(iter(self.measures(unit).values()))


def check_bounds(measure: str, value: int, least: int, most: int) -> None:
    """For a system's `adjust`."""
    if not least <= value <= most:
        raise Refusal(f"{measure} runs from {least} to {most}")


def shows(faces: Sequence[int], sides: int) -> str:
    """A roll, as a line of working tells it."""
    return f"{len(faces)}d{sides} shows {'+'.join(map(str, faces))}"
