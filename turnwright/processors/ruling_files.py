"""A file of the GM's orders: each line is read, given its reason and judged, and all stand or none."""

from collections.abc import Callable, Generator, Iterable, Mapping

import msgspec

from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import RulingJudged, Verdict
from turnwright.events.rulings import RulingsGiven
from turnwright.orders import gm
from turnwright.orders.clauses import without_comment
from turnwright.orders.endings import unstopped
from turnwright.orders.line_reader import Reading
from turnwright.orders.post import Line
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.everyone import for_everyone
from turnwright.processors.excess import Excess
from turnwright.processors.handlers import Inputs
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.posts import Sorted, read_lines, sort_lines
from turnwright.processors.reading import names_in_use, read_order
from turnwright.processors.rulings import Because
from turnwright.processors.verdicts import verdict_on

INPUTS = Inputs()

# The reason for each line that gives none, or a way to find one from its order. A `because` line replaces it.
DefaultReason = str | Callable[[gm.Ruling], str]


@INPUTS.on
def rule(given: RulingsGiven, context: AnyContext) -> Events:
    outcomes = all_or_none(given.text, context, given.answered, given.lenient)
    yield given
    yield from outcomes


def sort_rulings(text: str, context: AnyContext) -> Sorted:
    post = read_lines(text, context.engine.rulings, names_in_use(context, None))
    return sort_lines(post.lines, context.engine.rulings, post.problems, post.warnings)


def all_or_none(
    text: str,
    context: AnyContext,
    answered: Mapping[int, str] | None = None,
    lenient: bool = False,
    reason: DefaultReason = "",
) -> list[Event]:
    """The events of a file of rulings, worked out on a copy of the state, or a refusal with every fault.

    A `lenient` reading is for a file that is replayed: each line stands or falls alone.
    """
    post, trial = sort_rulings(text, context), context.copy()
    events = list(trial.apply(carry_out_rulings(post.orders, trial, answered, lenient, reason)))
    refused = [
        Problem(verdict.message, cause.line, code="order_refused")
        for cause, verdict in verdicts(events)
        if verdict.status == "refused"
    ]
    if (post.problems or refused) and not lenient:
        raise Refusal(*post.problems, *refused)
    return events


def verdicts(events: Iterable[Event]) -> list[tuple[Cause, Verdict]]:
    return [
        (event.cause, event.verdict) for event in events if isinstance(event, RulingJudged) and event.cause
    ]


def carry_out_rulings(
    lines: list[Line],
    context: AnyContext,
    answered: Mapping[int, str] | None = None,
    lenient: bool = False,
    reason: DefaultReason = "",
) -> Events:
    """Each line is judged, and those after a refused one go on, so that every fault is found."""
    for line in lines:
        try:
            verdict, reason = yield from _rule(
                line, reason, (answered or {}).get(line.number), lenient, context
            )
        except Refusal as refusal:
            verdict = Verdict("refused", line.text, str(refusal))
        yield RulingJudged(verdict, cause=Cause("ruling", line.text, line.number))


def _rule(
    line: Line, reason: DefaultReason, answered: str | None, lenient: bool, context: AnyContext
) -> Generator[Event, None, tuple[Verdict, DefaultReason]]:
    """Carry out one line. Returns its verdict, and the default reason for the lines below it."""
    text = without_comment(line.text, context.engine.rulings.grammar)
    try:
        reading = _read(text, context)
    except Refusal:
        if not (readings := for_everyone(text, context, _read)):
            raise
    else:
        return (yield from _obey(reading, line, reason, answered, lenient, context))
    refusals, receipts = [], []
    for power, reading in readings.items():
        try:
            verdict, _ = yield from _obey(reading, line, reason, answered, lenient, context)
        except Refusal as refusal:
            refusals.append((power, str(refusal)))
        else:
            receipts.append(verdict.message)
    if refusals:
        raise Refusal(f"for {refusals[0][0]}: {refusals[0][1]}")
    alike = receipts[:1] if len(set(receipts)) == 1 else []
    return Verdict("done", text, "; ".join(filter(None, [f"for {listed(readings)}", *alike]))), reason


def _read(text: str, context: AnyContext) -> Reading:
    reading, spelling = read_order(text, context.engine.rulings, context)
    if unstopped(spelling) != unstopped(text):
        raise Refusal(f"{names.quoted(text.removeprefix(spelling).strip())} is no part of the order")
    return reading


def _obey(
    reading: Reading,
    line: Line,
    reason: DefaultReason,
    answered: str | None,
    lenient: bool,
    context: AnyContext,
) -> Generator[Event, None, tuple[Verdict, DefaultReason]]:
    order = reading.order
    assert isinstance(order, gm.Ruling)
    understood = reading.echo.removesuffix(f": {order.reason}") if order.reason else reading.echo
    if order.needs_reason and not order.reason:
        if not reason:
            raise Refusal("give a reason after a colon, or for the lines below with `because: REASON`")
        order = msgspec.structs.replace(order, reason=reason if isinstance(reason, str) else reason(order))
    order = order.as_first_given(answered)
    cause = Cause("ruling", order.as_told(understood), line.number, reason=order.reason)
    try:
        receipt = yield from carry_out_ruling(order, cause, context)
    except Excess as excess:
        if not (lenient and excess.fitted):
            raise
        receipt = yield from carry_out_ruling(excess.fitted, cause, context)
    return verdict_on(reading.echo, receipt), order.reason if isinstance(order, Because) else reason


def carry_out_ruling(order: gm.Ruling, cause: Cause, context: AnyContext) -> Outcome:
    """One of the GM's orders, and the derived figures that it changes."""
    receipt: Receipt = yield from because(cause, context.engine.rulings.carry_out(order, context))
    for name in order.affects([power.name for power in context.state.in_play()]):
        yield from because(cause, context.engine.hooks.recompute_derived(context[name], context))
    yield from context.engine.hooks.publish(context)
    return receipt
