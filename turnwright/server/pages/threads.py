"""The page that takes a whole thread of orders."""

from fastapi import APIRouter, Response

from turnwright.server.pages.frame import game_page
from turnwright.server.seats import GM

router = APIRouter(prefix="/games/{game}")


@router.get("/thread")
def thread_page(seat: GM) -> Response:
    in_play = seat.glance.table.world.roster
    powers = [who.name for who in seat.glance.commanders if in_play[who.power]]
    return game_page(seat, "thread.html", powers=powers)
