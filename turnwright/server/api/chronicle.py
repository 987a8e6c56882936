"""The chronicle, players' stories, and each nation's public page."""

from fastapi import Response
from pydantic import Base64Bytes, Field

from turnwright.commands.actors import Actor
from turnwright.commands.chronicle import chapters, nations, stories
from turnwright.commands.results import AnyResult
from turnwright.common.media_types import PICTURE_SUFFIXES
from turnwright.server.api.bodies import Body, GameName, PowerName, Version
from turnwright.server.api.replies import download
from turnwright.server.api.routing import Routes
from turnwright.server.chronicle import zipped
from turnwright.server.context import HEAVY_WORK

routes = Routes("the chronicle")

_ZIP = "application/zip"


class Moderation(Body):
    taken_down: bool


class PageChanges(Body):
    description: str | None = Field(None, description="Left out, it stays as it is.")
    flag: Base64Bytes | None = Field(None, description="PNG, JPEG, GIF or WebP, in Base64.")
    remove_flag: bool = False
    version: Version = None


@routes.get("/chronicle", chapters.contents)
def chronicle_contents(actor: Actor, game: GameName) -> AnyResult:
    """The turns whose results are out, and the nations."""
    return chapters.contents(actor, game)


@routes.get("/chronicle/chapter", chapters.chapter)
def chronicle_chapter(actor: Actor, game: GameName, turn: str) -> AnyResult:
    return chapters.chapter(actor, game, turn)


@routes.get("/chronicle/site", chapters.save, HEAVY_WORK, download=_ZIP)
def chronicle_site(actor: Actor, game: GameName) -> Response:
    """The whole chronicle as a static site, which holds only what is public."""
    return download(
        _ZIP, " chronicle.zip", lambda sink: chapters.save(actor, game, lambda whole: sink(zipped(whole)))
    )


@routes.get("/stories", stories.stories)
def list_stories(actor: Actor, game: GameName, turn: str | None = None) -> AnyResult:
    """The public ones, and the private ones that you may read."""
    return stories.stories(actor, game, turn)


@routes.put("/stories/{story}", stories.moderate)
def moderate_story(actor: Actor, game: GameName, story: str, body: Moderation) -> AnyResult:
    return stories.moderate(actor, game, story, body.taken_down)


@routes.get("/powers/{power}/page", nations.nation)
def show_nation_page(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    return nations.nation(actor, game, power)


@routes.post("/powers/{power}/page", nations.describe, HEAVY_WORK)
def change_nation_page(actor: Actor, game: GameName, power: PowerName, body: PageChanges) -> AnyResult:
    flag = body.flag or (b"" if body.remove_flag else None)
    return nations.describe(actor, game, power, body.description, flag, body.version)


@routes.get("/powers/{power}/flag", nations.flag, download=" ".join(PICTURE_SUFFIXES))
def show_flag(actor: Actor, game: GameName, power: PowerName) -> Response:
    media_type, data = nations.flag(actor, game, power)
    return Response(data, media_type=media_type)
