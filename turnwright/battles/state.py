"""The state of a battle, and how its events change it."""

from typing import Annotated, Any, Generic

from msgspec import Meta, field

from turnwright.battles import events
from turnwright.battles.events import Patch, Point, U, Unit
from turnwright.battles.rounds import ROUNDS
from turnwright.common import limits
from turnwright.common.stances import Stance
from turnwright.processors.context import GameContext
from turnwright.projections.fold import Folds
from turnwright.projections.rulebook import Rulebook, Settings
from turnwright.projections.state import GmState, Power, World
from turnwright.projections.view import GameView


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
    closed: bool = False  # it has `ended` only because its campaign is done with it

    def terrain(self, point: Point) -> str | None:
        x, y = point
        for patch in reversed(self.patches):
            left, bottom, right, top = patch.corners
            if left <= x <= right and bottom <= y <= top:
                return patch.kind
        return self.ground


class Battlefield(GmState, Generic[U]):
    """The battle as it truly is."""

    middle: Point = (0, 0)
    units: dict[str, U] = field(default_factory=dict)
    table_dice: dict[str, tuple[int, ...]] = field(default_factory=dict)  # by the unit that will roll them


class Side(Power, Generic[U]):
    units: dict[str, U] = field(default_factory=dict)  # its own, and the enemies in sight
    stance: Stance = "attack"
    allies: dict[str, tuple[str, ...]] = field(default_factory=dict)  # any that share it, with their units
    stances: dict[str, Stance] = field(default_factory=dict)  # of the allies that have taken their own

    def commander(self, unit: str) -> str | None:
        """The ally that a unit belongs to, on a side that allies share."""
        return next((ally for ally, units in self.allies.items() if unit in units), None)

    def commanded(self) -> list[U]:
        """The side's own units that can be given orders."""
        own = [unit for unit in self.units.values() if unit.side == self.name and not unit.out]
        return [unit for unit in own if self.commander(unit.name)] if self.allies else own

    def stance_of(self, ally: str | None) -> Stance:
        return self.stances.get(ally, self.stance) if ally else self.stance

    def own_names(self) -> list[str]:
        return list(self.units)


BattleView = GameView[Ground, Side[Any], BattleRules]
BattleContext = GameContext[Ground, Side[Any], BattleRules]


def battlefield_of(view: BattleView) -> Battlefield[Any]:
    assert isinstance(view.state.gm, Battlefield)
    return view.state.gm


def units_seen(view: BattleView, viewer: str | None) -> dict[str, Unit]:
    """No viewer means the GM."""
    return battlefield_of(view).units if viewer is None else view[viewer].units


def battle_folds(happened: type[events.Happened[Any]], witnessed: type[events.Witnessed[Any]]) -> Folds:
    """The folds of a battle system, given its own two kinds of event."""
    folds = Folds()
    for fold in (
        _ground_laid,
        _middle_found,
        _ended,
        _closed,
        _reopened,
        _shared,
        _stance_taken,
        _dice_entered,
    ):
        folds.add(fold)
    folds += [(happened, _happened), (witnessed, _witnessed)]
    return folds


def _ground_laid(ground: Ground, event: events.GroundLaid) -> None:
    ground.scale, ground.ground, ground.patches = event.scale, event.ground, event.patches


def _middle_found(field: Battlefield[Any], event: events.MiddleFound) -> None:
    field.middle = event.middle


def _ended(ground: Ground, event: events.BattleEnded) -> None:
    ground.winner, ground.ended = event.winner, event.tell()


def _closed(ground: Ground, event: events.BattleClosed) -> None:
    if not ground.ended:  # a replay or a mend may have ended it sooner
        ground.closed, ground.ended = True, event.tell()


def _reopened(ground: Ground, event: events.BattleReopened) -> None:
    if ground.closed:
        ground.closed, ground.ended = False, ""


def _shared(side: Side[Any], event: events.SideShared) -> None:
    side.allies = dict(event.allies)


def _stance_taken(side: Side[Any], event: events.StanceTaken) -> None:
    if event.ally:
        side.stances[event.ally] = event.stance
    else:
        side.stance, side.stances = event.stance, {}


def _dice_entered(field: Battlefield[Any], event: events.DiceEntered) -> None:
    field.table_dice[event.unit] = event.faces


def _happened(field: Battlefield[Any], event: events.Happened[Any]) -> None:
    field.units.update((unit.name, unit) for unit in event.units)
    for roll in event.rolls:
        if roll.entered_for:
            field.table_dice[roll.entered_for] = field.table_dice[roll.entered_for][len(roll.faces) :]


def _witnessed(side: Side[Any], event: events.Witnessed[Any]) -> None:
    side.units.update((unit.name, unit) for unit in event.units)
    for name in event.vanished:
        del side.units[name]
