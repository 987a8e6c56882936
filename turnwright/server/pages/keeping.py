"""Importing a game, archiving one and deleting one."""

from fastapi import APIRouter, Response

from turnwright.commands.games import shelves
from turnwright.commands.history.export_import import LEFT_OUT
from turnwright.commands.war import listing
from turnwright.common import limits
from turnwright.server.context import AnyRequest
from turnwright.server.pages.layout import game_page, site_page
from turnwright.server.pages.seats import GM, GameCreator

router = APIRouter()


@router.get("/import")
def import_game(context: GameCreator) -> Response:
    return site_page(context, "home/import.html", most_bytes=limits.MAP_BYTES)


@router.get("/archive")
def archived_games(context: AnyRequest, page: int = 1, find: str = "") -> Response:
    shelf = shelves.shelf(context.actor, archived=True, page=page, find=find)
    return site_page(context, "home/archive.html", shelf=shelf, find=find)


@router.get("/games/{game}/manage")
def manage(seat: GM) -> Response:
    return game_page(
        seat, "settings/manage.html", campaign=listing.campaign_of(seat.actor, seat.game), left_out=LEFT_OUT
    )
