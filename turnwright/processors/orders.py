"""The orders phase: each line is read, judged and carried out in its turn."""

from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import OrderJudged, OrdersRead, StandingOrderGiven, Verdict, Warned
from turnwright.orders import player
from turnwright.orders.endings import written_price
from turnwright.processors import prices, suggestions
from turnwright.processors.accounts import Shortfall
from turnwright.processors.conditions import Results, reads_derived, unmet
from turnwright.processors.posts import sort_post
from turnwright.processors.reading import OrderLine, looks_like
from turnwright.processors.standing import check_names_in_full, standing_like
from turnwright.processors.table import AnyTable, Events, Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Registry("order")

Judgement = Generator[Event, None, Verdict]

_CANCELLING = (player.CancelStanding, player.CancelAllStanding)


class Written(NamedTuple):
    cause: Cause
    condition_lines: tuple[int, ...] = ()  # where each condition that it shares with other lines is written


def carry_out_orders(power: Power, table: AnyTable) -> Events:
    """Lines that apply first, then the standing orders of earlier turns, then the rest as written."""
    written = yield from read_posts(power, table)
    standing = [Written(Cause("standing", text)) for text in power.standing]
    early = {line for line in [*written, *standing] if _is_early(line.cause.text, power, table)}
    first = [line for line in [*written, *standing] if line in early]
    results: defaultdict[tuple[int, int], Results] = defaultdict(dict)  # by the post and line of a condition
    for cause, condition_lines in [*first, *(line for line in [*standing, *written] if line not in early)]:
        if cause.kind == "order" or cause.text in power.standing:
            shared = [results[cause.post, number] for number in condition_lines]
            yield from because(cause, _judged(cause, power, table, shared))


def verdict_on(understood: str, receipt: Receipt) -> Verdict:
    price = {stock: exact(amount) for stock, amount in receipt.price.items() if amount}
    return Verdict("pending" if receipt.pending else "done", understood, receipt.message, price)


def read_posts(power: Power, table: AnyTable) -> Generator[Event, None, list[Written]]:
    lines: list[Written] = []
    passed_over: Counter[str] = Counter()
    posts = power.posts_for(table.turn)
    for number, submitted in enumerate(posts, 1):
        try:
            post = sort_post(submitted.text, power, table, submitted.sender)
        except Refusal as refusal:  # its title names a power that has joined since it was sent
            cause = Cause("order", "", refusal.problems[0].line, number)
            yield OrderJudged(power.name, Verdict("refused", "", refusal.problems[0].message), cause=cause)
            continue
        for problem in post.problems:
            cause = Cause("order", "", problem.line, number)
            yield OrderJudged(power.name, Verdict("refused", "", problem.message), cause=cause)
        for warning in post.warnings:
            yield Warned(power.name, warning.message, cause=Cause("order", "", warning.line, number))
        for line in post.set_aside:
            cause = Cause("order", line.text, line.number, number)
            yield OrderJudged(power.name, Verdict("ignored", line.text, f"it is {line.role}"), cause=cause)
        lines += (
            Written(Cause("order", line.text, line.number, number), line.condition_lines)
            for line in post.orders
        )
        passed_over += post.passed_over
    yield OrdersRead(power.name, len(posts), dict(passed_over))
    return lines


def _is_early(line: str, power: Power, table: AnyTable) -> bool:
    """A line that cancels what does not yet stand waits for its place, as a line above it may give that."""
    book = table.engine.orders
    if not looks_like(line, book, lambda kind: kind.early):
        return False
    try:
        order = OrderLine(line, power, table).read()[0].order
        if isinstance(order, player.CancelStanding):
            return standing_like(OrderLine(order.standing, power, table)) is not None
    except Refusal:
        return False
    return order.early


def _judged(line: Cause, power: Power, table: AnyTable, shared: Sequence[Results]) -> Events:
    order = None
    try:
        order = OrderLine(line.text, power, table)
        verdict = yield from _standing(order) if order.clauses.standing else _once(order, shared)
    except Refusal as refusal:
        if line.kind == "standing":
            verdict = Verdict("refused", line.text, f"{refusal}; it stands until you cancel it")
        else:
            verdict = suggestions.refused(line.text, refusal, power, table, order)
    yield OrderJudged(power.name, verdict)


def _standing(line: OrderLine) -> Judgement:
    clauses, power, table = line.clauses, line.power, line.table
    if text := standing_like(line):
        return Verdict("skipped", f"every turn: {text}", "it already stands, and runs once a turn")
    if len(power.standing) >= limits.STANDING_ORDERS:
        raise Refusal(f"a power may have at most {limits.STANDING_ORDERS} standing orders")
    if looks_like(clauses.order, table.engine.orders, _CANCELLING.__contains__):
        raise Refusal("an order that cancels standing orders cannot stand itself")
    # An echo could settle what the line leaves open, so a faulty line is kept as it was typed.
    text = clauses.around(clauses.order) if _fault_in(line) else line.usual_spelling
    check_names_in_full(text, line)
    try:
        verdict = yield from _once(line)
    except Shortfall as short:
        raise Refusal(f"{short}, so it does not stand; `every turn: if ...: ORDER` can wait") from None
    yield StandingOrderGiven(power.name, text)
    return Verdict(verdict.status, f"every turn: {verdict.understood}", verdict.message, verdict.price)


def _once(line: OrderLine, shared: Sequence[Results] = ()) -> Judgement:
    clauses, power, table = line.clauses, line.power, line.table
    if reads_derived(clauses.conditions, power, table):
        yield from because(Cause("phase", "orders"), table.engine.restate(power, table))
    if why_not := unmet(clauses.conditions, power, table, shared):
        return (yield from _skipped(line, why_not))
    reading, spelling = line.read()
    written = written_price(clauses.order)
    set_apart = written is not None and spelling == written.order
    try:
        receipt = yield from table.engine.orders.carry_out(reading.order, table)
    except Refusal as refusal:
        if reading.splits_a_name:
            raise Refusal(f"{refusal}; if that is part of a name, put the name in double quotes") from None
        raise
    if written and (set_apart or isinstance(reading.order, player.Act)):
        for difference in prices.differences(written, receipt, table, in_prose=not set_apart):
            yield Warned(power.name, difference)
    return verdict_on(clauses.around(reading.echo), receipt)


def _skipped(line: OrderLine, why: str) -> Judgement:
    """A false condition is no fault, but a line that is no order is one. What may yet change is a warning."""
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
    """Why an order would be refused now, its price apart. Its first event is never applied, so none is."""
    try:
        next(line.table.engine.orders.carry_out(line.read()[0].order, line.table), None)
    except Refusal as fault:
        return None if isinstance(fault, Shortfall) else fault
    return None


@ORDERS.on
def pass_turn(order: player.Pass, table: AnyTable) -> Outcome:
    yield from ()
    return Receipt("nothing to do")
