"""Who has a seat at a game, and who could be given one."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Response

from turnwright.commands.people import seating
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import GM

router = APIRouter(prefix="/games/{game}")

_THIS_COMPUTER = ("127.0.0.1", "::1", "localhost")
_OTHERS_LISTED = 50  # people from other games, until the GM asks for everyone


@router.get("/people")
def people(seat: GM, everyone: bool = False) -> Response:
    seated = seating.seats(seat.actor, seat.game).data
    here = {each["person"] for each in seated["seats"]}
    most = None if everyone else len(here) + _OTHERS_LISTED
    known = seating.acquaintances(seat.actor, most)
    elsewhere = {person: games for person, games in known.items() if person.id not in here}
    return game_page(
        seat,
        "settings/people.html",
        seats=seated["seats"],
        public=seated["public"],
        version=seated["version"],
        elsewhere=elsewhere,
        may_know_more=len(known) == most,
        is_local=urlsplit(seat.context.base_url).hostname in _THIS_COMPUTER,
    )
