"""A battle as a game: how it opens, how a round is run or rehearsed, and how it ends."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from turnwright.battles import events
from turnwright.battles.arguments import BATTLE_ARGUMENTS
from turnwright.battles.combat import Combat, Command, Orders, Round
from turnwright.battles.posts import side_orders
from turnwright.battles.rulings import battle_rulings
from turnwright.battles.sight import witnessed
from turnwright.battles.state import (
    BattleContext,
    Battlefield,
    BattleRules,
    Ground,
    Side,
    battle_folds,
    battlefield_of,
)
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.toml import Document
from turnwright.events.base import Cause, Event, because
from turnwright.events.game import BooksClosed, PowerJoined
from turnwright.orders.arguments import ArgumentType
from turnwright.processors.context import Engine, Events, Hooks
from turnwright.processors.order_book import OrderBook, Outcome
from turnwright.projections.fold import Projection
from turnwright.projections.shared import SHARED_FOLDS

_FILE = Cause("sheet", "the battle file")


Given = TypeVar("Given", bound=Command)
InRound = TypeVar("InRound", bound=Round[Any])


class CommandHandlers(Registry):
    def __init__(self) -> None:
        super().__init__("order")

    def on(self, handler: Callable[[Given, InRound], Outcome]) -> Callable[[Given, InRound], Outcome]:
        self.add(handler)
        return handler


@dataclass(frozen=True, eq=False)
class Commands(OrderBook):
    """A book of orders that each begin with `UNIT:`."""

    def bare(self, line: str) -> str:
        return line.partition(":")[2].strip()


def command_book(*handlers: Callable[[Any, Any], Outcome], **argument_types: ArgumentType[Any]) -> Commands:
    """Each handler takes an `order`, whose annotation says of what kind, and the round."""
    return Commands([Registry("order", handlers)], BATTLE_ARGUMENTS | argument_types)


def battle_engine(
    combat: Combat[Any], rulebook: type[BattleRules], version: int
) -> Engine[Ground, Side[Any], BattleRules]:
    field, side = combat.holding_units(Battlefield), combat.holding_units(Side)
    folds = [SHARED_FOLDS, battle_folds(combat.happened, combat.witnessed)]
    return Engine(
        rulebook=rulebook,
        projection=Projection(Ground, side, folds, version, gm=field),
        turn=partial(_run, combat),
        rehearsal=partial(_rehearse, combat),
        orders=combat.commands,
        rulings=battle_rulings(combat),
        hooks=Hooks(found=_no_sheets, recompute_derived=lambda side, context: iter(())),
        inputs=[
            (events.BattleOpened, partial(_open, combat)),
            *((kind, _record) for kind in events.FROM_THE_CAMPAIGN),
        ],
    )


def fight(round: Round[Any], orders: Orders) -> Events:
    """What truly happens in a round, and the end of the battle if that comes."""
    yield from round.combat.play(round, orders)
    left, most = (
        list(dict.fromkeys(unit.side for unit in round.standing())),
        round.context.rules.battle.rounds,
    )
    if len(left) < 2 or round.stalemate or round.number >= most:
        yield from round.combat.close(round)
        if len(left) == 1:
            yield events.BattleEnded(left[0], "no other side is left on the field")
        elif left and round.stalemate:
            yield events.BattleEnded(None, round.stalemate)
        else:
            yield events.BattleEnded(None, f"it has run its {most} rounds" if left else "no side is left")


def as_known_to(side: str, context: BattleContext, combat: Combat[Any]) -> BattleContext:
    """A context that holds the battle as one side sees it. The other sides are assumed to attack."""
    view = context.copy(seen_by=side)
    seen, field = list(view[side].units.values()), battlefield_of(view)
    field.units.update((unit.name, unit) for unit in combat.suppose(side, seen))
    field.middle = _middle(seen)
    for name in view.world.roster:
        view.state.powers.setdefault(name, type(view[side])(name))
    return view


def _open(combat: Combat[Any], given: events.BattleOpened, context: BattleContext) -> Events:
    layout = combat.lay_out(Document(given.text), context.rules)
    yield given
    yield events.GroundLaid(layout.scale, layout.ground, layout.patches)
    yield events.MiddleFound(_middle(layout.units))
    for name, stance in layout.stances.items():
        yield events.StanceTaken(name, stance, cause=_FILE)
        yield PowerJoined(name)
    round = combat.round(context)
    deployed = round.happened("The sides deploy.", *layout.units, secret=True)
    yield from witnessed(because(_FILE, [deployed]), round)


def _record(given: Event, context: BattleContext) -> Events:
    yield given


def _middle(units: Iterable[events.Unit]) -> events.Point:
    x, y = ((min(axis) + max(axis)) // 2 for axis in zip(*(unit.at for unit in units), strict=True))
    return x, y


def _run(combat: Combat[Any], context: BattleContext) -> Events:
    round = combat.round(context)
    orders = yield from _gather(round)
    yield from witnessed(because(Cause("phase", "the round"), fight(round, orders)), round)
    yield from (BooksClosed(side.name) for side in context.state.in_play())


def _rehearse(combat: Combat[Any], view: BattleContext) -> Events:
    """A side's own lines, against enemies that stand still and with no dice."""
    for side in view.state.powers.values():
        battlefield_of(view).units.update(side.units)
    round = combat.round(view, blind=True)
    orders = yield from _gather(round)
    yield from because(
        Cause("phase", "the round"), combat.play(round, dict.fromkeys(view.world.roster, ()) | orders)
    )


def _gather(round: Round[Any]) -> Generator[Event, None, dict[str, Any]]:
    orders = {}
    for side in round.context.state.in_play():
        if (lines := (yield from side_orders(side, round))) is not None:
            orders[side.name] = lines
    return orders


def _no_sheets(*_: object) -> Iterable[Event]:
    raise Refusal("a battle's sides are in its file, and none can join later")
