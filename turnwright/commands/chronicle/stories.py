"""Players' stories: those that are published, and those that only their author and the GM may read."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from turnwright.campaign.chronicle.events import StoryModerated, StoryPublished
from turnwright.campaign.chronicle.mechanic import publish_stories
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.history.out_of_play import all_recorded
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.commands.views.reports import turn_or_last
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.events.base import kind_of
from turnwright.events.game import TurnCalled
from turnwright.game import Game, playing, reading
from turnwright.history import History
from turnwright.orders.post import story_in
from turnwright.processors.posts import read_lines
from turnwright.reports.model import Block, Document, Paragraph, Section, as_paragraphs

Status = Literal["published", "waiting", "private", "taken down"]

_NOTES: dict[Status, str] = {
    "published": "",
    "waiting": "It will be published with the turn's results.",
    "private": "Only its author and the GM can read this.",
    "taken down": "The GM has taken this down.",
}


class Story(TypedDict):
    id: str
    turn: Turn
    power: str
    text: str
    status: Status


class Stories(TypedDict):
    game: str
    turn: Turn
    stories: list[Story]


@query(Permission.ONLOOKER, opens=True)
def stories(grant: Grant, game: str, turn: str | None = None) -> Result[Stories]:
    """Those of one turn, by default the last that ran. A private one is for its author and the GM."""
    with reading(grant.store, game) as history:
        asked = turn_or_last(history, turn)
        viewer = grant.viewer and power_named(grant.viewer, history.view(""))
        found = list(_readable(history, asked, viewer, taken_down(grant, game)))
    if grant.access.is_opened:
        found = [each for each in found if each["status"] != "taken down"]
    blocks: list[Block] = [Section(each["power"], list(_blocks(each, grant.is_gm))) for each in found]
    document = Document(f"Stories of {asked}", blocks or [Paragraph("There are none.")])
    return Result({"game": history.name, "turn": asked, "stories": found}, document)


@command(Permission.GM, repeatable=True)
def moderate(grant: Grant, game: str, story: str, take_down: bool = True) -> Result[Story]:
    """Take a story down, or put it back. One that waits for its turn to run can be taken down beforehand."""
    with reading(grant.store, game) as history:
        down = taken_down(grant, game)
        every = [*_published(history), *_waiting(history, None)]
    if (found := next((each for each in every if each["id"] == story), None)) is None:
        raise Refusal(f"there is no public story {names.quoted(story)}", code="not_found")
    if take_down != (story in down):
        with playing(grant.store, game) as played:
            played.play(StoryModerated(story, found["turn"], take_down))
    told = f"{found['power']}'s story of {found['turn']} is {'taken down' if take_down else 'put back'}."
    return Result({**found, "status": "taken down"} if take_down else found, untitled(told))


def taken_down(grant: Grant, game: str) -> set[str]:
    """The ids of those stories. The GM may have taken one down while a turn's results are held back."""
    with reading(grant.store.in_full(), game) as history:
        return {story for story, last in _moderations(history).items() if last.taken_down}


def carry_moderations(copy: Game, parent: History) -> None:
    """Keep a story down in a copy of a game, even if it was taken down after the point that was copied."""
    own = _moderations(History(copy.log))
    for story, last in _moderations(parent).items():
        if own.get(story) != last:
            copy.play(last)


def _moderations(history: History) -> dict[str, StoryModerated]:
    """The last for each story, undone or not."""
    return {each.story: each for each in all_recorded(StoryModerated, history)}


def public_stories(grant: Grant, history: History, turn: Turn | None = None) -> list[Story]:
    """Those that everyone can read, of one turn or of all."""
    down = taken_down(grant, history.name)
    return [story for story in _published(history, turn) if story["id"] not in down]


def _published(history: History, turn: Turn | None = None) -> Iterator[Story]:
    """Those that the turns have published, whether or not they have been taken down since."""
    for entry in history.entries(kinds=[kind_of(StoryPublished)], turn=turn):
        if isinstance(entry.event, StoryPublished):
            power = history.name_now(entry.event.name, entry.seq)
            yield _story(entry.turn, power, entry.event.text, "published")


def _readable(history: History, turn: Turn, viewer: str | None, down: set[str]) -> Iterator[Story]:
    """A viewer is a power, "" for the public, or None for the GM."""
    public = _waiting(history, viewer) if turn == history.turn else _published(history, turn)
    for story in public:
        if story["id"] not in down:
            yield story
        elif viewer in (None, story["power"]):
            yield {**story, "status": "taken down"}
    if viewer != "":
        yield from _private(history, turn, viewer)


def _waiting(history: History, viewer: str | None) -> Iterator[Story]:
    context = history.context() if viewer is None else history.view(viewer)
    for power in context.state.in_play():
        for event in publish_stories(power, context):
            if isinstance(event, StoryPublished):
                yield _story(history.turn, event.name, event.text, "waiting")


def _private(history: History, turn: Turn, viewer: str | None) -> Iterator[Story]:
    """Those in the posts that stood when the turn ran, or that stand now if it is open."""
    called = next(history.entries(kinds=[kind_of(TurnCalled)], turn=turn), None)
    context = history.context(called.seq - 1 if called else None)
    for power in (each for each in context.state.in_play() if viewer in (None, each.name)):
        for post in power.posts_for(turn):
            if text := story_in(read_lines(post.text, context.orders, ()).lines, "story", "private story"):
                yield _story(turn, power.name, text, "private")


def _story(turn: Turn, power: str, text: str, status: Status) -> Story:
    """Its id comes from its words, so it stays taken down if its turn is run again, unless it is changed."""
    return {"id": version_of(turn, text), "turn": turn, "power": power, "text": text, "status": status}


def _blocks(story: Story, with_id: bool) -> Iterator[Paragraph]:
    yield from as_paragraphs(story["text"])
    mark = f"Story {story['id']}." if with_id and story["status"] != "private" else ""
    if note := f"{_NOTES[story['status']]} {mark}".strip():
        yield Paragraph(note, "quiet")
