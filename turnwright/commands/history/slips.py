"""The text from which a correction starts, with what earlier mends have made of it."""

from typing import TypedDict

from turnwright.audit.corrections import as_named_now, sheet_of, slip_settled_by
from turnwright.campaign.chronicle.events import StoryPublished
from turnwright.campaign.settlement.events import MendSettled
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import commander_named
from turnwright.commands.results import Result, untitled
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.versions import version_of
from turnwright.events.base import kind_of
from turnwright.events.corrections import MendShown, Slip
from turnwright.game import reading
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.processors.posts import sort_post
from turnwright.reports.model import Code


class InForce(Frozen):
    slip: Slip
    text: str
    mended_in: str | None = None  # the turn in which it was last corrected
    is_known: bool = True  # a settlement of 0.1.0 did not keep its corrected text

    @property
    def version(self) -> str:
        return version_of(self.slip, self.text)

    def overruled_by(self, text: str) -> list[Problem]:
        """A warning, if this text takes the place of an earlier correction."""
        if self.mended_in is None or (self.is_known and text == self.text):
            return []
        kept = {line.strip() for line in text.splitlines()}
        lost = [line for line in map(str.strip, self.text.splitlines()) if line and line not in kept]
        what = f", and leaves out: {'; '.join(lost)}" if lost and self.is_known else ""
        return [
            Problem(f"this replaces the correction of {self.slip} that was made in {self.mended_in}{what}")
        ]


class RecordedInput(TypedDict):
    power: str
    recorded: str
    version: str
    mended_in: str | None


@query(Permission.GM)
def as_recorded(grant: Grant, game: str, power: str, turn: str | None) -> Result[RecordedInput]:
    """What `mend` would replace."""
    with reading(grant.store, game) as history:
        now = in_force(slip_named(power, turn, history), history)
    data: RecordedInput = {
        "power": now.slip.power,
        "recorded": now.text,
        "version": now.version,
        "mended_in": now.mended_in,
    }
    return Result(data, untitled(Code(now.text)))


def slip_named(power: str, turn: str | None, history: History) -> Slip:
    who = commander_named(power, history)
    slip = Slip(who.power, history.known_turn(turn) if turn else None, who.ally)
    if slip.turn == history.turn:
        raise Refusal(f"{slip.turn} has not run yet, so its orders can simply be sent again")
    if slip.turn is None and history.system.combat:
        raise Refusal(
            "a battle has no sheets: open it again from a corrected file, or adjust its units by a ruling"
        )
    return slip


def in_force(slip: Slip, history: History) -> InForce:
    """The current text of a sheet or post: its last settled correction, or else what was played."""
    now = InForce(slip, _as_played(slip, history))
    for entry in history.entries(kinds=["mend_shown", "mend_settled", "rulings_given"]):
        if (
            isinstance(event := entry.event, MendSettled)
            and as_named_now(event.slip, entry.seq, history) == slip
        ):
            now = InForce(slip, event.text, entry.turn)
        elif (
            isinstance(event, MendShown)
            and event.slip
            and as_named_now(event.slip, entry.seq, history) == slip
        ):
            now = InForce(slip, now.text, entry.turn)
        elif slip_settled_by(entry, history) == str(slip):
            now = InForce(slip, now.text, entry.turn, is_known=False)
    return now


def stories_changed(slip: Slip, text: str, history: History, is_settled: bool) -> list[Problem]:
    """A warning, if corrected orders do not have the public story that was published with the old ones."""
    if slip.turn is None or history.system.combat:
        return []
    context, name = _as_the_turn_ran(slip, history)
    if name not in context.world.roster:
        return []
    told = (entry.event for entry in history.entries(kinds=[kind_of(StoryPublished)], turn=slip.turn))
    published = "\n".join(
        each.text for each in told if isinstance(each, StoryPublished) and each.name == name
    )
    corrected = sort_post(text, context[name], context).public_story
    if corrected.split() == published.split():
        return []
    story = f"{slip.power}'s public story of {slip.turn}"
    if is_settled:
        return [Problem(f"a settlement does not change {story}")] if corrected else []
    if corrected:
        return [Problem(f"adopting this {'rewrites' if published else 'publishes'} {story}")]
    return [Problem(f"adopting this unpublishes {story}; to keep it, leave its [public story] block in")]


def _as_the_turn_ran(slip: Slip, history: History) -> tuple[AnyContext, str]:
    """The state in which a slip's turn was called, and the name that its power had then."""
    called = next(history.entries(kinds=["turn_called"], turn=slip.turn)).seq
    return history.context_to_play_on(called - 1), history.name_at(slip.power, called) or ""


def _as_played(slip: Slip, history: History) -> str:
    """The sheet or post that was played. Of several posts, it has the orders and the public stories."""
    if slip.turn is None:
        return sheet_of(slip.power, history)[1].text
    context, name = _as_the_turn_ran(slip, history)
    posts = context[name].posts_for(slip.turn) if name in context.world.roster else []
    posts = [post for post in posts if post.sender == slip.ally]
    if len(posts) == 1:
        return posts[0].text
    sorted_posts = [sort_post(post.text, context[name], context, slip.ally) for post in posts]
    stories = (post.public_story for post in sorted_posts if post.public_story)
    orders = (line.typed for post in sorted_posts for line in post.orders)
    return "\n".join([*(f"[public story]\n{story}\n[/public story]" for story in stories), *orders])
