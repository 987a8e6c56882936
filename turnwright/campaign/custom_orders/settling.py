"""Settling every power's orders at once, on the figures as they stood before any of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from turnwright.campaign.custom_orders import events
from turnwright.campaign.custom_orders.evaluation import Evaluator, Reckoning
from turnwright.campaign.custom_orders.events import Attempt
from turnwright.campaign.custom_orders.figures import Figures, known_path, rules_of
from turnwright.campaign.custom_orders.rules import OrderResult
from turnwright.campaign.custom_orders.state import Attempts
from turnwright.campaign.intelligence.events import FiguresLearnt
from turnwright.campaign.intelligence.findings import findings_on
from turnwright.common.numbers import signed, total
from turnwright.common.wording import label, listed
from turnwright.events.base import Step
from turnwright.events.orders import Flagged
from turnwright.events.rolls import Throw
from turnwright.formulas import Formula
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power

_UNSEEN = "Foreign interference"
_WITHHELD = "the working uses figures that you cannot see, so only the GM has it"


@dataclass
class _Outcome:
    """What an order comes to, before any of it has happened."""

    power: Power
    attempt: Attempt
    roll: Reckoning | None = None
    name: str = ""  # of its result, if it has one
    result: OrderResult = field(default_factory=OrderResult)
    gives: dict[str, Reckoning] = field(default_factory=dict)  # by path
    target_gives: dict[str, Reckoning] = field(default_factory=dict)
    learnt: FiguresLearnt | None = None

    @property
    def reckonings(self) -> list[Reckoning]:
        return [*filter(None, [self.roll]), *self.gives.values(), *self.target_gives.values()]

    @property
    def is_traced(self) -> bool:
        """Whether the target learns who did it."""
        return self.result.exposed or self.result.public


def settle(figures: Figures, context: AnyContext) -> Events:
    outcomes = [each for power in context.state.in_play() for each in _outcomes(figures, power, context)]
    for outcome in outcomes:
        yield from _tell(outcome, context)
        yield from _change_own(figures, outcome, context)
    yield from _change_targets(figures, outcomes, context)
    changed = {(each.power.name, path) for each in outcomes for path in each.gives}
    changed |= {(each.attempt.target, path) for each in outcomes for path in each.target_gives}
    for name, path in sorted(changed):
        yield from figures.hold(context[name], path, context)
    for outcome in outcomes:
        for trait in outcome.result.grants:
            yield from figures.grant(outcome.power, trait, context)


def _outcomes(figures: Figures, power: Power, context: AnyContext) -> Iterator[_Outcome]:
    """An order's dice go by its line, so that moving it among the power's others changes no roll."""
    given = Counter[str]()
    for attempt in Attempts.of(power).waiting:
        if attempt.target and attempt.target not in context.state.powers:
            continue  # this is a power's own look ahead, which holds no other
        given[attempt.line] += 1
        yield _outcome(Evaluator(figures, power, attempt, context, f"{attempt.line} ({given[attempt.line]})"))


def _outcome(evaluator: Evaluator) -> _Outcome:
    attempt, view = evaluator.attempt, evaluator.view
    terms = rules_of(view).custom_orders[attempt.order]
    roll = evaluator.reckon(terms.roll, "roll") if terms.roll else None
    outcome = _Outcome(evaluator.power, attempt, roll)
    if (rolled := roll.value if roll else Decimal(0)) is None:
        return outcome
    name = next((name for name, each in terms.results.items() if each.covers(math.floor(rolled))), None)
    if name is None:
        return outcome

    def reckoned(changes: Mapping[str, Formula], key: str) -> dict[str, Reckoning]:
        return {
            known_path(figure, view): evaluator.reckon(formula, "results", name, key, figure)
            for figure, formula in changes.items()
        }

    outcome.name, outcome.result = name, terms.results[name]
    outcome.gives = reckoned(outcome.result.gives, "gives")
    outcome.target_gives = reckoned(outcome.result.target_gives, "target_gives")
    if paths := [known_path(figure, view) for figure in outcome.result.reveals]:
        found = findings_on(view[attempt.target], paths, attempt.order, evaluator.figures.value, view)
        outcome.learnt = FiguresLearnt(evaluator.power.name, attempt.target, found)
    return outcome


def _tell(outcome: _Outcome, context: AnyContext) -> Events:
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


def _notes(outcome: _Outcome, context: AnyContext) -> Iterator[str]:
    """What the power that gave the order may know of its roll and its effects."""
    if outcome.roll and not outcome.roll.hidden:
        yield f"rolled {outcome.roll.step.text}"
    seen_by = rules_of(context).seen_by
    if own := _effects({path: each for path, each in outcome.gives.items() if seen_by(path) != "gm"}):
        yield own
    if theirs := _effects({path: each for path, each in outcome.target_gives.items() if not each.hidden}):
        yield f"{theirs} to {outcome.attempt.target}"
    if outcome.result.exposed:
        yield f"{outcome.attempt.target} knows that it was you"


def _effects(changes: Mapping[str, Reckoning]) -> str:
    return listed(f"{signed(each.value)} {label(path)}" for path, each in changes.items() if each.value)


def _change_own(figures: Figures, outcome: _Outcome, context: AnyContext) -> Events:
    memo = f"{outcome.attempt.order}: {outcome.name}"
    for path, each in outcome.gives.items():
        if each.value:
            is_withheld = each.hidden and rules_of(context).seen_by(path) != "gm"
            step = Step(each.step.rule, _WITHHELD) if is_withheld else each.step
            yield from figures.add(outcome.power, path, each.value, memo, context, step)


def _change_targets(figures: Figures, outcomes: Sequence[_Outcome], context: AnyContext) -> Events:
    """What is done unseen is booked as one sum, which tells nothing of who did it, or of how many did."""
    unseen: defaultdict[tuple[str, str], list[Decimal]] = defaultdict(list)
    for outcome in outcomes:
        target = outcome.attempt.target
        for path, each in outcome.target_gives.items():
            if each.value and outcome.is_traced:
                memo, step = (
                    f"{outcome.attempt.order} by {outcome.power.name}",
                    Step(each.step.rule, _WITHHELD),
                )
                yield from figures.add(context[target], path, each.value, memo, context, step)
            elif each.value:
                unseen[target, path].append(each.value)
    for (target, path), amounts in sorted(unseen.items()):
        yield from figures.add(context[target], path, total(amounts), _UNSEEN, context)


def _throws(reckonings: Iterable[Reckoning]) -> tuple[Throw, ...]:
    return tuple(throw for each in reckonings for throw in each.throws)


def _steps(reckonings: Iterable[Reckoning]) -> tuple[Step, ...]:
    return tuple(each.step for each in reckonings)
