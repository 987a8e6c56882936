"""A power's post, sorted into its orders and the rest."""

from collections import Counter
from dataclasses import dataclass

from turnwright.common.problems import Problem, Refusal
from turnwright.orders.clauses import read_clauses, written_price
from turnwright.orders.grammar import Order
from turnwright.orders.post import Line, read_post
from turnwright.orders.title import titles
from turnwright.processors.table import AnyTable, OrderBook
from turnwright.projections.state import Power

_WHY_NOT_RUN = {
    "story": "it stands outside the orders block",
    "comment": "it is a comment (in a wiki list, use * and not #)",
    "heading": "it is a heading",
}


@dataclass(frozen=True)
class Sorted:
    orders: list[Line]
    set_aside: list[Line]  # quoted or struck-out orders
    passed_over: Counter[str]
    problems: list[Problem]
    warnings: list[Problem]


def sort_post(text: str, power: Power, table: AnyTable) -> Sorted:
    """Refuses a post that is past a limit, or is headed for another power or turn."""
    book = table.campaign.orders
    post = read_post(text, [*table.world.public_names(), *power.own_names()])
    title = titles(
        post,
        table.calendar,
        table.world.roster,
        power.name,
        table.turn,
        lambda text: bool(kinds_of(text, book)),
    )
    lines = [line for line in post.lines if line not in title]
    return sort_lines(lines, book, post.problems, post.warnings)


def sort_lines(
    lines: list[Line], book: OrderBook, problems: list[Problem], warnings: list[Problem]
) -> Sorted:
    others = [line for line in lines if line.role != "order"]
    like_orders = [line for line in others if kinds_of(line.text, book)]
    strays = [
        Problem(f"this looks like an order, but will not run, since {_WHY_NOT_RUN[line.role]}", line.number)
        for line in like_orders
        if line.role in _WHY_NOT_RUN
    ]
    return Sorted(
        orders=[line for line in lines if line.role == "order"],
        set_aside=[line for line in like_orders if line.role not in _WHY_NOT_RUN],
        passed_over=Counter(line.role for line in others if line.role != "comment"),
        problems=problems,
        warnings=[*warnings, *strays],
    )


def kinds_of(line: str, book: OrderBook) -> set[type[Order]]:
    """The kinds of order that a line has the shape of."""
    try:
        order = read_clauses(line).order
    except Refusal:
        return set()
    return set().union(*map(book.grammar.kinds_like, spellings(order)))


def spellings(order: str) -> list[str]:
    """An order as written, without closing punctuation, and without a price. Either may end a name."""
    return list(dict.fromkeys([order, order.rstrip(".,;! ") or order, written_price(order)[0] or order]))
