"""The GM's desk, and the editor of rulings."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from turnwright.campaign.control.state import has_player
from turnwright.campaign.war.state import battles_in
from turnwright.commands.chronicle.stories import stories
from turnwright.commands.desk import actions, answers, readiness, rulings
from turnwright.commands.desk.unplayed import unplayed
from turnwright.commands.editor import order_schema
from turnwright.commands.founding.sheets import try_sheet
from turnwright.commands.inputs import Source
from turnwright.commands.maps import viewing
from turnwright.commands.people import applications, drafts, seating
from turnwright.commands.people.applications import Application
from turnwright.commands.people.drafts import DraftView
from turnwright.commands.results import untitled
from turnwright.commands.story import updates
from turnwright.commands.views import reports
from turnwright.commands.war import listing
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.reports.model import Bullets, Document, Item
from turnwright.server.pages.editors import editor_of
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import GM, GameRequest
from turnwright.store.people import Person

router = APIRouter(prefix="/games/{game}")

_COPIED_AS = {"bbcode": "BBCode", "markdown": "Markdown", "text": "Text", "wiki": "Wiki", "html": "HTML"}


@router.get("/desk")
def desk(seat: GM, of: Given = None) -> Response:
    """The open turn, or else one that has run: the one asked for, or the one whose results are held back."""
    with seat.at_one_moment() as now:
        game = now.overview
        turn = names.same(of or "", game.turns_run) or names.same(game.held or "", game.turns_run)
        return _after_running(now, turn) if turn and not game.system.combat else _while_open(now)


@router.get("/inbox")
def inbox(seat: GM) -> Response:
    return RedirectResponse(f"{seat.path}/desk#judging", 303)


def _while_open(seat: GameRequest) -> Response:
    actor, game = seat.actor, seat.overview
    status, war = readiness.status(actor, seat.game).data, listing.battles(actor, seat.game).data
    has_actions = any(each["actions"] for each in status["powers"])
    return game_page(
        seat,
        "desk/open.html",
        status=status,
        awaits_map=not status["powers"] and not viewing.has_artwork(actor, seat.game),
        players=_players(seat),
        unplayed={each["power"]: each for each in unplayed(actor, seat.game).data["powers"]},
        commanders=[who.name for who in game.commanders if game.context.world.roster[who.power]],
        sheets=_sheets(seat),
        actions=actions.inbox(actor, seat.game).data["actions"] if has_actions else [],
        prepared=answers.prepared(actor, seat.game),
        war=war,
        fought_at={*battles_in(game.context).called, *(each["place"] for each in war["battles"])},
        campaign=listing.campaign_of(actor, seat.game) if game.system.combat else None,
        drafts=_drafts(seat),
    )


def _after_running(seat: GameRequest, turn: str) -> Response:
    actor = seat.actor
    return game_page(
        seat,
        "desk/told.html",
        summary=reports.summary(actor, seat.game, turn).document,
        stories=stories(actor, seat.game, turn).data["stories"],
        update=updates.draft(actor, seat.game, turn).data,
        sheets=_sheets(seat),
        actions=[each for each in actions.inbox(actor, seat.game).data["actions"] if each["paid"]],
        reported=[power.name for power in seat.overview.context.state.in_play() if has_player(power)],
        formats=_COPIED_AS,
        picture_bytes=limits.PICTURE_BYTES,
        drafts=_drafts(seat),
    )


def _players(seat: GameRequest) -> dict[str | None, list[str]]:
    names_by_power: dict[str | None, list[str]] = {}
    for each in seating.seats(seat.actor, seat.game).data["seats"]:
        names_by_power.setdefault(each["power"], []).append(each["name"])
    return names_by_power


def _sheets(seat: GameRequest) -> list[tuple[Person, Application, Document]]:
    waiting = applications.waiting(seat.actor, seat.game)
    return [(person, sent, _as_priced(seat, sent.text)) for person, sent in waiting.items()]


def _drafts(seat: GameRequest) -> dict[str, list[DraftView]]:
    """Those of `static/desk/cards.js`."""
    kept = drafts.listing(seat.actor, seat.game).data["versions"]
    return {subject: each for subject, each in kept.items() if subject.startswith("desk: ")}


@router.get("/rulings")
def rulings_page(seat: GM) -> Response:
    given = rulings.listing(seat.actor, seat.game).data
    editor = editor_of(seat, "rulings", sent=given["rulings"])
    phrases = order_schema.for_gm(seat.actor, seat.game).data["phrases"]
    return game_page(seat, "editor/rulings.html", editor=editor, phrases=phrases, version=given["version"])


def _as_priced(seat: GameRequest, sheet: str) -> Document:
    """A sheet that was sound when it was sent may not be today."""
    try:
        return try_sheet(seat.actor, seat.game, Source("the sheet", sheet)).document
    except Refusal as refusal:
        return untitled(Bullets([Item(str(problem), tone="warning") for problem in refusal.problems]))
