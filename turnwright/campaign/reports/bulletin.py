"""The public bulletin."""

from collections.abc import Iterable, Iterator, Sequence

from turnwright.campaign.display import AnyDisplay, Position
from turnwright.campaign.reports.figures import overview
from turnwright.reports.happenings import dice_and_proof, news
from turnwright.reports.model import (
    Block,
    Document,
    Facts,
    Paragraph,
    Section,
)
from turnwright.reports.presenter import TurnRecord


def bulletin(record: TurnRecord, displays: Sequence[AnyDisplay]) -> Document:
    view = record.after
    told = news(record.events)
    in_play = ", ".join(power.name for power in view.state.in_play())
    blocks: list[Block] = [
        Section("News", [told if told.items else Paragraph("Nothing was made public.", "quiet")]),
        Section("News since", [news(record.since)]),
        Section("Powers", [Paragraph(in_play)]),
        *(block for display in displays for block in _world_sections(display, record)),
        Section("Open books", list(_open_books(record, displays))),
        Section("House rules", [Facts(list(view.world.house_rules.items()))]),
    ]
    return Document(
        f"Bulletin: {record.turn}",
        blocks,
        f"{record.game}, a game of {view.rules.title}",
        dice_and_proof(record),
    )


def _world_sections(display: AnyDisplay, record: TurnRecord) -> Iterable[Block]:
    if display.bulletin_sections:
        return display.bulletin_sections(record.before, record.after)
    return display.world_sections(record.after)


def _open_books(record: TurnRecord, displays: Sequence[AnyDisplay]) -> Iterator[Block]:
    view = record.after
    if view.rules.books.open:
        powers = [power.published() for power in view.state.in_play()]
        yield from overview(powers, view)
        held = [each for each in displays if Position.HOLDINGS <= each.position <= Position.REFERENCE]
        for power in powers:
            yield Section(power.name, [block for each in held for block in each.power_sections(power, view)])
