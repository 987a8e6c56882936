"""Reports on a turn, each ready to copy in every format."""

from fastapi import APIRouter, Response

from turnwright.commands.history import explain
from turnwright.commands.maps import viewing
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.commands.views import reports
from turnwright.reports.formats import FORMATS, render
from turnwright.server.pages.layout import Given, explainer, game_page
from turnwright.server.pages.seats import GameRequest, Onlooker, PowerReader, SecretsReader
from turnwright.server.pages.timeline import turns_since_joining

router = APIRouter(prefix="/games/{game}")

_FORMAT_NAMES = {"bbcode": "BBCode", "html": "HTML"}


@router.get("/bulletin")
def bulletin(seat: Onlooker, turn: Given = None) -> Response:
    return _report_page(seat, reports.bulletin(seat.actor, seat.game, turn), is_public=True)


@router.get("/summary")
def summary(seat: SecretsReader, turn: Given = None) -> Response:
    return _report_page(seat, reports.summary(seat.actor, seat.game, turn))


@router.get("/powers/{power}/report")
def report(seat: PowerReader, turn: Given = None) -> Response:
    """For a turn before the power joined, it is the first report that the power has."""
    turns = turns_since_joining(seat, power_named(seat.subject, seat.overview.context))
    if turn in seat.overview.turns_run and turn not in turns:
        turn = next(iter(turns), None)
    return _report_page(seat, reports.report(seat.actor, seat.game, seat.subject, turn), seat.subject)


def _report_page(
    seat: GameRequest, result: Result[reports.Report], power: str | None = None, is_public: bool = False
) -> Response:
    game, turn = seat.overview, result.data["turn"]
    power = power and power_named(power, game.context)
    at = "now" if turn == game.place.turn else turn
    map_query = {"at": at, "public": str(is_public).lower()}
    if power and seat.is_gm:
        map_query["power"] = power
    has_map = viewing.has_map(seat.actor, seat.game, at)
    return game_page(
        seat,
        "reports/report.html",
        power,
        turn=turn,
        document=result.document,
        copies={
            _FORMAT_NAMES.get(each, each.capitalize()): render(result.document, each, seat.context.base_url)
            for each in FORMATS
        },
        has_update="update" in result.data,  # which comes first, and has the map in it
        turns=[game.place.turn, *reversed(turns_since_joining(seat, power))],
        why=explainer(seat, power, at, power and explain.opening_point(seat.actor, seat.game, power, turn)),
        map_query=map_query if has_map else None,
        time_lapse=has_map and is_public and reports.final_turn(seat.actor, seat.game) == turn,
    )
