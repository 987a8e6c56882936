"""Ordering an action, and giving it an id that no other will have."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import count
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from turnwright.campaign.actions.events import ActionFiled, ActionPublished
from turnwright.campaign.actions.state import Actions, actions_of
from turnwright.common import limits
from turnwright.common.numbers import Number, exact
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Step
from turnwright.events.orders import Action
from turnwright.orders.grammar import Order
from turnwright.orders.player import ActionOrder
from turnwright.processors.accounts import pay
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.reading import begins_like
from turnwright.projections.state import Power

ORDERS = Orders()


class Act(ActionOrder):
    forms = ("[secret|private] action [( {cost} )] : {text}",)
    public: ClassVar[bool] = False
    text: str
    cost: dict[str, Decimal] = msgspec.field(default_factory=dict)


class ActInPublic(Act):
    forms = ("public action [( {cost} )] : {text}",)
    public = True


@ORDERS.on
def act(order: Act | ActInPublic, context: AnyContext) -> Outcome:
    power = context[order.power]
    action = new_action(order, context, order.text, order.cost, order.public)
    return (yield from file_action(power, action, Step("actions", "paid when ordered")))


def may_file_action(line: str, context: AnyContext) -> bool:
    """False only for a line that begins with the verb of some other order, which is quick to tell."""
    return begins_like(line, context.orders, _is_action) or not begins_like(line, context.orders)


def _is_action(kind: type[Order]) -> bool:
    return issubclass(kind, ActionOrder)


def new_action(
    order: ActionOrder, context: AnyContext, text: str, cost: Mapping[str, Number], public: bool = False
) -> Action:
    power = context[order.power]
    if len(actions_of(power)) >= limits.OPEN_ACTIONS:
        raise Refusal(f"at most {limits.OPEN_ACTIONS} actions may wait for the GM", code="over_limit")
    action = Action("", text, {stock: exact(amount) for stock, amount in cost.items()}, public)
    return replace(action, id=_id_for(action, power, context))


def _id_for(action: Action, power: Power, context: AnyContext) -> str:
    """An action that is sent again keeps its id, and no other action is ever given that id."""
    actions = Actions.of(power)
    for id, earlier in actions.numbered.items():
        if id.startswith(f"{context.turn}/") and id not in actions.filed and are_alike(action, earlier):
            return id
    ids = (f"{context.turn}/{number}" for number in count(1))
    return next(id for id in ids if id not in actions.numbered)


def file_action(power: Power, action: Action, *working: Step) -> Outcome:
    yield from pay(power, action.cost, f"Action {action.id}", *working)
    yield ActionFiled(power.name, action)
    if action.public:
        # The line as typed, with its cost, condition and comment, stays the power's own.
        yield ActionPublished(power.name, action.text, cause=Cause("phase", "orders"))
    return Receipt(
        f"goes to the GM as {action.id}, {'in public' if action.public else 'in secret'}",
        action.cost,
        pending=True,
    )


def are_alike(action: Action, other: Action) -> bool:
    return (action.text, action.cost, action.public) == (other.text, other.cost, other.public)
