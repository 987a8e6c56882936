"""The state of a battle, and how its events change it."""

from typing import Annotated, Any, Generic

from msgspec import Meta, field

from turnwright.battles import events
from turnwright.battles.events import Patch, Point, Stance, U, Unit
from turnwright.battles.rounds import ROUNDS
from turnwright.common import limits
from turnwright.common.registry import Registry
from turnwright.processors.table import Table
from turnwright.projections.board import Board
from turnwright.projections.rulebook import Rulebook, Settings
from turnwright.projections.state import Desk, Power, World


class Length(Settings):
    rounds: Annotated[int, Meta(ge=1, le=limits.TURNS)]


class BattleRules(Rulebook, kw_only=True):
    calendar = ROUNDS
    stocks = {}  # noqa: RUF012

    battle: Length


class Ground(World):
    scale: str = ""
    ground: str | None = None
    patches: tuple[Patch, ...] = ()
    winner: str | None = None

    def terrain(self, point: Point) -> str | None:
        x, y = point
        for patch in reversed(self.patches):
            left, bottom, right, top = patch.corners
            if left <= x <= right and bottom <= y <= top:
                return patch.kind
        return self.ground


class Field(Desk, Generic[U]):
    """The battle as it truly is."""

    middle: Point = (0, 0)
    units: dict[str, U] = field(default_factory=dict)
    table_dice: dict[str, tuple[int, ...]] = field(default_factory=dict)  # by the unit that will roll them


class Side(Power, Generic[U]):
    units: dict[str, U] = field(default_factory=dict)  # its own, and the enemies in sight
    stance: Stance = "attack"

    def own_names(self) -> list[str]:
        return list(self.units)


BattleBoard = Board[Ground, Side[Any], BattleRules]
BattleTable = Table[Ground, Side[Any], BattleRules]


def field_of(board: BattleBoard) -> Field[Any]:
    assert isinstance(board.state.desk, Field)
    return board.state.desk


def units_seen(board: BattleBoard, viewer: str | None) -> dict[str, Unit]:
    """No viewer means the GM."""
    return field_of(board).units if viewer is None else board[viewer].units


def battle_folds(happened: type[events.Happened[Any]], witnessed: type[events.Witnessed[Any]]) -> Registry:
    """The folds of a battle system, given its own two kinds of event."""
    folds = Registry("event")
    for fold in (_ground_laid, _middle_found, _ended, _stance_taken, _dice_entered):
        folds.on(fold)
    folds += [(happened, _happened), (witnessed, _witnessed)]
    return folds


def _ground_laid(ground: Ground, event: events.GroundLaid) -> None:
    ground.scale, ground.ground, ground.patches = event.scale, event.ground, event.patches


def _middle_found(field: Field[Any], event: events.MiddleFound) -> None:
    field.middle = event.middle


def _ended(ground: Ground, event: events.BattleEnded) -> None:
    ground.winner, ground.ended = event.winner, event.tell()


def _stance_taken(side: Side[Any], event: events.StanceTaken) -> None:
    side.stance = event.stance


def _dice_entered(field: Field[Any], event: events.DiceEntered) -> None:
    field.table_dice[event.unit] = event.faces


def _happened(field: Field[Any], event: events.Happened[Any]) -> None:
    field.units.update((unit.name, unit) for unit in event.units)
    for roll in event.rolls:
        if roll.entered_for:
            field.table_dice[roll.entered_for] = field.table_dice[roll.entered_for][len(roll.faces) :]


def _witnessed(side: Side[Any], event: events.Witnessed[Any]) -> None:
    side.units.update((unit.name, unit) for unit in event.units)
    for name in event.vanished:
        del side.units[name]
