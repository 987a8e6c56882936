"""What happened in a turn, as the blocks that the reports of every kind of game share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Protocol, runtime_checkable

from turnwright.common.wording import listed
from turnwright.events.base import PUBLIC, Cause, Event
from turnwright.events.game import TurnClosed
from turnwright.events.orders import Flagged, OrderJudged, OrdersRead, Warned
from turnwright.reports.model import (
    Block,
    Bullets,
    Item,
    Paragraph,
    Tone,
)
from turnwright.reports.presenter import TurnRecord

_TONES: dict[str, Tone] = {"refused": "warning", "skipped": "quiet", "ignored": "quiet"}


def order_results(events: Sequence[Event]) -> Iterator[Block]:
    lines = [
        (e.cause, e)
        for e in events
        if e.cause and is_order_line(e.cause) and isinstance(e, OrderJudged | Warned)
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


@runtime_checkable
class Listable(Protocol):
    """An event that often comes in runs, which share a sentence, as in `Vale now holds Ash and Elm`."""

    def as_listed(self) -> tuple[str, str] | None:
        """The words that the run shares, and this event's entry in the list. None if it stands alone."""


def news(events: Iterable[Event]) -> Bullets:
    public = (event for event in events if event.audience == PUBLIC and not event.routine)
    items = []
    for (opening, reason), run in groupby(map(_piece_of_news, public), key=itemgetter(0, 1)):
        texts = [text for *_, text in run]
        sentences = [f"{opening} {listed(texts).removesuffix('.')}."] if opening else texts
        items += [Item(sentence, reason) for sentence in sentences]
    return Bullets(items)


def _piece_of_news(event: Event) -> tuple[str, str, str]:
    """The opening words that it shares with its like, if any; its reason; and the rest of its text."""
    opening, text = (isinstance(event, Listable) and event.as_listed()) or ("", event.tell())
    return opening, event.cause.reason if event.cause else "", text


def _result(cause: Cause, event: OrderJudged | Warned) -> Item:
    post = f"Post {cause.post}, line" if cause.post > 1 else "Line"
    place = "Standing" if cause.kind == "standing" else f"{post} {cause.line}"
    if isinstance(event, Warned):
        return Item(f"{place}: {event.message}", tone="warning")
    verdict = event.verdict
    return Item(f"{place}: {verdict.understood}", verdict.result, _TONES.get(verdict.status, "plain"))


def is_order_line(cause: Cause | None) -> bool:
    return cause is not None and cause.kind in ("order", "standing")


def dice_and_proof(record: TurnRecord) -> str:
    """A bulletin's footer: what a player needs to check the dice and the log."""
    seeds = [
        f"Seed of {event.turn}: {event.seed}" for event in record.events if isinstance(event, TurnClosed)
    ]
    return "\n".join(
        [*seeds, f"Hash of {record.after.turn}'s seed: {record.after.world.commitment}", record.proof]
    )


def flags(events: Iterable[Event]) -> Iterator[str]:
    """What the GM has to judge or act on."""
    for event in events:
        if isinstance(event, Flagged):
            yield event.message
        elif isinstance(event, Warned) and event.for_gm:
            yield f"{event.power}: {event.message}"


def refused_lines(record: TurnRecord) -> Bullets:
    judged = (event for event in record.events if isinstance(event, OrderJudged))
    refused = (event for event in judged if event.verdict.status == "refused")
    return Bullets([Item(f"{event.power}, {event.cause}", event.verdict.message) for event in refused])
