"""A file of the GM's orders: each line is read, given its reason and judged, and all stand or none."""

from collections.abc import Generator, Iterable, Mapping

import msgspec

from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import RulingJudged, Verdict
from turnwright.events.rulings import RulingsGiven
from turnwright.orders import gm
from turnwright.orders.clauses import without_comment
from turnwright.orders.endings import unstopped
from turnwright.orders.post import Line
from turnwright.orders.war import SetRelation
from turnwright.processors.excess import Excess
from turnwright.processors.orders import verdict_on
from turnwright.processors.posts import Sorted, read_lines, sort_lines
from turnwright.processors.reading import names_in_use, read_order
from turnwright.processors.table import AnyTable, Events, Outcome, Receipt
from turnwright.projections.state import Power

INPUTS = Registry("given")


@INPUTS.on
def rule(given: RulingsGiven, table: AnyTable) -> Events:
    outcomes = all_or_none(given.text, table, given.answered, given.lenient)
    yield given
    yield from outcomes


def sort_rulings(text: str, table: AnyTable) -> Sorted:
    post = read_lines(text, table.engine.rulings, names_in_use(table, None))
    return sort_lines(post.lines, table.engine.rulings, post.problems, post.warnings)


def all_or_none(
    text: str, table: AnyTable, answered: Mapping[int, str] | None = None, lenient: bool = False
) -> list[Event]:
    """The events of a file of rulings, worked out on a copy of the table, or a refusal with every fault.

    A `lenient` reading is for a file that is replayed: each line stands or falls alone.
    """
    post, trial = sort_rulings(text, table), table.copy()
    events = list(trial.apply(carry_out_rulings(post.orders, trial, answered, lenient)))
    refused = [
        Problem(verdict.message, cause.line)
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
    lines: list[Line], table: AnyTable, answered: Mapping[int, str] | None = None, lenient: bool = False
) -> Events:
    """Each line is judged, and those after a refused one go on, so that every fault is found."""
    reason = ""
    for line in lines:
        try:
            verdict, reason = yield from _rule(
                line, reason, (answered or {}).get(line.number), lenient, table
            )
        except Refusal as refusal:
            verdict = Verdict("refused", line.text, str(refusal))
        yield RulingJudged(verdict, cause=Cause("ruling", line.text, line.number))


def _rule(
    line: Line, reason: str, answered: str | None, lenient: bool, table: AnyTable
) -> Generator[Event, None, tuple[Verdict, str]]:
    """Carry out one line, and give its verdict with the reason that stands for the lines below."""
    book = table.engine.rulings
    text = without_comment(line.text, book.grammar)
    reading, spelling = read_order(text, book, table)
    if unstopped(spelling) != unstopped(text):
        raise Refusal(f"{names.quoted(text.removeprefix(spelling).strip())} is no part of the order")
    order = reading.order
    assert isinstance(order, gm.Ruling)
    understood = reading.echo.removesuffix(f": {order.reason}") if order.reason else reading.echo
    if order.needs_reason and not order.reason:
        if not reason:
            raise Refusal("give a reason after a colon, or for the lines below with `because: REASON`")
        order = msgspec.structs.replace(order, reason=reason)
    if isinstance(order, gm.Approve):
        order = msgspec.structs.replace(order, meant=answered)
    cause = Cause("ruling", understood, line.number, reason=order.reason)
    try:
        receipt = yield from carry_out_ruling(order, cause, table)
    except Excess as excess:
        if not (lenient and excess.fitted):
            raise
        receipt = yield from carry_out_ruling(excess.fitted, cause, table)
    return verdict_on(reading.echo, receipt), order.reason if isinstance(order, gm.Because) else reason


def carry_out_ruling(order: gm.Ruling, cause: Cause, table: AnyTable) -> Outcome:
    """One of the GM's orders, and the derived figures that it changes."""
    receipt: Receipt = yield from because(cause, table.engine.rulings.carry_out(order, table))
    for power in _concerned(order, table):
        yield from because(cause, table.engine.restate(power, table))
    return receipt


def _concerned(order: gm.Ruling, table: AnyTable) -> list[Power]:
    if isinstance(order, gm.Track | gm.Tell):
        return []  # no figure follows from a track
    if isinstance(order, gm.Set | gm.Retire | gm.Restore):  # the last two end or resume other powers' wars
        return table.state.in_play()
    if isinstance(order, SetRelation):
        return [table[order.power], table[order.other]]
    return [table[order.power]] if isinstance(order, gm.PowerRuling) else []
