"""A power's deals, with buttons that write their orders."""

from fastapi import APIRouter, Response

from turnwright.commands.deals import deals
from turnwright.server.pages.frame import game_page
from turnwright.server.seats import Owner

router = APIRouter(prefix="/games/{game}/powers/{power}")


@router.get("/deals")
def deals_page(seat: Owner) -> Response:
    return game_page(seat, "deals.html", **deals(seat.store, seat.game, seat.subject).data)
