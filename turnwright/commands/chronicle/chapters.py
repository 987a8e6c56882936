"""The chronicle: a chapter for each turn whose results are out. It is the same for everyone, the GM too."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypedDict

from turnwright.campaign.chronicle.events import StoryPublished
from turnwright.campaign.ending.display import STANDINGS_TITLES
from turnwright.campaign.reports.figures import overview
from turnwright.commands.actors import Grant
from turnwright.commands.chronicle.nations import Nation, check_has_chronicle, nations_in
from turnwright.commands.chronicle.stories import Story, public_stories
from turnwright.commands.declaring import query
from turnwright.commands.maps.reports import ReportMaps
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.commands.story.pictures import stored_picture
from turnwright.commands.story.published import lead, map_block, not_yet_told, published_for
from turnwright.commands.views.reports import turn_record
from turnwright.common.calendar import Turn
from turnwright.common.problems import require
from turnwright.common.wording import counted, listed
from turnwright.events.base import PUBLIC
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.happenings import news
from turnwright.reports.model import Block, Divider, Document, Heading, Paragraph, Section, Table
from turnwright.reports.presenter import TurnRecord
from turnwright.reports.prose import from_markdown


class Listed(TypedDict):
    turn: Turn
    headline: str  # the first heading of its update
    storytellers: list[str]


class Contents(TypedDict):
    game: str
    rules: str
    ended: str | None
    turns: list[Listed]
    nations: list[Nation]


class Chapter(TypedDict):
    game: str
    turn: Turn
    account: Document  # the update and the map, or with no update the map and the news
    stories: list[Story]
    standings: Document


class Chronicle(NamedTuple):
    """The whole chronicle, with its pictures. Each chapter is drawn only when it is reached."""

    contents: Contents
    stories: list[Story]
    flags: dict[str, bytes]  # by power
    chapters: Iterator[Chapter]


class Saved(TypedDict):
    game: str
    turns: int
    nations: int


@query(Permission.ONLOOKER)
def contents(grant: Grant, game: str) -> Result[Contents]:
    with reading(grant.store.as_published(), game) as history:
        data = _contents(grant, history)
    rows = [[each["turn"], each["headline"], listed(each["storytellers"])] for each in data["turns"]]
    table = Table(["Turn", "Update", "Stories by"], rows) if rows else Paragraph("No turn's results are out.")
    return Result(data, Document(f"The chronicle of {history.name}", [table]))


@query(Permission.ONLOOKER)
def chapter(grant: Grant, game: str, turn: str) -> Result[Chapter]:
    with reading(grant.store.as_published(), game) as history:
        check_has_chronicle(history)
        asked = history.known_turn(turn)
        require(asked != history.turn, f"the results of {asked} are not out yet")
        data = _chapter(grant, history, asked, with_pictures=False)
    stories = [Section(story["power"], [Paragraph(story["text"])]) for story in data["stories"]]
    blocks = [*data["account"].blocks, Section("Stories", stories), *data["standings"].blocks]
    return Result(data, Document(asked, blocks, f"The chronicle of {history.name}"))


@query(Permission.GM)
def save(
    grant: Grant, game: str, write: Callable[[Chronicle], None], progress: Progress = silently
) -> Result[Saved]:
    """Hand the whole chronicle to `write`, as it is at one moment."""
    with reading(grant.store.as_published(), game) as history:
        listing = _contents(grant, history)
        turns, nations = [each["turn"] for each in listing["turns"]], listing["nations"]
        flags = {each["power"]: stored_picture(history.log, each["flag"]) for each in nations if each["flag"]}
        watched = progress(turns, len(turns), "Writing the chronicle")
        chapters = (_chapter(grant, history, turn, with_pictures=True) for turn in watched)
        write(Chronicle(listing, public_stories(grant, history), flags, chapters))
    told = f"Saved {counted(len(turns), 'turn')} and {counted(len(nations), 'nation')}: only what is public."
    return Result({"game": history.name, "turns": len(turns), "nations": len(nations)}, untitled(told))


def _contents(grant: Grant, history: History) -> Contents:
    nations, view = nations_in(grant, history), history.view("")
    tellers: dict[Turn, dict[str, None]] = {}
    for story in public_stories(grant, history):
        tellers.setdefault(story["turn"], {})[story["power"]] = None
    turns = history.calendar.turns(history.started.turn, before=history.turn)
    return {
        "game": history.name,
        "rules": view.rules.title,
        "ended": view.world.ended or None,
        "turns": [
            {"turn": turn, "headline": _headline(history, turn), "storytellers": list(tellers.get(turn, ()))}
            for turn in turns
        ],
        "nations": nations,
    }


def _headline(history: History, turn: Turn) -> str:
    published = published_for(history, turn)
    blocks = from_markdown(published.update.text) if published else []
    return next((str(block.text) for block in blocks if isinstance(block, Heading)), "")


def _chapter(grant: Grant, history: History, turn: Turn, with_pictures: bool) -> Chapter:
    record = turn_record(history, turn, [PUBLIC])
    png = ReportMaps(history, record.after).pictures("").get(".png", b"") if with_pictures else b""
    standings = _standings(history, record)
    if published := published_for(history, turn):
        standings = not_yet_told(published, standings)
        account = lead(published, history, record, with_pictures, png)
        account = account[:-1] if isinstance(account[-1], Divider) else account
    else:
        account = _bare_account(history, record, png)
    return {
        "game": history.name,
        "turn": turn,
        "account": Document("", account),
        "stories": public_stories(grant, history, turn),
        "standings": Document("", standings),
    }


def _bare_account(history: History, record: TurnRecord, png: bytes) -> list[Block]:
    told = news(event for event in record.events if not isinstance(event, StoryPublished))
    the_map = map_block(history, record, png)
    the_news = Section("News", [told if told.items else Paragraph("Nothing was made public.", "quiet")])
    return [the_map, the_news] if the_map else [the_news]


def _standings(history: History, record: TurnRecord) -> list[Block]:
    """The rankings, if the game has a public score, and every power's figures, if its books are open."""
    view, bulletin = record.after, history.system.presenter.bulletin(record)
    ranked = [
        each for each in bulletin.blocks if isinstance(each, Section) and each.title in STANDINGS_TITLES
    ]
    powers = [power.published() for power in view.state.in_play()] if view.rules.books.open else []
    return [*ranked, Section("Open books", list(overview(powers, view)))]
