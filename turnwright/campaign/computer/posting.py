"""From a draft to a post in which no line will be refused, however the dice fall."""

from collections.abc import Iterator, Sequence

from turnwright.campaign.computer.drafts import Draft, outlook_in, play, with_made_up_dice
from turnwright.common.numbers import figure
from turnwright.common.wording import label
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power

_THROWS = 3


def post_of(draft: Draft, view: AnyContext) -> OrdersSubmitted:
    """`view` is the power's own, as the turn opens."""
    if not draft.steps:
        return _post([], draft.power, view)
    throws = _unlike_throws(draft, view)
    lines = list(_lines(draft, view, [opened for _, opened in throws]))
    for thrown, _ in throws:
        while lines and (refused := _first_refused(lines, draft.power, thrown.copy())):
            del lines[refused - 1]
    return _post(lines, draft.power, view)


def _unlike_throws(draft: Draft, view: AnyContext) -> list[tuple[AnyContext, Power]]:
    """Views with made-up dice, each with the power as its orders begin. One is enough if dice do nothing."""
    throws = []
    for number in range(_THROWS):
        thrown = with_made_up_dice(view, number)
        throws.append((thrown, Draft.blank(draft.power, thrown).own))
        if number and all(opened == draft.steps[0].before[draft.power] for _, opened in throws):
            return throws[:1]
    return throws


def _lines(draft: Draft, view: AnyContext, openings: Sequence[Power]) -> Iterator[str]:
    """A line gets a condition if it needs this turn's income, or a stock that dice could run down."""
    moments = [view[draft.power], draft.steps[0].before[draft.power], *openings]
    left = {stock: min(each[f"stock.{stock}"] for each in moments) for stock in draft.own.group("stock")}
    for step in draft.steps:
        left |= {stock: left[stock] - amount for stock, amount in step.paid.items()}
        tests = [f"{label(stock)} >= {figure(paid)}" for stock, paid in step.paid.items() if left[stock] < 0]
        if line := step.move.line(step.before[draft.power], step.before):
            yield f"if {' and '.join(tests)}: {line}" if tests else line


def _first_refused(lines: Sequence[str], power: str, view: AnyContext) -> int | None:
    """The number of the first line that the turn would refuse, if there is one."""
    play([_post(lines, power, view)], view)
    own = len(view[power].posts)  # any before it came from letters
    for event in view.apply(outlook_in(view).through_orders(view)):
        is_refusal = isinstance(event, OrderJudged) and event.verdict.status in ("refused", "ignored")
        if is_refusal and event.cause and event.cause.kind == "order" and event.cause.post == own:
            return event.cause.line or 1
    return None


def _post(lines: Sequence[str], power: str, view: AnyContext) -> OrdersSubmitted:
    """It replaces any posts with no sound order, which may have used up the turn's limit."""
    return OrdersSubmitted(power, view.turn, "\n".join(lines or ["pass"]), by_computer=True)
