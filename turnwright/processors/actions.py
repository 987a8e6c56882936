"""Free-text actions: paid for in their turn, and answered by the GM."""

from collections.abc import Iterable, Mapping
from itertools import count

from msgspec.structs import replace

from turnwright.common import limits, names
from turnwright.common.numbers import Number, exact
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.wording import goods
from turnwright.events.base import Cause, Event, Step
from turnwright.events.orders import Action, ActionAnswered, ActionFiled, ActionPublished, AnswerPrepared
from turnwright.orders import gm, player
from turnwright.processors.accounts import change, pay
from turnwright.processors.table import AnyTable, Events, Outcome, Receipt
from turnwright.processors.turn import rehearse
from turnwright.projections.state import Power

ORDERS = Registry("order")
RULINGS = Registry("order")


@ORDERS.on
def act(order: player.Act | player.ActInPublic, table: AnyTable) -> Outcome:
    power = table[order.power]
    action = new_action(power, table, order.text, order.cost, order.public)
    return (yield from file_action(power, action, Step("actions", "paid when ordered")))


def new_action(
    power: Power, table: AnyTable, text: str, cost: Mapping[str, Number], public: bool = False
) -> Action:
    if len(power.actions) >= limits.OPEN_ACTIONS:
        raise Refusal(f"at most {limits.OPEN_ACTIONS} actions may wait for the GM")
    action = Action("", text, {stock: exact(amount) for stock, amount in cost.items()}, public)
    return replace(action, id=_id_for(action, power, table))


def _id_for(action: Action, power: Power, table: AnyTable) -> str:
    """An action that is sent again keeps its id, and no other action is ever given that id."""
    for id, earlier in power.numbered.items():
        if id.startswith(f"{table.turn}/") and id not in power.actions_filed and _alike(action, earlier):
            return id
    ids = (f"{table.turn}/{number}" for number in count(1))
    return next(id for id in ids if id not in power.numbered)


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


def apply_prepared_answers(power: Power, table: AnyTable) -> Events:
    """An answer given before the turn ran holds only for an action that is still as the GM read it."""
    for answer in table.state.desk.answers:
        if answer.name == power.name:
            fresh = (action for action in power.actions.values() if action.id.startswith(f"{table.turn}/"))
            if action := next((action for action in fresh if _alike(action, answer.action)), None):
                yield from _answer(power, action, answer.approved, answer.reply)


def upcoming_actions(power: Power, table: AnyTable) -> list[Action]:
    """The unanswered actions that the power's orders would file if the turn ran now."""
    return unanswered_in(rehearse(power.name, table), power, table) if table.world.roster[power.name] else []


def unanswered_in(rehearsed: Iterable[Event], power: Power, table: AnyTable) -> list[Action]:
    filed = [event.action for event in rehearsed if isinstance(event, ActionFiled)]
    for answer in table.state.desk.answers:
        if answer.name == power.name and (
            action := next((a for a in filed if _alike(a, answer.action)), None)
        ):
            filed.remove(action)
    return filed


@RULINGS.on
def answer(order: gm.Approve | gm.Refuse, table: AnyTable) -> Outcome:
    power = table[order.power]
    waiting = power.actions | {action.id: action for action in upcoming_actions(power, table)}
    if order.meant is not None:  # a correction may have renumbered the actions
        alike = [id for id, action in waiting.items() if action.text == order.meant]
        if not alike:
            raise Refusal(
                f"{power.name} no longer has the action that this answered, {names.quoted(order.meant)}"
            )
        order = replace(order, action=order.action if order.action in alike else alike[0])
    if not waiting:
        raise Refusal(f"{power.name} has no action that waits for an answer")
    if order.action is None and len(waiting) > 1:
        raise Refusal(f"say which of {power.name}'s actions you mean: {', '.join(waiting)}")
    action = waiting[
        names.choose(order.action, waiting, "waiting action") if order.action else next(iter(waiting))
    ]
    if action.id not in power.actions:
        yield AnswerPrepared(power.name, table.turn, action, order.approved, order.reply)
        return Receipt(f"answers {names.quoted(action.text)} when the turn runs, if that order still stands")
    yield from _answer(power, action, order.approved, order.reply)
    refund = f"; {goods(action.cost)} refunded" if action.cost and not order.approved else ""
    return Receipt(f"answers {names.quoted(action.text)}{refund}")


def _answer(power: Power, action: Action, approved: bool, reply: str) -> Events:
    yield ActionAnswered(power.name, action, approved, reply)
    for stock, amount in () if approved else action.cost.items():
        step = Step("actions", "refunded, since the GM refused it")
        yield from change(power, f"stock.{stock}", amount, f"Action {action.id} refunded", step)


def _alike(action: Action, other: Action) -> bool:
    return (action.text, action.cost, action.public) == (other.text, other.cost, other.public)
