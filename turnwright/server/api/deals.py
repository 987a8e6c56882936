"""A power's deals. They are made and unmade by its orders."""

from fastapi import Response

from turnwright.commands.deals import deals
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import Owner

router = routes("powers", "/api/games/{game}/powers/{power}")


@router.get("/deals")
def power_deals(seat: Owner) -> Response:
    """Each offer and deal, with the `orders` that answer it, and the answer that is already `ordered`."""
    return reply(seat.visit.request, deals(seat.store, seat.game, seat.subject))
