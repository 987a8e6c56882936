"""The log, and the ways to change course."""

from fastapi import APIRouter, Response

from turnwright.commands.history import lookback
from turnwright.server.pages.frame import Given, game_page
from turnwright.server.pages.timeline import timeline
from turnwright.server.seats import Reader

router = APIRouter(prefix="/games/{game}")

_EVENTS_SHOWN = 150


@router.get("/history")
def history(
    seat: Reader, turn: Given = None, power: Given = None, text: Given = None, undone: bool = False
) -> Response:
    wanted = lookback.Filter(power, turn, (), text, undone, _EVENTS_SHOWN)
    log = lookback.log(seat.store, seat.game, wanted, seat.viewer)
    cut = len(log.data["events"]) == _EVENTS_SHOWN
    stops = timeline(seat, None).stops
    return game_page(seat, "history.html", wanted=wanted, log=log.document, cut=cut, stops=stops)
