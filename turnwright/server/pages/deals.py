"""A power's deals, with buttons that write their orders."""

from fastapi import APIRouter, Response

from turnwright.commands.play.deals import deals
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import OwnPower

router = APIRouter(prefix="/games/{game}/powers/{power}")


@router.get("/deals")
def deals_page(seat: OwnPower) -> Response:
    return game_page(seat, "diplomacy/deals.html", **deals(seat.actor, seat.game, seat.subject).data)
