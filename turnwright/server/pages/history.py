"""The log, and the ways to change course."""

from fastapi import APIRouter, Response

from turnwright.commands.history import queries, rewinds
from turnwright.commands.history.export_import import LEFT_OUT
from turnwright.commands.views.overview import Overview
from turnwright.common.wording import counted
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import GameReader
from turnwright.server.pages.timeline import timeline

router = APIRouter(prefix="/games/{game}")

_EVENTS_SHOWN = 150


@router.get("/history")
def history(
    seat: GameReader, turn: Given = None, power: Given = None, text: Given = None, undone: bool = False
) -> Response:
    wanted = queries.Filter(power, turn, (), text, undone, _EVENTS_SHOWN)
    log = queries.log(seat.actor, seat.game, wanted)
    cut = len(log.data["events"]) == _EVENTS_SHOWN
    stops = timeline(seat, None).stops
    return game_page(
        seat,
        "history/history.html",
        wanted=wanted,
        log=log.document,
        cut=cut,
        stops=stops,
        questions=_rewind_questions(seat.overview),
        rewinds=rewinds.listing(seat.actor, seat.game).data["rewinds"] if seat.is_gm else [],
        left_out=LEFT_OUT,
    )


def _rewind_questions(game: Overview) -> dict[str, str]:
    """For each point, what the GM is asked before going back to it."""
    run, noun = game.turns_run, game.context.calendar.noun
    questions = {}
    for kept, point in enumerate(["start", *run]):
        where = f"just after {point}" if kept else "the start"
        if (undone := len(run) - kept) == 0:
            what = f"No {noun} is undone, only what you have done in {game.place.turn}."
        else:
            span = run[kept] if undone == 1 else f"{run[kept]} to {run[-1]}"
            what = f"This undoes {counted(undone, noun)}, {span}, and opens {run[kept]} again."
        questions[point] = f"Go back to {where}? {what} Every player will see that you did."
    return questions
