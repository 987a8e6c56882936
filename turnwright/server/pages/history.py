"""The log, and the ways to change course."""

from fastapi import APIRouter, Response

from turnwright.commands.history import queries
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import PlayerOrGM
from turnwright.server.pages.timeline import timeline

router = APIRouter(prefix="/games/{game}")

_EVENTS_SHOWN = 150


@router.get("/history")
def history(
    seat: PlayerOrGM, turn: Given = None, power: Given = None, text: Given = None, undone: bool = False
) -> Response:
    wanted = queries.Filter(power, turn, (), text, undone, _EVENTS_SHOWN)
    log = queries.log(seat.actor, seat.game, wanted)
    cut = len(log.data["events"]) == _EVENTS_SHOWN
    stops = timeline(seat, None).stops
    return game_page(seat, "history.html", wanted=wanted, log=log.document, cut=cut, stops=stops)
