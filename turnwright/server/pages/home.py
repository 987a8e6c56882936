"""The pages that belong to no game."""

from importlib.resources import files

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from turnwright.commands.actors import Actor
from turnwright.commands.games import shelves
from turnwright.commands.people import keys
from turnwright.commands.permissions import Permission
from turnwright.commands.rules import installed
from turnwright.commands.war.examples import examples
from turnwright.common import limits
from turnwright.common.urls import game_path
from turnwright.server.context import WRITING, AnyRequest
from turnwright.server.pages.layout import site_page
from turnwright.server.pages.seats import GameCreator, SignedIn

router = APIRouter()


@router.get("/")
def home(context: AnyRequest, page: int = 1, find: str = "") -> Response:
    return site_page(
        context,
        "home/home.html",
        shelf=shelves.shelf(context.actor, page=page, find=find),
        find=find,
        may_create=Permission.GAME_CREATOR.allows(context.actor),
    )


@router.get("/k/{key}", dependencies=WRITING)
def open_link(key: str, context: AnyRequest) -> Response:
    """The key is traded for a session at once, so that it is in no later address."""
    store = context.site.store
    session = keys.sign_in(store, key)
    if session is None:
        raise HTTPException(401, "this link is mistyped, or no longer works; ask your GM for a new one")
    roles = shelves.roles(Actor.of(store, keys.holder(store, session, ["session"])))
    own = [game for game, role in roles.items() if role != "onlooker"]
    response = RedirectResponse(game_path(own[0]) if len(own) == 1 else "/", 303)
    context.set_cookie(response, session)
    return response


@router.get("/new")
def new_game(context: GameCreator) -> Response:
    return site_page(
        context,
        "home/new.html",
        rulebooks=installed.rulebooks(context.actor).data["rulebooks"],
        examples=examples(context.actor).data["examples"],
        most_bytes=limits.FILE_BYTES,
    )


@router.get("/me")
def me(context: SignedIn) -> Response:
    return site_page(context, "home/me.html")


@router.get("/static/document.css")
def document_style() -> Response:
    """Reports look on the site as they do when saved."""
    style = files("turnwright.reports.formats").joinpath("page.css").read_bytes()
    return Response(style, media_type="text/css")
