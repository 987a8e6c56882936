"""Settling every power's orders at once, on the figures as they stood before any of them."""

from collections.abc import Iterable, Iterator

from turnwright.campaign.custom_orders import effects, events
from turnwright.campaign.custom_orders.evaluation import Reckoning
from turnwright.campaign.custom_orders.figures import Figures, rules_of
from turnwright.campaign.custom_orders.outcomes import Outcome, outcomes_of
from turnwright.campaign.custom_orders.rules import Table
from turnwright.campaign.custom_orders.wording import lasting
from turnwright.campaign.map.ownership import Ownership
from turnwright.common.numbers import signed
from turnwright.common.wording import label, listed
from turnwright.events.base import Step
from turnwright.events.orders import Flagged
from turnwright.events.rolls import Throw
from turnwright.processors.context import AnyContext, Events


def settle(figures: Figures, ownership: Ownership, context: AnyContext) -> Events:
    outcomes = [each for power in context.state.in_play() for each in outcomes_of(power, figures, context)]
    for outcome in outcomes:
        yield from _tell(outcome, context)
        yield from effects.change_own_figures(outcome, figures, context)
        yield from effects.end_modifiers(outcome, context)
    yield from effects.change_targets_figures(outcomes, figures, context)
    yield from effects.add_modifiers(outcomes, context)
    yield from effects.hold_figures(outcomes, figures, context)
    yield from effects.change_items(outcomes, figures, context)
    yield from effects.change_place_figures(outcomes, context)
    yield from effects.move_places(outcomes, ownership, context)
    for outcome in outcomes:
        for trait in outcome.result.grants:
            yield from figures.grant(outcome.power, trait, context)


def _tell(outcome: Outcome, context: AnyContext) -> Events:
    name, attempt, result = outcome.power.name, outcome.attempt, outcome.result
    shown = [each for each in outcome.reckonings if not each.hidden]
    hidden = [each for each in outcome.reckonings if each.hidden]
    yield events.AttemptWorkedOut(
        name, attempt.line, outcome.name, _throws(hidden), working=_steps(outcome.reckonings)
    )
    notes = "; ".join(_notes(outcome, context))
    yield events.AttemptSettled(
        name, attempt, outcome.name, result.text, notes, _throws(shown), working=_steps(shown)
    )
    if outcome.learnt:
        yield outcome.learnt
    if result.public:
        yield events.AttemptAnnounced(name, attempt.line, outcome.name)
    elif result.exposed:
        yield events.AttemptExposed(attempt.target, name, attempt.line, outcome.name)
    if result.judged:
        yield Flagged(f"{name} ordered `{attempt.line}`: {outcome.name}. {result.text}".strip())
    for each in outcome.reckonings:
        if each.value is None:
            yield Flagged(
                f"{name} ordered `{attempt.line}`, and {each.step.rule} did nothing: {each.step.text}."
            )


def _notes(outcome: Outcome, context: AnyContext) -> Iterator[str]:
    """What the power that gave the order may know of its roll and its effects."""
    if outcome.roll and not outcome.roll.hidden:
        yield f"rolled {outcome.roll.step.text}"
    seen_by, attempt = rules_of(context).seen_by, outcome.attempt
    if own := listed(
        f"{signed(by)} {label(path)}" for path, by, _ in outcome.changes("gives") if seen_by(path) != "gm"
    ):
        yield own
    if theirs := _unhidden(outcome, "target_gives"):
        yield f"{theirs} to {attempt.target}"
    if theirs := _unhidden(outcome, "target_modifies"):
        yield f"{theirs} to {attempt.target}, {lasting(outcome.result, context.calendar.noun)}"
    if theirs := _unhidden(outcome, "target_items"):
        yield f"up to {theirs} to {attempt.target}"
    if outcome.result.exposed:
        yield f"{attempt.target} knows that it was you"


def _unhidden(outcome: Outcome, table: Table) -> str:
    changes = outcome.changes(table)
    return listed(f"{signed(by)} {label(name)}" for name, by, each in changes if not each.hidden)


def _throws(reckonings: Iterable[Reckoning]) -> tuple[Throw, ...]:
    return tuple(throw for each in reckonings for throw in each.throws)


def _steps(reckonings: Iterable[Reckoning]) -> tuple[Step, ...]:
    return tuple(each.step for each in reckonings)
