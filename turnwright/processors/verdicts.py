"""The lines of a power's posts, and the verdict on each."""

from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from turnwright.common.numbers import exact
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event
from turnwright.events.orders import OrderJudged, OrdersRead, Verdict, Warned
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Receipt
from turnwright.processors.posts import sort_post
from turnwright.projections.state import Power


class Written(NamedTuple):
    cause: Cause
    condition_lines: tuple[int, ...] = ()  # where each condition that it shares with other lines is written


def verdict_on(understood: str, receipt: Receipt) -> Verdict:
    price = {stock: exact(amount) for stock, amount in receipt.price.items() if amount}
    return Verdict("pending" if receipt.pending else "done", understood, receipt.message, price)


def read_posts(power: Power, context: AnyContext) -> Generator[Event, None, list[Written]]:
    lines: list[Written] = []
    passed_over: Counter[str] = Counter()
    posts = power.posts_for(context.turn)
    for number, submitted in enumerate(posts, 1):
        try:
            post = sort_post(submitted.text, power, context, submitted.sender)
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
