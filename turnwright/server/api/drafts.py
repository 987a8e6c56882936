"""What a person has typed and not yet sent."""

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.people import drafts
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import GameName, Line, Text
from turnwright.server.api.routing import Routes

routes = Routes("people", "/api")


class Draft(Text):
    subject: Line
    add: bool = Field(False, description="These orders are meant to be added to those that were sent.")
    version: Line | None = Field(
        None,
        description='Of the draft that this replaces, or "" for none. Left out, it replaces the first.',
    )


@routes.get("/games/{game}/drafts", drafts.listing)
def list_drafts(actor: Actor, game: GameName) -> AnyResult:
    """Your own, by subject: in `drafts` the text of the first, and in `versions` all of them.

    Nobody else can read them, not even the GM.
    """
    return drafts.listing(actor, game)


@routes.put("/games/{game}/drafts", drafts.keep)
def keep_draft(actor: Actor, game: GameName, body: Draft) -> AnyResult:
    """A draft that you have not seen is never replaced: yours is kept beside it, and it is in `others`.

    An empty text discards the draft with that `version`.
    """
    return drafts.keep(actor, game, body.subject, drafts.Draft(body.text, body.add), body.version)
