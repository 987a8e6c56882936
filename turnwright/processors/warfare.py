"""What a campaign system supplies so that its powers can fight."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.events.war import Party, Presence
from turnwright.processors.table import Table
from turnwright.projections.war import Belligerent, Theatre

WarTable = Table[Theatre, Belligerent, Any]
Presences = Callable[[Any], Iterable[Presence]]  # of a power: each of its forces that has any batches


@dataclass(frozen=True)
class Contingent:
    """A force on one side of a battle. One that is only `sighted` is made up from what was seen of it."""

    side: str
    presence: Presence
    sighted: bool = False


@dataclass(frozen=True)
class Muster:
    battle_file: str
    parties: tuple[Party, ...]


@dataclass(frozen=True)
class Toll:
    """What a battle did to one of its units, by the battle's own measure of strength."""

    before: int
    after: int


@dataclass(frozen=True)
class Warfare:
    """A campaign writes a battle file and reads back tolls, so it need not know the battle system's code."""

    presences: Presences
    muster: Callable[[Sequence[Contingent], Any], Muster]  # of the contingents and the board
    # Of one power's parties, the tolls by unit, and the board: the GM's orders that bring the result home.
    aftermath: Callable[[Sequence[Party], Mapping[str, Toll], Any], Iterable[str]]
