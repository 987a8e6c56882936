"""A whole thread of orders, pasted by the GM."""

from typing import Literal

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.desk import threads
from turnwright.commands.results import AnyResult
from turnwright.common import limits
from turnwright.server.api.bodies import GameName, Line, Placed, Text, Version, source
from turnwright.server.api.replies import without_notes
from turnwright.server.api.routing import Routes

routes = Routes("threads")


class Thread(Text):
    authors: dict[Line, Line] = Field(
        default_factory=dict,
        max_length=limits.THREAD_POSTS,
        description="For an author, a power, or `-` to leave out what they wrote.",
    )
    keep: dict[Line, Literal["all", "last"]] = Field(
        default_factory=dict,
        max_length=limits.THREAD_POSTS,
        description="For a power that posted orders more than once, which posts count.",
    )
    add: bool = Field(False, description="Add to each power's earlier posts, in place of replacing them.")

    def choices(self) -> threads.Choices:
        return threads.Choices(list(self.authors.items()), list(self.keep.items()), self.add)


class PreviewedThread(Thread, Placed):
    version: Version = None


@routes.post("/thread/preview", threads.preview, present=without_notes)
def preview_thread(actor: Actor, game: GameName, body: Thread) -> AnyResult:
    """Whose orders the thread holds, and what is in doubt. Records nothing."""
    return threads.preview(actor, game, source("the thread", body.text), body.choices())


@routes.post("/thread", threads.adopt, present=without_notes)
def adopt_thread(actor: Actor, game: GameName, body: PreviewedThread) -> AnyResult:
    """Records every power's orders, or none while anything is in doubt."""
    return threads.adopt(actor, game, source("the thread", body.text), body.choices(), body.version)
