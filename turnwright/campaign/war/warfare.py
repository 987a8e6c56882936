"""What a campaign system supplies so that its powers can fight."""

import math
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic

from turnwright.campaign.war.events import Party, Presence
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.events.base import Event, Step
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.state import P, Power, W, World
from turnwright.projections.view import GameView


class Contingent(Frozen):
    """A force on one side of a battle. One that is only `sighted` is made up from what was seen of it."""

    side: str
    presence: Presence
    sighted: bool = False


@dataclass(frozen=True)
class Make:
    """How a unit that is massed, and so fights in proportion to its power, differs from its type."""

    firepower: int = 100  # a percentage
    targets: Mapping[str, int] | None = None  # the only kinds that it can hit, each with a percentage
    speed: int | None = None
    range: int | None = None
    ordnance: int | None = None  # how many attacks it has on what is outside its own element
    size: int | None = None  # of one of its units, only to tell larger from smaller
    immobile: bool = False
    unarmed: bool = False
    umbral: bool = False


@dataclass(frozen=True)
class Troop:
    """A batch, as a unit of a battle."""

    name: str
    side: str
    force: str
    type: str  # one of the battle system's
    power: int
    damage: int
    armor: int
    leadership: int
    make: Make | None = field(default=None, hash=False)


class Muster(Frozen):
    """Who is to fight, for the battle `system` to lay out."""

    system: str
    turn: Turn
    gap: int  # between the sides
    stances: Mapping[str, str]  # by side
    troops: tuple[Troop, ...]
    parties: tuple[Party, ...]


@dataclass(frozen=True)
class Toll:
    """What a battle did to one of its units, by the battle's own measure of strength."""

    before: int
    after: int
    is_written_off: bool = False  # the campaign counts it as wholly lost, whatever was left of it

    @property
    def share(self) -> Fraction:
        """How much of it is lost."""
        return Fraction(1) if self.is_written_off else Fraction(self.before - self.after, self.before)

    def share_of(self, units: int) -> int:
        """How many of the units that fought are lost."""
        return math.floor(units * self.share)


@dataclass(frozen=True)
class Decision:
    """How a battle that was fought with the turn came out."""

    winner: str | None  # a side
    parties: tuple[Party, ...]
    tolls: Mapping[str, Toll]  # by unit
    working: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)  # behind each power's losses


class Formulas(Frozen, Generic[W, P, R]):
    """A game's own way to decide a battle, with no battle system."""

    # Given the place. Its events are the dice and the accounts, and change no state.
    fight: Callable[[str, Sequence[Contingent], GameView[W, P, R]], Generator[Event, None, Decision]]
    # Given a power and its enemy: the enemy as that power must suppose it to be, for the odds.
    suppose: Callable[[P, P, GameView[W, P, R]], P]


class Warfare(Frozen, Generic[W, P, R]):
    """A campaign musters troops and reads back tolls, so it knows no battle system's code or files."""

    muster: Callable[[Sequence[Contingent], GameView[W, P, R]], Muster]
    # Given one power's parties and the tolls by unit: the GM's orders that bring the result home.
    aftermath: Callable[[Sequence[Party], Mapping[str, Toll], GameView[W, P, R]], Iterable[str]]
    formulas: Formulas[W, P, R] | None = None

    def formulas_in(self, view: GameView[W, P, R]) -> Formulas[W, P, R] | None:
        return self.formulas if view.rules.battles_decided_by == "formula" else None


AnyWarfare = Warfare[World, Power, Rulebook]
