"""The pages that belong to no game."""

from importlib.resources import files

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from turnwright.commands.people import keys, overview
from turnwright.commands.people.access import games_of, may_create
from turnwright.server.addresses import game_path
from turnwright.server.pages.frame import site_page
from turnwright.server.seats import Founder
from turnwright.server.visits import WRITING, AnyVisit, SignedIn

router = APIRouter()


@router.get("/")
def home(visit: AnyVisit) -> Response:
    games = overview.games(visit.store, visit.person).data["games"]
    return site_page(visit, "home.html", games=games, may_create=may_create(visit.store, visit.person))


@router.get("/k/{key}", dependencies=WRITING)
def open_link(key: str, visit: AnyVisit) -> Response:
    """The key is traded for a session at once, so that it is in no later address."""
    session = keys.sign_in(visit.store, key)
    if session is None:
        raise HTTPException(401, "this link is mistyped, or no longer works; ask your GM for a new one")
    seats = games_of(visit.store, keys.holder(visit.store, session, ["session"]))
    own = [each.game for each in seats if each.role != "onlooker"]
    response = RedirectResponse(game_path(own[0]) if len(own) == 1 else "/", 303)
    visit.set_cookie(response, session)
    return response


@router.get("/new")
def new_game(visit: Founder) -> Response:
    return site_page(visit, "new.html", rulebooks=overview.rulebooks())


@router.get("/me")
def me(visit: SignedIn) -> Response:
    return site_page(visit, "me.html")


@router.get("/static/document.css")
def document_style() -> Response:
    """Reports look on the site as they do when saved."""
    style = files("turnwright.reports.formats").joinpath("page.css").read_bytes()
    return Response(style, media_type="text/css")
