"""The clock and the channels: all of them for the GM, and a player's own."""

import os

from fastapi import APIRouter, Response

from turnwright.clock.addresses import MAIL
from turnwright.commands.clock import channels, deadlines
from turnwright.common.zones import zone_names
from turnwright.server.api.deadlines import player
from turnwright.server.pages.frame import game_page
from turnwright.server.seats import Reader

router = APIRouter(prefix="/games/{game}")


@router.get("/deadlines")
def deadlines_and_notices(seat: Reader) -> Response:
    clock = deadlines.show(seat.store, seat.game, seat.viewer)
    return game_page(
        seat,
        "deadlines.html",
        clock=clock.data,
        told=clock.document,
        channels=channels.listing(seat.store, seat.game, player(seat)).data["channels"],
        zones=zone_names(),
        has_mail=bool(os.environ.get(MAIL)),
    )
