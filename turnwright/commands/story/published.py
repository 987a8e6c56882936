"""The updates that a game's log holds, and how one leads its turn's bulletin."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from turnwright.campaign.ending.display import STANDINGS_TITLES
from turnwright.campaign.map.display import CHANGED_HANDS
from turnwright.commands.maps.reports import has_map
from turnwright.commands.story.pictures import SCHEME, picture_block
from turnwright.common.calendar import Turn
from turnwright.common.urls import game_path, segment
from turnwright.events.story import UpdatePublished
from turnwright.game import Game
from turnwright.history import History
from turnwright.reports.formats import render
from turnwright.reports.model import Block, Divider, Document, Paragraph, Picture, Section
from turnwright.reports.presenter import TurnRecord
from turnwright.reports.prose import from_markdown, pictures_named

THE_MAP = f"{SCHEME}map"  # the address of the turn's map, as everyone may know it
COPIED_TO_DRAFT = (CHANGED_HANDS, *STANDINGS_TITLES)  # the titles of sections of the bulletin


class Published(NamedTuple):
    update: UpdatePublished
    is_outdated: bool = False  # its turn has since been undone, or run again


def published_for(history: History, turn: Turn) -> Published | None:
    for seq, update in _latest_first(history):
        if update.turn == turn:
            closed = next(history.entries(kinds=["turn_closed"], turn=turn), None)
            return Published(update, is_outdated=closed is None or closed.seq > seq)
    return None


def lead(
    published: Published, history: History, record: TurnRecord, embed: bool, map_png: bytes = b""
) -> list[Block]:
    """What a bulletin begins with: the update, and then the map if the update does not show it.

    With `embed`, the blocks hold the uploaded pictures themselves.
    """
    update = published.update
    the_map = map_block(history, record, map_png)

    def find(address: str) -> Picture | None:
        if digest := update.pictures.get(address):
            return picture_block(history, digest, embed=embed)
        return the_map if address == THE_MAP else None

    blocks = from_markdown(update.text, find)
    if published.is_outdated:
        blocks.append(Paragraph("This was written before the turn was corrected or run again.", "quiet"))
    if the_map and all(each.address != THE_MAP for each in pictures_named(update.text)):
        blocks.append(replace(the_map, name=""))
    return [*blocks, Divider()]


def not_yet_told(published: Published, bulletin: Iterable[Block]) -> list[Block]:
    """A bulletin's blocks, less each section that the update has kept from its draft, line for line."""
    written = set(published.update.text.splitlines())

    def is_told(block: Block) -> bool:
        if not isinstance(block, Section) or block.title not in ("News", *COPIED_TO_DRAFT):
            return False
        lines = set(render(Document("", block.blocks), "markdown").splitlines()) - {""}
        return bool(lines) and lines <= written

    return [block for block in bulletin if not is_told(block)]


def map_block(history: History, record: TurnRecord, png: bytes = b"") -> Picture | None:
    if not has_map(history, record.after):
        return None
    query = urlencode({"at": record.turn if record.has_run else "now", "public": "true"})
    address = f"/api{game_path(history.name)}/map/picture?{query}"
    return Picture("The map", png, address, f"map-{segment(record.turn.replace(' ', '-'))}.png")


def carry_updates(copy: Game, parent: History) -> None:
    """Give a new copy of a game the updates of its past turns, which may have been written after it ends."""
    history = History(copy.log)
    theirs: dict[Turn, UpdatePublished] = {}
    for _, update in _latest_first(parent):
        theirs.setdefault(update.turn, update)
    own = {update.turn: update for _, update in reversed(list(_latest_first(history)))}
    for turn, update in reversed(theirs.items()):
        if (
            history.calendar.ordinal(turn) < history.calendar.ordinal(history.turn)
            and own.get(turn) != update
        ):
            copy.play(update)


def _latest_first(history: History) -> Iterator[tuple[int, UpdatePublished]]:
    for record in history.log.records(upto=history.head.seq, kinds=["update_published"], backwards=True):
        update = history.system.codec.event(record.body)
        assert isinstance(update, UpdatePublished)
        yield record.seq, update
