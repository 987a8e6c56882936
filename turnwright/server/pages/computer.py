"""Where a GM adds computer nations to a game, or has them try a rulebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from fastapi import APIRouter, Response

from turnwright.commands.founding.newcomers import TEMPERAMENT_CHOICES
from turnwright.commands.playtests.findings import Findings, Scores
from turnwright.commands.playtests.plans import Terms
from turnwright.commands.playtests.report import document
from turnwright.commands.rules import installed
from turnwright.common import limits
from turnwright.common.wording import heading
from turnwright.server.context import RequestContext
from turnwright.server.pages.charts import Chart
from turnwright.server.pages.layout import game_page, site_page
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


@dataclass(frozen=True)
class ScoreChart:
    """Three lines on one scale, in a box of 100 by 100."""

    scores: Sequence[Scores]

    @property
    def low(self) -> float:
        return min(0, *(each["last"] for each in self.scores))

    @property
    def high(self) -> float:
        return max(0, *(each["first"] for each in self.scores))

    def line(self, values: Sequence[float]) -> str:
        values = [*values, *values] if len(values) == 1 else values
        step, height = 100 / (len(values) - 1), (self.high - self.low) or 1
        return " ".join(f"{n * step:.2f},{100 * (self.high - v) / height:.2f}" for n, v in enumerate(values))


def charts_of(context: RequestContext, found: Findings) -> str:
    figures = [
        (heading(each["figure"]), each["verdict"], _chart(each["means"]))
        for each in sorted(found["figures"], key=lambda each: not each["verdict"])
    ]
    scores = ScoreChart(found["scores"]) if found["scores"] else None
    page = site_page(context, "computer/charts.html", report=document(found), chart=scores, figures=figures)
    return bytes(page.body).decode()


def _chart(means: Sequence[float]) -> Chart:
    turns = ["the start", *(f"turn {number}" for number in range(1, len(means)))]
    return Chart(turns, [Decimal(f"{mean:.1f}") for mean in means])
