"""What comes of an answer to an action: its roll, its reply, and the GM's orders that are its effects."""

from collections.abc import Generator

from turnwright.campaign.actions.events import ActionAnswered, AnswerPrepared
from turnwright.common.dice_pools import read_sum
from turnwright.common.problems import Refusal, blaming, require
from turnwright.events.base import Event, Step
from turnwright.events.rolls import Roll, RollCalled
from turnwright.orders.gm import PowerRuling, Ruling
from turnwright.processors.accounts import change
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.dice import story_roll
from turnwright.processors.ruling_files import all_or_none


def check_answer(answer: AnswerPrepared, context: AnyContext) -> None:
    """Both outcomes are tried before any die is thrown, so that a refusal says nothing of the roll."""
    if roll := answer.roll:
        require(answer.approved, "an action that is refused has no roll")
        with blaming("the roll"):
            read_sum(roll.dice)
        if roll.target is None:
            has_failure = roll.reply_if_failed or roll.effects_if_failed
            require(not has_failure, "say what the roll must reach, since the action can fail")
        else:
            require(roll.reply_if_failed, "say what comes of the action if the roll fails")
        with blaming("the effects of failure"):
            _check_effects(roll.effects_if_failed, answer, context)
    with blaming("the effects"):
        _check_effects(answer.effects, answer, context)


def give_answer(answer: AnswerPrepared, context: AnyContext) -> Events:
    """The answer must have passed `check_answer` as the game now stands."""
    power, action = context[answer.name], answer.action
    reply, effects, rolled = answer.reply, answer.effects, None
    if roll := answer.roll:
        rolled = yield from _roll(answer, roll.dice, roll.target, context)
        if roll.target is not None and rolled.total < roll.target:
            reply, effects = roll.reply_if_failed, roll.effects_if_failed
    yield ActionAnswered(power.name, action, answer.approved, reply)
    if effects:
        yield from _effects(effects, answer, rolled, context)
    if not answer.approved:
        for stock, amount in action.cost.items():
            step = Step("actions", "refunded, since the GM refused it")
            yield from change(power, f"stock.{stock}", amount, f"Action {action.id} refunded", step)


def _roll(
    answer: AnswerPrepared, dice: str, target: int | None, context: AnyContext
) -> Generator[Event, None, Roll]:
    """The roll for a secret action is seen only by the power that took it."""
    label = f"{answer.name}'s action {answer.action.id}" + ("" if target is None else f", needing {target}")
    witness = None if answer.action.public else answer.name
    return (yield from story_roll(RollCalled.of(read_sum(dice), label, bool(witness), witness), context))


def _effects(text: str, answer: AnswerPrepared, rolled: Roll | None, context: AnyContext) -> list[Event]:
    """A line that gives no reason tells other powers nothing of the action."""

    def default_reason(order: Ruling) -> str:
        if isinstance(order, PowerRuling) and order.power == answer.name:
            return f"Action {answer.action.id}" + (f", by {rolled.purpose}" if rolled else "")
        return "the GM's ruling"

    return all_or_none(text, context, reason=default_reason)


def _check_effects(text: str, answer: AnswerPrepared, context: AnyContext) -> None:
    """Effects may come between two phases of a turn, where its powers and its rules must stay as they are."""
    if not text:
        return
    trial = context.copy()
    events = list(trial.apply(iter(_effects(text, answer, None, context))))
    require(events, "there are no orders in it")
    if any(isinstance(event, ActionAnswered | AnswerPrepared) for event in events):
        raise Refusal("an action's effects cannot answer an action")
    before, after = context.world, trial.world
    if (before.roster, before.house_rules, before.ended) != (after.roster, after.house_rules, after.ended):
        raise Refusal(
            "an action's effects cannot change the rules, end the game, or change which powers play; "
            "give that order as a ruling of its own"
        )
