"""The Markdown that a GM starts an update from. It says nothing that the bulletin does not."""

from turnwright.campaign.war.accounts import BattleFought
from turnwright.commands.story.published import COPIED_TO_DRAFT, THE_MAP, map_block
from turnwright.history import History
from turnwright.reports.formats import render
from turnwright.reports.happenings import news
from turnwright.reports.model import Block, Document, Paragraph, Picture, Section
from turnwright.reports.presenter import TurnRecord


def draft_of(history: History, record: TurnRecord) -> str:
    events = [*record.events, *record.since]
    told = news(event for event in events if not isinstance(event, BattleFought))
    battles = news(event for event in events if isinstance(event, BattleFought))
    is_quiet = not (told.items or battles.items)
    bulletin = history.system.presenter.bulletin(record)
    blocks: list[Block] = [
        Section(f"The news of {record.turn}", [Paragraph("Nothing was made public.") if is_quiet else told]),
        Section("Battles", [battles]),
        Section("The map", [Picture("The map", name=THE_MAP)] if map_block(history, record) else []),
        *(each for each in bulletin.blocks if isinstance(each, Section) and each.title in COPIED_TO_DRAFT),
    ]
    return render(Document("", blocks), "markdown")
