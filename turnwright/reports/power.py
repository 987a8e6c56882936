"""A power's report on a turn, and the forecast that a check of its orders gives."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from turnwright.common.wording import goods
from turnwright.events.base import PUBLIC, Cause, Event, audience_of
from turnwright.events.economy import Changed
from turnwright.events.game import Told
from turnwright.events.orders import ActionAnswered, OrderJudged, OrdersRead, Warned
from turnwright.reports.accounts import accounts, as_it_opened
from turnwright.reports.extras import Extras
from turnwright.reports.model import Block, Bullets, Code, Document, Item, Paragraph, Section, Tone
from turnwright.reports.presenter import Chronicle
from turnwright.reports.standing import projects, standing
from turnwright.reports.template import template

_TONES: dict[str, Tone] = {"refused": "warning", "skipped": "quiet", "ignored": "quiet"}


def power_report(name: str, chronicle: Chronicle, extras: Extras) -> Document:
    board = chronicle.after
    power, events = board[name], _own(name, chronicle.events)
    derived = board.rules.derived
    opening = as_it_opened(name, chronicle.before.state.powers.get(name), events)
    blocks: list[Block] = [
        Section(
            "Warnings", [Bullets([Item(e.tell(), tone="warning") for e in events if _is_general_warning(e)])]
        ),
        Section("Accounts", [accounts(opening, events, power)]),
        Section("Orders", list(order_results(events))),
        Section("From the GM", [Bullets(list(from_the_gm(events, derived)))]),
        Section(f"This {board.calendar.noun}", [Bullets([Item(e.tell()) for e in events if _is_news(e)])]),
        *standing(power, board, extras, extras.forecast(power, board), opening),
        Section("News", [news(chronicle.events)]),
        Section(
            f"From the GM since, to be booked in {board.turn}",
            [Bullets(list(from_the_gm(_own(name, chronicle.since), derived)))],
        ),
        Section("News since", [news(chronicle.since)]),
    ]
    if board.world.roster[name]:
        blocks.append(
            Section(f"Your orders for {board.turn}", [Code(template(power, board, extras).rstrip())])
        )
    title = f"{name}: {chronicle.turn}" + ("" if chronicle.has_run else " so far")
    return Document(title, blocks, f"{chronicle.game}, a game of {board.rules.title}", chronicle.proof)


def forecast(name: str, chronicle: Chronicle, extras: Extras) -> list[Block]:
    """What a power's orders would do, as far as it can know."""
    board, events = chronicle.after, _own(name, chronicle.events)
    due = extras.forecast(board[name], board)
    return [
        Section("Orders", list(order_results(events))),
        Section("Accounts, if nothing else happens", [accounts(chronicle.before[name], events, board[name])]),
        projects(board[name], due, board.calendar.noun),
        Section(
            "Warnings", [Bullets([Item(e.tell(), tone="warning") for e in events if _is_general_warning(e)])]
        ),
    ]


def order_results(events: Sequence[Event]) -> Iterator[Block]:
    lines = [
        (e.cause, e) for e in events if e.cause and _is_line(e.cause) and isinstance(e, OrderJudged | Warned)
    ]
    lines.sort(
        key=lambda pair: (
            pair[0].kind == "order",
            pair[0].post,
            pair[0].line or 0,
            isinstance(pair[1], Warned),
        )
    )
    yield Bullets([_result(cause, event) for cause, event in lines])
    for read in (event for event in events if isinstance(event, OrdersRead)):
        if not read.posts or read.passed_over:
            yield Paragraph(read.tell(), "quiet")
        elif not lines:
            yield Paragraph("The post holds no orders.", "quiet")


def news(events: Iterable[Event]) -> Bullets:
    public = (event for event in events if event.audience == PUBLIC and not event.routine)
    return Bullets([Item(event.tell(), event.cause.reason if event.cause else "") for event in public])


def _result(cause: Cause, event: OrderJudged | Warned) -> Item:
    post = f"Post {cause.post}, line" if cause.post > 1 else "Line"
    place = "Standing" if cause.kind == "standing" else f"{post} {cause.line}"
    if isinstance(event, Warned):
        return Item(f"{place}: {event.message}", tone="warning")
    verdict = event.verdict
    return Item(f"{place}: {verdict.understood}", verdict.result, _TONES.get(verdict.status, "plain"))


def from_the_gm(events: Iterable[Event], derived: Container[str]) -> Iterator[Item]:
    """The GM's words, and under each reason what was ruled for it."""
    said = (e for e in events if isinstance(e, ActionAnswered | Told) or (e.cause and e.cause.reason))
    for reason, together in groupby(said, lambda event: event.cause.reason if event.cause else ""):
        effects: Counter[str] = Counter()
        for event in together:
            if isinstance(event, ActionAnswered):
                yield _answer(event)
            elif isinstance(event, Told):
                yield Item(event.text)
            elif not (isinstance(event, Changed) and event.field in derived):
                effects[event.tell()] += 1
        if effects:
            told = (
                f"{text.removesuffix('.')} ({n} times)." if n > 1 else text for text, n in effects.items()
            )
            yield Item(reason, "\n".join(told))


def _answer(event: ActionAnswered) -> Item:
    action = event.action
    refund = f", with {goods(action.cost)} refunded" if action.cost and not event.approved else ""
    return Item(f"Action {action.id} was {event.outcome}{refund}: {action.text}", event.reply)


def _own(name: str, events: Iterable[Event]) -> list[Event]:
    audience = audience_of(name)
    return [event for event in events if event.audience == audience]


def _is_line(cause: Cause | None) -> bool:
    return cause is not None and cause.kind in ("order", "standing")


def _is_general_warning(event: Event) -> bool:
    return isinstance(event, Warned) and not _is_line(event.cause)


def _is_news(event: Event) -> bool:
    return not event.routine and (event.cause is None or event.cause.kind == "phase")
