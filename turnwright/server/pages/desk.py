"""The GM's pages."""

from fastapi import APIRouter, Response

from turnwright.commands import gm, seen
from turnwright.commands.answer import Source, said
from turnwright.commands.people import applications, overview, seating
from turnwright.commands.phrasebook import phrasebook
from turnwright.commands.sheets import try_sheet
from turnwright.common.problems import Refusal
from turnwright.reports.model import Bullets, Document, Item
from turnwright.server.pages.editors import editor_of
from turnwright.server.pages.frame import game_page
from turnwright.server.seats import GM, Seated

router = APIRouter(prefix="/games/{game}")


@router.get("/desk")
def desk(seat: GM) -> Response:
    store, is_battle = seat.store, seat.glance.system.combat is not None
    return game_page(
        seat,
        "desk.html",
        status=gm.status(store, seat.game).data,
        seats=seating.seats(store, seat.game).data["seats"],
        sheets=sum(not sent.note for sent in applications.applications(store, seat.game).values()),
        war=overview.battles(store, seat.access).data,
        campaign=overview.campaign_of(store, seat.visit.person, seat.game) if is_battle else None,
    )


@router.get("/inbox")
def inbox(seat: GM) -> Response:
    sheets = [
        (person, sent, _as_priced(seat, sent.text))
        for person, sent in applications.applications(seat.store, seat.game).items()
        if not sent.note
    ]
    return game_page(
        seat, "inbox.html", actions=gm.inbox(seat.store, seat.game).data["actions"], sheets=sheets
    )


@router.get("/rulings")
def rulings(seat: GM) -> Response:
    given = seen.rulings(seat.store, seat.game).data
    editor = editor_of(seat, "rulings", sent=given["rulings"])
    phrases = phrasebook(seat.store, seat.game, None).data["phrases"]
    return game_page(seat, "rulings.html", editor=editor, phrases=phrases, version=given["version"])


@router.get("/people")
def people(seat: GM) -> Response:
    seated = seating.seats(seat.store, seat.game).data
    here = {each["person"] for each in seated["seats"]}
    known = seating.acquaintances(seat.store, seat.visit.someone)
    elsewhere = {person: games for person, games in known.items() if person.id not in here}
    return game_page(
        seat,
        "people.html",
        seats=seated["seats"],
        public=seated["public"],
        version=seated["version"],
        elsewhere=elsewhere,
    )


def _as_priced(seat: Seated, sheet: str) -> Document:
    """A sheet that was sound when it was sent may not be today."""
    try:
        return try_sheet(seat.store, seat.game, Source("the sheet", sheet)).document
    except Refusal as refusal:
        return said(Bullets([Item(str(problem), tone="warning") for problem in refusal.problems]))
