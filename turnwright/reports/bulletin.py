"""The public bulletin, and the GM's summary of a turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from turnwright.common.numbers import figure
from turnwright.common.wording import counted, goods
from turnwright.events.base import Event, PowerEvent
from turnwright.events.game import TurnClosed
from turnwright.events.orders import Action, Flagged, OrderJudged, OrdersRead, RulingJudged, Warned
from turnwright.reports import deals
from turnwright.reports.extras import Extras
from turnwright.reports.model import (
    Block,
    Bullets,
    Document,
    Facts,
    Item,
    Paragraph,
    Section,
    Table,
    without_empty_columns,
)
from turnwright.reports.power import news
from turnwright.reports.presenter import Chronicle
from turnwright.reports.standing import overview
from turnwright.reports.views import visible_powers


def bulletin(chronicle: Chronicle, extras: Extras) -> Document:
    board = chronicle.after
    told = news(chronicle.events)
    in_play = ", ".join(power.name for power in board.state.in_play())
    blocks: list[Block] = [
        Section("News", [told if told.items else Paragraph("Nothing was made public.", "quiet")]),
        Section("News since", [news(chronicle.since)]),
        Section("Powers", [Paragraph(in_play)]),
        *extras.world_sections(board),
        *deals.world_sections(board),
        Section("Open books", list(_open_books(chronicle, extras))),
        Section("House rules", [Facts(list(board.world.house_rules.items()))]),
        Section("Dice", [dice_facts(chronicle)]),
    ]
    return Document(
        f"Bulletin: {chronicle.turn}",
        blocks,
        f"{chronicle.game}, a game of {board.rules.title}",
        chronicle.proof,
    )


def summary(chronicle: Chronicle) -> Document:
    board = chronicle.after
    by_power: dict[str, list[Event]] = defaultdict(list)
    for event in chronicle.events:
        if isinstance(event, PowerEvent):
            by_power[event.power].append(event)
    powers = visible_powers(board, None)
    inbox = [
        Item(f"{power.name} {action.id}: {action.text}", _terms(action))
        for power in powers
        for action in power.actions.values()
    ]
    ruled = [event.verdict for event in chronicle.events if isinstance(event, RulingJudged)]
    blocks: list[Block] = [
        _orders_table(by_power, chronicle),
        Section(
            "For you to judge",
            [Bullets([*(Item(flag, tone="warning") for flag in flags(chronicle.events)), *inbox])],
        ),
        Section("Refused lines", [refused_lines(chronicle)]),
        Section(f"This {board.calendar.noun}", [Bullets(list(_happenings(by_power)))]),
        Section("Standings", list(overview(powers, board))),
        Section("News", [news(chronicle.events)]),
        Section(
            "Your rulings",
            [Bullets([Item(verdict.understood) for verdict in ruled if verdict.status != "refused"])],
        ),
    ]
    return Document(
        f"GM's summary: {chronicle.turn}", blocks, f"{chronicle.game}, for the GM alone", chronicle.proof
    )


def _terms(action: Action) -> str:
    return "; ".join(filter(None, ["public" if action.public else "secret", goods(action.cost)]))


def _open_books(chronicle: Chronicle, extras: Extras) -> Iterator[Block]:
    board = chronicle.after
    if board.rules.books.open:
        powers = [power.published() for power in board.state.in_play()]
        yield from overview(powers, board)
        for power in powers:
            yield Section(power.name, list(extras.sections(power, board)))


def dice_facts(chronicle: Chronicle) -> Facts:
    shown = [
        (f"Seed of {event.turn}", event.seed) for event in chronicle.events if isinstance(event, TurnClosed)
    ]
    return Facts([*shown, (f"Hash of {chronicle.after.turn}'s seed", chronicle.after.world.commitment)])


def _orders_table(by_power: dict[str, list[Event]], chronicle: Chronicle) -> Table:
    rows = []
    for power in chronicle.after.state.in_play():
        events = by_power[power.name]
        if any(isinstance(event, OrdersRead) for event in events):
            lines = Counter(event.verdict.status for event in events if isinstance(event, OrderJudged))
            counts = (lines["done"] + lines["pending"], lines["skipped"], lines["refused"])
            sent = f"none for {counted(power.turns_missed, 'turn')}" if power.turns_missed else "sent"
            rows.append([power.name, sent, *(figure(count) if count else "" for count in counts)])
    return without_empty_columns(
        Table(["Power", "Orders", "Carried out", "Skipped", "Refused"], rows, numeric=(2, 3, 4))
    )


def flags(events: Iterable[Event]) -> Iterator[str]:
    """What the GM has to judge or act on."""
    for event in events:
        if isinstance(event, Flagged):
            yield event.message
        elif isinstance(event, Warned) and event.for_gm:
            yield f"{event.power}: {event.message}"


def refused_lines(chronicle: Chronicle) -> Bullets:
    judged = (event for event in chronicle.events if isinstance(event, OrderJudged))
    refused = (event for event in judged if event.verdict.status == "refused")
    return Bullets([Item(f"{event.power}, {event.cause}", event.verdict.message) for event in refused])


def _happenings(by_power: dict[str, list[Event]]) -> Iterator[Item]:
    for name, events in sorted(by_power.items()):
        if told := [e.tell() for e in events if not e.routine and e.cause and e.cause.kind == "phase"]:
            yield Item(name, " ".join(told))
