"""The GM's answers, to actions that have been filed and to those in orders that have yet to run."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from turnwright.campaign.actions.consequences import check_answer, give_answer
from turnwright.campaign.actions.events import ActionFiled, ActionRoll, AnswerGiven, AnswerPrepared
from turnwright.campaign.actions.filing import are_alike
from turnwright.campaign.actions.state import PreparedAnswers, actions_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods
from turnwright.events.orders import Action, Flagged
from turnwright.orders.gm import PowerRuling
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs, Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.ruling_forms import rule_from_form
from turnwright.processors.turn import check_joined, rehearse
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView

INPUTS = Inputs()


RULINGS = Orders()


class Approve(PowerRuling):
    forms = ("approve {power} [{action}] : {reply:text}",)
    supplied = ("reason", "meant", "effects", "roll", "with_turn")
    needs_reason = False
    approved: ClassVar[bool] = True
    reply: str
    action: str | None = None
    meant: str | None = None  # in a replay, the text of the action that this answered
    # Only a form gives these, which are as in `AnswerGiven`.
    effects: str = ""
    roll: ActionRoll | None = None
    with_turn: bool = False

    def as_first_given(self, answered: str | None) -> Self:
        return replace(self, meant=answered)


class Refuse(Approve):
    forms = ("refuse {power} [{action}] : {reply:text}",)
    approved = False


@RULINGS.on
def answer(order: Approve | Refuse, context: AnyContext) -> Outcome:
    power = context[order.power]
    waiting = actions_of(power) | {action.id: action for action in upcoming_actions(power, context)}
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
    answered = AnswerPrepared(
        power.name, context.turn, action, order.approved, order.reply, order.effects, order.roll
    )
    check_answer(answered, context)
    if order.with_turn or action.id not in actions_of(power):
        yield answered
        return Receipt(f"answers {names.quoted(action.text)} when the turn runs, if that order still stands")
    yield from give_answer(answered, context)
    refund = f"; {goods(action.cost)} refunded" if action.cost and not order.approved else ""
    return Receipt(f"answers {names.quoted(action.text)}{refund}")


@INPUTS.on
def answer_from_form(given: AnswerGiven, context: AnyContext) -> Events:
    check_joined(given.name, context)
    kind, verb = (Approve, "approve") if given.approved else (Refuse, "refuse")
    order = kind(
        given.name,
        given.reply,
        given.action.id,
        given.action.text,
        given.effects,
        given.roll,
        given.with_turn,
    )
    return rule_from_form(given, order, f"{verb} {given.name} {given.action.id}: {given.reply}", context)


def apply_prepared_answers(power: Power, context: AnyContext) -> Events:
    """Give the answers that the GM wrote before the turn ran. One lapses if its action has since changed."""
    for answer in prepared_for(power, context):
        if action := answered_by(answer, actions_of(power).values()):
            try:
                check_answer(answer, context)
            except Refusal as refusal:
                yield Flagged(
                    f"{power.name}'s action {action.id} still waits, since your answer no longer works "
                    f"({refusal}). It was: {answer.in_full}"
                )
            else:
                yield from give_answer(replace(answer, action=action), context)


def prepared_for(power: Power, view: AnyView) -> list[AnswerPrepared]:
    return [answer for answer in PreparedAnswers.of(view.state.gm).answers if answer.name == power.name]


def answered_by(answer: AnswerPrepared, actions: Iterable[Action]) -> Action | None:
    """An action in the open turn's orders is known by its words, and an older one by its id."""
    this_turn = f"{answer.turn}/"
    if not answer.action.id.startswith(this_turn):
        return answer.action if answer.action in actions else None
    alike = (each for each in actions if each.id.startswith(this_turn) and are_alike(each, answer.action))
    return next(alike, None)


def upcoming_actions(power: Power, context: AnyContext) -> list[Action]:
    """The unanswered actions that the power's orders would file if the turn ran now."""
    rehearsed = rehearse(power.name, context) if context.world.roster[power.name] else []
    return unanswered((each.action for each in rehearsed if isinstance(each, ActionFiled)), power, context)


def unanswered(actions: Iterable[Action], power: Power, context: AnyContext) -> list[Action]:
    filed = list(actions)
    for answer in prepared_for(power, context):
        if action := answered_by(answer, filed):
            filed.remove(action)
    return filed
