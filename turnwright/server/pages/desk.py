"""The GM's pages."""

from fastapi import APIRouter, Response

from turnwright.commands import gm, order_schema, rulings
from turnwright.commands.people import applications, overview, seating
from turnwright.commands.results import Source, untitled
from turnwright.commands.sheets import try_sheet
from turnwright.commands.unplayed import unplayed
from turnwright.common.problems import Refusal
from turnwright.reports.model import Bullets, Document, Item
from turnwright.server.pages.editors import editor_of
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import GM, GameRequest

router = APIRouter(prefix="/games/{game}")


@router.get("/desk")
def desk(seat: GM) -> Response:
    actor, is_battle = seat.actor, seat.overview.system.combat is not None
    return game_page(
        seat,
        "desk.html",
        status=gm.status(actor, seat.game).data,
        seats=seating.seats(actor, seat.game).data["seats"],
        sheets=len(applications.waiting(actor, seat.game)),
        war=overview.battles(actor, seat.game).data,
        campaign=overview.campaign_of(actor, seat.game) if is_battle else None,
    )


@router.get("/inbox")
def inbox(seat: GM) -> Response:
    sheets = [
        (person, sent, _as_priced(seat, sent.text))
        for person, sent in applications.waiting(seat.actor, seat.game).items()
    ]
    return game_page(
        seat, "inbox.html", actions=gm.inbox(seat.actor, seat.game).data["actions"], sheets=sheets
    )


@router.get("/unplayed")
def unplayed_page(seat: GM) -> Response:
    return game_page(seat, "unplayed.html", powers=unplayed(seat.actor, seat.game).data["powers"])


@router.get("/rulings")
def rulings_page(seat: GM) -> Response:
    given = rulings.listing(seat.actor, seat.game).data
    editor = editor_of(seat, "rulings", sent=given["rulings"])
    phrases = order_schema.for_gm(seat.actor, seat.game).data["phrases"]
    return game_page(seat, "rulings.html", editor=editor, phrases=phrases, version=given["version"])


@router.get("/people")
def people(seat: GM) -> Response:
    seated = seating.seats(seat.actor, seat.game).data
    here = {each["person"] for each in seated["seats"]}
    known = seating.acquaintances(seat.actor)
    elsewhere = {person: games for person, games in known.items() if person.id not in here}
    return game_page(
        seat,
        "people.html",
        seats=seated["seats"],
        public=seated["public"],
        version=seated["version"],
        elsewhere=elsewhere,
    )


def _as_priced(seat: GameRequest, sheet: str) -> Document:
    """A sheet that was sound when it was sent may not be today."""
    try:
        return try_sheet(seat.actor, seat.game, Source("the sheet", sheet)).document
    except Refusal as refusal:
        return untitled(Bullets([Item(str(problem), tone="warning") for problem in refusal.problems]))
