"""What a person has typed and not yet sent."""

from fastapi import Response

from turnwright.commands.answer import Answer, said
from turnwright.commands.people import drafts
from turnwright.server.api.bodies import Line, Text
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import Member
from turnwright.server.visits import WRITING

router = routes("people", "/api")


class Draft(Text):
    subject: Line


@router.get("/games/{game}/drafts")
def list_drafts(seat: Member) -> Response:
    """Your own, by subject. Nobody else can read them, not even the GM."""
    kept = drafts.drafts_of(seat.store, seat.game, seat.visit.someone)
    return reply(seat.visit.request, Answer({"drafts": kept}, said()))


@router.put("/games/{game}/drafts", dependencies=WRITING)
def keep_draft(body: Draft, seat: Member) -> Response:
    """An empty text discards it."""
    drafts.keep(seat.store, seat.game, seat.visit.someone, body.subject, body.text)
    return reply(seat.visit.request, Answer({}, said()))
