"""The orders phase: each line is read, judged and carried out in its turn."""

from collections import Counter
from collections.abc import Generator
from decimal import Decimal

from turnwright.common import limits, names
from turnwright.common.numbers import exact, figure, goods, read_number
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import (
    OrderJudged,
    OrdersRead,
    StandingOrderEnded,
    StandingOrderGiven,
    Verdict,
    Warned,
)
from turnwright.orders import player
from turnwright.orders.clauses import Clauses, read_clauses, written_price
from turnwright.orders.grammar import Reading, Unreadable
from turnwright.processors.posts import kinds_of, sort_post, spellings
from turnwright.processors.slots import fields_called, read_stock
from turnwright.processors.table import AnyTable, Events, OrderBook, Outcome, Receipt
from turnwright.projections.state import Power

ORDERS = Registry("order")

Judgement = Generator[Event, None, Verdict]


def carry_out_orders(power: Power, table: AnyTable) -> Events:
    """Lines that apply first, then the standing orders of earlier turns, then the rest as written."""

    def is_early(line: Cause) -> bool:
        return any(kind.early for kind in kinds_of(line.text, table.campaign.orders))

    lines = yield from _read_posts(power, table)
    early = [line for line in lines if is_early(line)]
    standing = [Cause("standing", text) for text in power.standing]
    for line in [
        *early,
        *sorted(standing, key=is_early, reverse=True),
        *(x for x in lines if x not in early),
    ]:
        if line.kind == "order" or line.text in power.standing:
            yield from because(line, _judged(line.text, power, table))


def read_order(text: str, book: OrderBook, table: AnyTable, **given: object) -> tuple[Reading, str]:
    """The order that a line means, and the spelling of the line that gave it."""
    faults = []
    for spelling in spellings(text):
        try:
            return book.grammar.read(spelling, table, **given), spelling
        except Refusal as fault:
            faults.append(fault)
    raise next((fault for fault in reversed(faults) if not isinstance(fault, Unreadable)), faults[0])


def verdict_on(understood: str, receipt: Receipt) -> Verdict:
    price = {stock: exact(amount) for stock, amount in receipt.price.items() if amount}
    return Verdict("pending" if receipt.pending else "done", understood, receipt.message, price)


def _read_posts(power: Power, table: AnyTable) -> Generator[Event, None, list[Cause]]:
    lines: list[Cause] = []
    passed_over: Counter[str] = Counter()
    posts = power.posts_for(table.turn)
    for number, submitted in enumerate(posts, 1):
        try:
            post = sort_post(submitted.text, power, table)
        except (
            Refusal
        ) as refusal:  # it was sound when sent, but a power has joined since whose name its title holds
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
        lines += (Cause("order", line.text, line.number, number) for line in post.orders)
        passed_over += post.passed_over
    yield OrdersRead(power.name, len(posts), dict(passed_over))
    return lines


def _judged(line: str, power: Power, table: AnyTable) -> Events:
    try:
        clauses = read_clauses(line)
        verdict = yield from (_standing if clauses.standing else _once)(clauses, power, table)
    except Refusal as refusal:
        verdict = Verdict("refused", line, str(refusal))
    yield OrderJudged(power.name, verdict)


def _standing(clauses: Clauses, power: Power, table: AnyTable) -> Judgement:
    text = clauses.around(clauses.order)
    if names.same(text, power.standing):
        return Verdict("skipped", f"every turn: {text}", "it already stands, and runs once a turn")
    if len(power.standing) >= limits.STANDING_ORDERS:
        raise Refusal(f"a power may have at most {limits.STANDING_ORDERS} standing orders")
    if kinds_of(text, table.campaign.orders) & {player.CancelStanding, player.CancelAllStanding}:
        raise Refusal("an order that cancels standing orders cannot stand itself")
    verdict = yield from _once(clauses, power, table)
    yield StandingOrderGiven(power.name, text)
    return Verdict(verdict.status, f"every turn: {verdict.understood}", verdict.message, verdict.price)


def _once(clauses: Clauses, power: Power, table: AnyTable) -> Judgement:
    unmet = _unmet(clauses, power, table)
    try:
        reading, spelling = read_order(clauses.order, table.campaign.orders, table, power=power.name)
    except names.UnknownName as unknown:
        if not unmet:
            raise
        yield Warned(power.name, f"this would be refused if its condition held: {unknown}")
        return Verdict("skipped", clauses.around(clauses.order), unmet)
    if unmet:
        return Verdict("skipped", clauses.around(reading.echo), unmet)
    receipt = yield from table.campaign.orders.carry_out(reading.order, table)
    unpriced, written = written_price(clauses.order)
    if spelling == unpriced or isinstance(reading.order, player.Act):
        yield from _compare_price(written, receipt, power, table, sure=spelling == unpriced)
    return verdict_on(clauses.around(reading.echo), receipt)


def _unmet(clauses: Clauses, power: Power, table: AnyTable) -> str:
    """Why the line's conditions do not hold, if they do not."""

    def value(side: str) -> Decimal:
        if side.lstrip("+-−")[:1].isdigit():
            return read_number(side)
        stock = _stock_or_none(side, table)
        return power[f"stock.{stock}" if stock else fields_called(side, power)[0]]

    sides = [(condition, value(condition.left), value(condition.right)) for condition in clauses.conditions]
    return next(
        (f"{each.left} is {figure(left)}" for each, left, right in sides if not each.holds(left, right)), ""
    )


def _compare_price(
    written: list[tuple[Decimal, str]], receipt: Receipt, power: Power, table: AnyTable, sure: bool
) -> Events:
    """Warn of a wrong sum. At the end of free text, only what names a stock is `sure` to be a price."""
    true = receipt.price if receipt.worth is None else receipt.worth
    for amount, unit in written:
        stock = _stock_or_none(unit, table) if unit else None
        if (sure or stock) and amount not in ([true.get(stock, 0)] if stock else true.values() or [0]):
            wrote = f"{figure(amount)} {unit}".strip()
            hint = "" if sure else " (an action's cost goes before its colon)"
            yield Warned(power.name, f"you wrote {wrote}, but this costs {goods(true) or 'nothing'}{hint}")
        elif sure and unit and not stock:
            yield Warned(power.name, f"'{figure(amount)} {unit}' is neither a price nor part of the order")


def _stock_or_none(word: str, table: AnyTable) -> str | None:
    try:
        return read_stock(word, table)
    except Refusal:
        return None


@ORDERS.on
def cancel_standing(order: player.CancelStanding, table: AnyTable) -> Outcome:
    yield StandingOrderEnded(order.power, order.standing)
    return Receipt("it no longer stands")


@ORDERS.on
def cancel_all_standing(order: player.CancelAllStanding, table: AnyTable) -> Outcome:
    standing = list(table[order.power].standing)
    for text in standing:
        yield StandingOrderEnded(order.power, text)
    return Receipt(f"{len(standing)} cancelled")


@ORDERS.on
def pass_turn(order: player.Pass, table: AnyTable) -> Outcome:
    yield from ()
    return Receipt("nothing to do")
