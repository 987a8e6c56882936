"""A whole thread of orders, pasted by the GM."""

from dataclasses import replace
from typing import Literal

from fastapi import Response
from pydantic import Field

from turnwright.commands import threads
from turnwright.commands.answer import Answer
from turnwright.common import limits
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Line, Placed, Text, Version, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM
from turnwright.store import Store

router = routes("threads")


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


@router.post("/thread/preview")
def preview_thread(body: Thread, seat: GM) -> Response:
    """Whose orders the thread holds, and what is in doubt. Records nothing."""
    answer = threads.preview(seat.store, seat.game, source("the thread", body.text), body.choices())
    return reply(seat.visit.request, replace(answer, self_explanatory=True))  # the page lists the faults


@router.post("/thread")
def adopt_thread(body: PreviewedThread, seat: GM, act: Act) -> Response:
    """Records every power's orders, or none while anything is in doubt."""

    def command(store: Store) -> Answer:
        answer = threads.adopt(
            store, seat.game, source("the thread", body.text), body.choices(), body.version
        )
        return replace(answer, self_explanatory=True)

    return act.at(seat.game, body, command)
