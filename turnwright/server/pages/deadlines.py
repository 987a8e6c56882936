"""The clock and the channels: all of them for the GM, and a player's own."""

import os

from fastapi import APIRouter, Response

from turnwright.commands.clock import channels, deadlines
from turnwright.common.zones import zone_names
from turnwright.notifications.addresses import MAIL
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import PlayerOrGM

router = APIRouter(prefix="/games/{game}")


@router.get("/deadlines")
def deadlines_and_notices(seat: PlayerOrGM) -> Response:
    clock = deadlines.show(seat.actor, seat.game)
    return game_page(
        seat,
        "settings/deadlines.html",
        clock=clock.data,
        told=clock.document,
        channels=channels.listing(seat.actor, seat.game).data["channels"],
        zones=zone_names(),
        has_mail=bool(os.environ.get(MAIL)),
    )
