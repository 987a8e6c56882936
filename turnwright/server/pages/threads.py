"""The page that takes a whole thread of orders."""

from fastapi import APIRouter, Response

from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import GM

router = APIRouter(prefix="/games/{game}")


@router.get("/thread")
def thread_page(seat: GM) -> Response:
    in_play = seat.overview.context.world.roster
    powers = [who.name for who in seat.overview.commanders if in_play[who.power]]
    return game_page(seat, "thread.html", powers=powers)
