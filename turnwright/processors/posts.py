"""A power's post, sorted into its orders and the rest."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from turnwright.common import limits
from turnwright.common.calendar import Calendar, Turn
from turnwright.common.frozen import Frozen
from turnwright.common.memo import interned
from turnwright.common.names import key, quoted, same
from turnwright.common.power_names import PowerNames
from turnwright.common.problems import Problem, Refusal
from turnwright.orders import secrecy
from turnwright.orders.clauses import like_a_comment
from turnwright.orders.grammar import Order
from turnwright.orders.post import Line, Post, read_post, story_in
from turnwright.orders.title import titles
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import OrderBook
from turnwright.processors.reading import begins_like, looks_like
from turnwright.processors.vocabulary import vocabulary_of
from turnwright.projections.state import Power

_MOST_SUSPECTS = 200  # lines that do not run, and are looked at because they begin as orders do
_SHORT_POST = 8_000  # characters
_SECRET_ON_ITS_OWN = (
    "the line below does not make this deal secret: write `in secret` here, before any clauses"
)
_WHY_NOT_RUN = {
    "story": "it stands outside the orders block",
    "private story": "it is in a story",
    "public story": "it is in a story, which everyone will read",
    "comment": "it is a comment (in a wiki list, use * and not #)",
    "heading": "it is a heading",
}


class Sorted(Frozen):
    """It may be shared with other readers of the post, so nothing in it is ever changed."""

    orders: list[Line]
    set_aside: list[Line]  # quoted, struck-out or unticked orders
    passed_over: Counter[str]
    problems: list[Problem]
    warnings: list[Problem]
    public_story: str


class _Setting(NamedTuple):
    """All that the sorting of a post depends on, besides its text."""

    power: str
    sender: str | None
    turn: Turn
    calendar: Calendar
    book: OrderBook
    power_names: PowerNames
    public_names: tuple[str, ...]
    own_names: tuple[str, ...]


def read_lines(
    text: str, book: OrderBook, names: Iterable[str], is_own_name: Callable[[str], bool] = lambda name: False
) -> Post:
    known = list(names)
    return read_post(text, known, vocabulary_of(book, known, is_own_name))


def sort_post(text: str, power: Power, context: AnyContext, sender: str | None = None) -> Sorted:
    """Refuses a post that is past a limit, or is headed for another power or turn.

    An ally that shares a battle's side, the `sender`, may head its post with its own name or the side's.
    """
    setting = _Setting(
        power.name,
        sender,
        context.turn,
        context.calendar,
        context.orders,
        context.power_names(power.name),
        interned(tuple(context.world.public_names())),
        tuple(power.own_names()),
    )
    return (_sorted_short if len(text) <= _SHORT_POST else _sorted_long)(text, setting)


def _sorted(text: str, setting: _Setting) -> Sorted:
    power, sender, turn, calendar, book, known, public_names, own_names = setting
    name = sender if sender and key(power) not in key(text) else power

    def is_own_name(text: str) -> bool:
        return key(text) == key(sender or power) or known.matching(text) == (power,)

    post = read_lines(text, book, public_names + own_names, is_own_name)
    if post.author and not is_own_name(post.author) and same(post.author, known.powers):
        why = f"these orders are by {quoted(post.author)}, not {name}, so none was taken"
        raise Refusal(f"{why}; if they are {name}'s, leave out the line that names their author")
    found = titles(post, calendar, known, name, turn, lambda text: looks_like(text, book))
    wordy = [
        Problem("this line was taken as the title, so nothing in it is an order", title.line.number)
        for title in found
        if title.line.role == "order" and not title.is_bare
    ]
    title_lines = {title.line for title in found}
    lines = [line for line in post.lines if line not in title_lines]
    return sort_lines(lines, book, post.problems, [*wordy, *post.warnings])


# A post is sorted when it is checked, when it is sent, and in two phases of the turn.
_sorted_short = lru_cache(maxsize=limits.POWERS)(_sorted)
_sorted_long = lru_cache(maxsize=2)(_sorted)


def sort_lines(
    lines: list[Line], book: OrderBook, problems: list[Problem], warnings: list[Problem]
) -> Sorted:
    others = [line for line in lines if line.role != "order"]
    suspects = (line for line in others if begins_like(line.text[: limits.LINE_LENGTH], book))
    like_orders = [
        line for line in islice(suspects, _MOST_SUSPECTS) if looks_like(line.text[: limits.LINE_LENGTH], book)
    ]
    strays = [
        Problem(f"this looks like an order, but will not run, since {_WHY_NOT_RUN[line.role]}", line.number)
        for line in like_orders
        if line.role in _WHY_NOT_RUN
    ]
    if more := next(suspects, None):
        strays.append(
            Problem("more lines from here on begin like orders, but are not among the orders", more.number)
        )
    orders = [line for line in lines if line.role == "order"]
    unsure = _offers_meant_as_secret(orders, book)
    remarks = [
        Problem(f"{quoted(remark)} is part of the text; a comment needs a line of its own", line.number)
        for line in orders
        if (remark := like_a_comment(line.text, book.grammar))
    ]
    return Sorted(
        orders=[line for line in orders if line not in unsure],
        set_aside=[line for line in like_orders if line.role not in _WHY_NOT_RUN],
        passed_over=Counter(line.role for line in others if line.role != "comment"),
        problems=[*problems, *(Problem(_SECRET_ON_ITS_OWN, line.number) for line in unsure)],
        warnings=[*warnings, *strays, *remarks],
        public_story=story_in(lines, "public story"),
    )


def _offers_meant_as_secret(orders: list[Line], book: OrderBook) -> list[Line]:
    """Offers with a line such as `Secret: yes` below them, which would be published if they ran."""
    return [
        line
        for line, below in pairwise(orders)
        if secrecy.is_remark(below.text) and looks_like(line.text, book, _may_be_secret)
    ]


def _may_be_secret(kind: type[Order]) -> bool:
    return "secret" in kind.__struct_fields__
