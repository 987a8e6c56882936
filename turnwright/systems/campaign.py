"""Making a `System` of a campaign's mechanics and phases."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from importlib.resources.abc import Traversable
from typing import Any, Generic, cast

from turnwright.campaign.consistency import check_mechanics
from turnwright.campaign.mechanic import AnyMechanic, Mechanic
from turnwright.campaign.phases import AnyPhase, JointPhase, Phase, outlook_of, run_phases
from turnwright.campaign.reports.presenter import CampaignPresenter
from turnwright.common.frozen import Frozen
from turnwright.common.memo import last_result
from turnwright.common.registry import Function
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.consistency import check_forms
from turnwright.orders.grammar import Order
from turnwright.processors import rulings
from turnwright.processors.arguments import PLAYER_ARGUMENTS, RULING_ARGUMENTS
from turnwright.processors.context import Engine, GameContext, Hooks
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import OrderBook
from turnwright.projections.fold import Projection
from turnwright.projections.rulebook import R, Rulebook
from turnwright.projections.shared import SHARED_FOLDS
from turnwright.projections.state import GmState, P, W
from turnwright.projections.view import GameView
from turnwright.systems import System, Tools


class StateTypes(Frozen, Generic[W, P]):
    """A game's own types of state. Raise `version` when a fold or a field changes, to void old snapshots."""

    world: type[W]
    power: type[P]
    version: int
    gm: type[GmState] = GmState


def campaign_system(
    name: str,
    *,
    rulebook: type[R],
    rulebook_file: Traversable,
    first_year: int,
    editions: Mapping[str, Mapping[str, str]] | None = None,
    starters: Mapping[str, Traversable] | None = None,
    state: StateTypes[W, P],
    mechanics: Sequence[Mechanic[P, GameView[W, P, R]]],
    phases: Sequence[Phase[P, GameContext[W, P, R]] | JointPhase[GameContext[W, P, R]]],
    hooks: Hooks[W, P, R],
    tools: Tools[W, P, R],
    presenter: type[CampaignPresenter] = CampaignPresenter,
) -> System:
    # The signature has checked that these fit the game's own types, and nothing below needs to know them.
    parts, turn = cast(Sequence[AnyMechanic], mechanics), cast(Sequence[AnyPhase], phases)
    check_mechanics(parts, turn)
    projection = Projection(
        state.world,
        state.power,
        [SHARED_FOLDS, *(folds for each in parts for folds in each.folds)],
        state.version,
        state.gm,
        [part for each in parts for part in each.parts],
    )
    orders = _order_book(parts)
    engine = Engine(
        rulebook=rulebook,
        projection=projection,
        turn=partial(run_phases, turn),
        rehearsal=partial(run_phases, [phase for phase in turn if not phase.crosses]),
        outlook=outlook_of(turn),
        orders=orders,
        orders_under=_with_defined_orders(orders, parts),
        rulings=_ruling_book(parts),
        hooks=hooks,
        inputs=[entry for each in parts for inputs in each.inputs for entry in inputs],
    )
    return System(
        name=name,
        rulebook_file=rulebook_file,
        editions=editions or {},
        starters=starters or {},
        first_year=first_year,
        events=[event for each in parts for event in each.events],
        engine=engine,
        presenter=presenter([display for each in parts for display in each.displays]),
        mechanics=parts,
        tools=tools,
    )


def _order_book(mechanics: Sequence[AnyMechanic]) -> OrderBook:
    handlers = [orders for each in mechanics for orders in each.orders]
    return _book(handlers, [PLAYER_ARGUMENTS, *(each.arguments for each in mechanics)], mechanics)


def _with_defined_orders(
    built_in: OrderBook, mechanics: Sequence[AnyMechanic]
) -> Callable[[Rulebook], OrderBook]:
    @lru_cache(maxsize=32)
    def book(*defined: tuple[type[Order], Function]) -> OrderBook:
        orders = Orders()
        orders += defined
        return OrderBook([*built_in.registries, orders], built_in.argument_types) if defined else built_in

    @last_result
    def orders_under(rules: Rulebook) -> OrderBook:
        return book(*(entry for each in mechanics for entry in each.defined_orders(rules)))

    return orders_under


def _ruling_book(mechanics: Sequence[AnyMechanic]) -> OrderBook:
    handlers = [rulings.RULINGS, *(orders for each in mechanics for orders in each.rulings)]
    arguments = [RULING_ARGUMENTS, *({**each.arguments, **each.gm_arguments} for each in mechanics)]
    return _book(handlers, arguments, mechanics)


def _book(
    handlers: Iterable[Orders],
    arguments: Iterable[Mapping[str, ArgumentType[Any]]],
    mechanics: Sequence[AnyMechanic],
) -> OrderBook:
    withdrawn = {kind for each in mechanics for kind in each.withdrawn}
    kept = Orders()
    kept += (entry for orders in handlers for entry in orders if entry[0] not in withdrawn)
    book = OrderBook([kept], {name: argument for each in arguments for name, argument in each.items()})
    check_forms(book.handlers, book.argument_types)
    return book
