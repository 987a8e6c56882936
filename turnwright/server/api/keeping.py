"""Importing a game, archiving one and deleting one."""

from io import BytesIO

from pydantic import Base64Bytes, Field

from turnwright.audit.exports import LONGEST_LINE
from turnwright.commands.actors import Actor
from turnwright.commands.games import archive
from turnwright.commands.history import export_import
from turnwright.commands.permissions import Permission
from turnwright.commands.results import AnyResult
from turnwright.common import limits
from turnwright.common.text import utf8_lines
from turnwright.server.api.bodies import Body, GameName, Line
from turnwright.server.api.routing import Routes
from turnwright.server.api.uploads import upload_route
from turnwright.server.context import HEAVY_WORK

routes, uploads = Routes("games"), Routes("games", "/api")
uploads.router.route_class = upload_route(Permission.GAME_CREATOR)


class Export(Body):
    file: Base64Bytes = Field(max_length=limits.MAP_REQUEST_BYTES, description="A GM's export, in Base64.")
    name: Line | None = Field(None, description="Otherwise the name that it was exported under.")
    keep_dice: bool = Field(False, description="For a move: the game has not been played since the export.")


class Archiving(Body):
    archived: bool = Field(description="False brings the game back.")


class Deletion(Body):
    confirm: Line = Field(description="The game's name, once more.")


@uploads.post("/imports", export_import.import_game, HEAVY_WORK)
def import_game(actor: Actor, body: Export) -> AnyResult:
    """The new game has no players, and no GM but you."""
    lines = utf8_lines(BytesIO(body.file), LONGEST_LINE)
    return export_import.import_game(actor, lines, "the export", body.name, keep_dice=body.keep_dice)


@routes.put("/archived", archive.archive)
def archive_game(actor: Actor, game: GameName, body: Archiving) -> AnyResult:
    """An archived game can be read but not played, and has no deadlines or notices."""
    return archive.archive(actor, game) if body.archived else archive.bring_back(actor, game)


@routes.post("/deletion", archive.delete, HEAVY_WORK)
def delete_game(actor: Actor, game: GameName, body: Deletion) -> AnyResult:
    """Removes an archived game for good, with its battles, seats, drafts and channels."""
    return archive.delete(actor, game, body.confirm)
