"""Reports on a turn, each ready to copy in every format."""

from fastapi import APIRouter, Response

from turnwright.commands import reports
from turnwright.commands.answer import Answer, power_named
from turnwright.reports.formats import FORMATS, render
from turnwright.server.pages.frame import Given, explainer, game_page
from turnwright.server.seats import GM, Onlooker, Owner, Seated

router = APIRouter(prefix="/games/{game}")

_FORMAT_NAMES = {"bbcode": "BBCode", "html": "HTML"}


@router.get("/bulletin")
def bulletin(seat: Onlooker, turn: Given = None) -> Response:
    return _report_page(seat, reports.bulletin(seat.store, seat.game, turn))


@router.get("/summary")
def summary(seat: GM, turn: Given = None) -> Response:
    return _report_page(seat, reports.summary(seat.store, seat.game, turn))


@router.get("/powers/{power}/report")
def report(seat: Owner, turn: Given = None) -> Response:
    return _report_page(seat, reports.report(seat.store, seat.game, seat.subject, turn), seat.subject)


def _report_page(seat: Seated, answer: Answer, power: str | None = None) -> Response:
    game, turn = seat.glance, answer.data["turn"]
    power = power and power_named(power, game.table)
    return game_page(
        seat,
        "report.html",
        power,
        turn=turn,
        document=answer.document,
        copies={
            _FORMAT_NAMES.get(each, each.capitalize()): render(answer.document, each) for each in FORMATS
        },
        why=explainer(seat, power, None if turn == game.place.turn else turn),
    )
