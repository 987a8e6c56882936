"""The orders phase: each line is read, judged and carried out in its turn."""

from collections import defaultdict
from collections.abc import Generator, Sequence

from turnwright.campaign import suggestions
from turnwright.campaign.actions.filing import Act
from turnwright.campaign.conditions import Results, reads_derived, unmet
from turnwright.campaign.standing_orders.events import StandingOrderGiven
from turnwright.campaign.standing_orders.orders import (
    CancelAllStanding,
    CancelStanding,
    check_names_in_full,
    standing_like,
)
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import OrderJudged, Verdict, Warned
from turnwright.orders.endings import written_price
from turnwright.orders.player import PowerOrder
from turnwright.processors import prices
from turnwright.processors.accounts import Shortfall
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.reading import OrderLine, looks_like
from turnwright.processors.verdicts import Written, read_posts, verdict_on
from turnwright.projections.state import Power

ORDERS = Orders()

Judgement = Generator[Event, None, Verdict]

_CANCELLING = (CancelStanding, CancelAllStanding)


def carry_out_orders(power: Power, context: AnyContext) -> Events:
    """Carry out a power's `early` orders, then its standing orders, then the rest in the order written."""
    written = yield from read_posts(power, context)
    standing = [Written(Cause("standing", text)) for text in standing_orders_of(power)]
    early = {line for line in [*written, *standing] if _is_early(line.cause.text, power, context)}
    first = [line for line in [*written, *standing] if line in early]
    results: defaultdict[tuple[int, int], Results] = defaultdict(dict)  # by the post and line of a condition
    for cause, condition_lines in [*first, *(line for line in [*standing, *written] if line not in early)]:
        if cause.kind == "order" or cause.text in standing_orders_of(power):
            shared = [results[cause.post, number] for number in condition_lines]
            yield from because(cause, _judged(cause, power, context, shared))


def _is_early(line: str, power: Power, context: AnyContext) -> bool:
    """Whether a line runs before the others.

    A line that cancels a standing order which does not exist yet is not early, since a line above it may give
    that order.
    """
    book = context.orders
    if not looks_like(line, book, lambda kind: kind.early):
        return False
    try:
        order = OrderLine(line, power, context).read()[0].order
        if isinstance(order, CancelStanding):
            return standing_like(OrderLine(order.standing, power, context)) is not None
    except Refusal:
        return False
    return order.early


def _judged(line: Cause, power: Power, context: AnyContext, shared: Sequence[Results]) -> Events:
    order = None
    try:
        order = OrderLine(line.text, power, context)
        verdict = yield from _standing(order) if order.clauses.standing else _once(order, shared)
    except Refusal as refusal:
        if line.kind == "standing":
            verdict = Verdict("refused", line.text, f"{refusal}; it stands until you cancel it")
        else:
            verdict = suggestions.refused(line.text, refusal, power, context, order)
    yield OrderJudged(power.name, verdict)


def _standing(line: OrderLine) -> Judgement:
    clauses, power, context = line.clauses, line.power, line.context
    if text := standing_like(line):
        return Verdict("skipped", f"every turn: {text}", "it already stands, and runs once a turn")
    if len(standing_orders_of(power)) >= limits.STANDING_ORDERS:
        raise Refusal(f"a power may have at most {limits.STANDING_ORDERS} standing orders", code="over_limit")
    if looks_like(clauses.order, context.orders, _CANCELLING.__contains__):
        raise Refusal("an order that cancels standing orders cannot stand itself")
    # Rewording a faulty line could change what it comes to mean, so it is kept as it was typed.
    text = clauses.around(clauses.order) if _fault_in(line) else line.usual_spelling
    check_names_in_full(text, line)
    try:
        verdict = yield from _once(line)
    except Shortfall as short:
        raise Refusal(f"{short}, so it does not stand; `every turn: if ...: ORDER` can wait") from None
    yield StandingOrderGiven(power.name, text)
    return Verdict(verdict.status, f"every turn: {verdict.understood}", verdict.message, verdict.price)


def _once(line: OrderLine, shared: Sequence[Results] = ()) -> Judgement:
    clauses, power, context = line.clauses, line.power, line.context
    if conditions := clauses.conditions:
        if reads_derived(conditions, power, context):
            recomputing = context.engine.hooks.recompute_derived(power, context)
            yield from because(Cause("phase", "orders"), recomputing)
        if why_not := unmet(conditions, power, context, shared):
            return (yield from _skipped(line, why_not))
    reading, spelling = line.read()
    written = written_price(clauses.order)
    set_apart = written is not None and spelling == written.order
    try:
        receipt = yield from line.book.carry_out(reading.order, context)
    except Refusal as refusal:
        if reading.splits_a_name:
            raise Refusal(f"{refusal}; if that is part of a name, put the name in double quotes") from None
        raise
    if written and (set_apart or isinstance(reading.order, Act)):
        for difference in prices.differences(written, receipt, context, in_prose=not set_apart):
            yield Warned(power.name, difference)
    return verdict_on(clauses.around(reading.echo), receipt)


def _skipped(line: OrderLine, why: str) -> Judgement:
    """The verdict on a line whose condition is false.

    It is still refused if it is no order at all. A fault that may pass, such as an unknown name, is a
    warning.
    """
    clauses, power = line.clauses, line.power
    try:
        understood = line.read()[0].echo
    except names.UnknownName:
        understood = clauses.order
    if fault := _fault_in(line):
        understood = clauses.order
        yield Warned(power.name, f"this would be refused if its condition held: {fault}")
    return Verdict("skipped", clauses.around(understood), why)


def _fault_in(line: OrderLine) -> Refusal | None:
    """Why an order would be refused now, other than for its price. This changes nothing."""
    try:
        next(line.book.carry_out(line.read()[0].order, line.context), None)
    except Refusal as fault:
        return None if isinstance(fault, Shortfall) else fault
    return None


class Pass(PowerOrder):
    forms = ("pass", "no orders")
    also = ("do nothing", "skip [my|our|the] [turn]", "pass my|our|the turn")


@ORDERS.on
def pass_turn(order: Pass, context: AnyContext) -> Outcome:
    yield from ()
    return Receipt("nothing to do")
