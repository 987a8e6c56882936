"""What a campaign system supplies so that its powers can fight."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from turnwright.campaign.war.events import Party, Presence
from turnwright.common.calendar import Turn
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.state import P, Power, W, World
from turnwright.projections.view import GameView


@dataclass(frozen=True)
class Contingent:
    """A force on one side of a battle. One that is only `sighted` is made up from what was seen of it."""

    side: str
    presence: Presence
    sighted: bool = False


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


@dataclass(frozen=True)
class Muster:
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

    def share_of(self, units: int) -> int:
        """How many of the units that fought are lost."""
        return units if self.is_written_off else units * (self.before - self.after) // self.before


@dataclass(frozen=True)
class Warfare(Generic[W, P, R]):
    """A campaign musters troops and reads back tolls, so it knows no battle system's code or files."""

    muster: Callable[[Sequence[Contingent], GameView[W, P, R]], Muster]
    # Given one power's parties and the tolls by unit: the GM's orders that bring the result home.
    aftermath: Callable[[Sequence[Party], Mapping[str, Toll], GameView[W, P, R]], Iterable[str]]


AnyWarfare = Warfare[World, Power, Rulebook]
