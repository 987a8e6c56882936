"""The update, and uploaded pictures."""

from fastapi import Response
from pydantic import Base64Bytes, Field

from turnwright.commands.actors import Actor
from turnwright.commands.permissions import Permission
from turnwright.commands.results import AnyResult
from turnwright.commands.story import pictures, updates
from turnwright.common import limits
from turnwright.common.media_types import PICTURE_SUFFIXES
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Text, Version, source
from turnwright.server.api.routing import Routes
from turnwright.server.api.uploads import upload_route
from turnwright.server.context import HEAVY_WORK
from turnwright.server.guards import EMBEDDABLE

routes, uploads = Routes("the update"), Routes("the update")
uploads.router.route_class = upload_route(Permission.GM)


class Update(Text):
    of: Line | None = Field(None, description="The turn that it tells of. Otherwise the last that ran.")


class PublishedUpdate(Update, Placed):
    version: Version = None


class PictureFile(Body):
    data: Base64Bytes = Field(
        max_length=limits.MAP_REQUEST_BYTES, description="PNG, JPEG, GIF or WebP, in Base64."
    )


@routes.get("/update", updates.draft)
def draft_update(actor: Actor, game: GameName, turn: str | None = None) -> AnyResult:
    """A `draft` in Markdown from the turn's public events, and the `text` that is published, if any."""
    return updates.draft(actor, game, turn)


@routes.post("/update/preview", updates.preview)
def preview_update(actor: Actor, game: GameName, body: Update) -> AnyResult:
    """The bulletin as this update would leave it. Records nothing."""
    return updates.preview(actor, game, source("the update", body.text), body.of)


@routes.post("/update", updates.publish)
def publish_update(actor: Actor, game: GameName, body: PublishedUpdate) -> AnyResult:
    """`GET /update` gives the `version`."""
    return updates.publish(actor, game, source("the update", body.text), body.of, body.version)


@routes.post("/release", updates.release)
def release_results(actor: Actor, game: GameName, body: Placed) -> AnyResult:
    """Shows the players the results that are held back, with no update."""
    return updates.release(actor, game)


@uploads.post("/pictures", pictures.upload, HEAVY_WORK)
def upload_picture(actor: Actor, game: GameName, body: PictureFile) -> AnyResult:
    """Gives the `markdown` that puts it in an update."""
    return pictures.upload(actor, game, body.data)


@routes.get("/pictures/{digest}", pictures.picture, download=" ".join(PICTURE_SUFFIXES))
def show_picture(actor: Actor, game: GameName, digest: str) -> Response:
    media_type, data = pictures.picture(actor, game, digest)
    return Response(data, headers=EMBEDDABLE, media_type=media_type)
