"""What a person has typed and not yet sent."""

from fastapi import Response
from pydantic import Field

from turnwright.commands.answer import Answer, said
from turnwright.commands.people import drafts
from turnwright.server.api.bodies import Line, Text
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import Member
from turnwright.server.visits import WRITING

router = routes("people", "/api")


class Draft(Text):
    subject: Line
    add: bool = Field(False, description="These orders are meant to be added to those that were sent.")
    version: Line | None = Field(
        None,
        description='Of the draft that this replaces, or "" for none. Left out, it replaces the first.',
    )


@router.get("/games/{game}/drafts")
def list_drafts(seat: Member) -> Response:
    """Your own, by subject: in `drafts` the text of the first, and in `versions` all of them.

    Nobody else can read them, not even the GM.
    """
    kept = drafts.drafts_of(seat.store, seat.game, seat.visit.someone)
    data = {
        "drafts": {subject: first.text for subject, (first, *_) in kept.items()},
        "versions": {subject: [draft.view() for draft in each] for subject, each in kept.items()},
    }
    return reply(seat.visit.request, Answer(data, said()))


@router.put("/games/{game}/drafts", dependencies=WRITING)
def keep_draft(body: Draft, seat: Member) -> Response:
    """A draft that you have not seen is never replaced: yours is kept beside it, and it is in `others`.

    An empty text discards the draft with that `version`.
    """
    draft = drafts.Draft(body.text, body.add)
    kept = drafts.keep(seat.store, seat.game, seat.visit.someone, body.subject, draft, body.version)
    data = {
        "version": draft.version if draft.text else "",
        "others": [each.view() for each in kept if each != draft],
    }
    return reply(seat.visit.request, Answer(data, said()))
