"""Where a GM adds computer nations to a game, or has them try a rulebook."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from fastapi import APIRouter, Response

from turnwright.commands.founding.newcomers import TEMPERAMENT_CHOICES
from turnwright.commands.playtests.findings import Findings
from turnwright.commands.playtests.plans import Terms
from turnwright.commands.playtests.report import document
from turnwright.commands.rules import installed
from turnwright.common import limits
from turnwright.common.wording import heading
from turnwright.server.context import RequestContext
from turnwright.server.pages.charts import Chart, ScoreChart
from turnwright.server.pages.layout import game_page, rendered, site_page
from turnwright.server.pages.seats import GM, GameCreator

router = APIRouter()

_FORM: dict[str, Any] = {"temperaments": TEMPERAMENT_CHOICES, "usual": Terms(), "limits": limits}


@router.get("/games/{game}/computer")
def computer_nations(seat: GM) -> Response:
    return game_page(seat, "computer/nations.html", **_FORM)


@router.get("/playtest")
def playtest(context: GameCreator) -> Response:
    rulebooks = installed.rulebooks(context.actor).data["rulebooks"]
    return site_page(context, "computer/playtest.html", seat=None, rulebooks=rulebooks, **_FORM)


@router.get("/games/{game}/playtest")
def playtest_of_game(seat: GM) -> Response:
    return game_page(seat, "computer/playtest.html", **_FORM)


def charts_of(context: RequestContext, found: Findings) -> str:
    figures = [
        (heading(each["figure"]), each["verdict"], _chart(each["means"]))
        for each in sorted(found["figures"], key=lambda each: not each["verdict"])
    ]
    scores = ScoreChart(found["scores"]) if found["scores"] else None
    return rendered(context, "computer/charts.html", report=document(found), chart=scores, figures=figures)


def _chart(means: Sequence[float]) -> Chart:
    turns = ["the start", *(f"turn {number}" for number in range(1, len(means)))]
    return Chart(turns, [Decimal(f"{mean:.1f}") for mean in means])
