"""A power's pages: how it stands and why, its orders, and its designer."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from fastapi import APIRouter, Response
from msgspec.structs import replace

from turnwright.commands.editor import order_schema
from turnwright.commands.history import explain
from turnwright.commands.history.trends import MOST_TURNS, trends
from turnwright.commands.play import designs
from turnwright.commands.powers import power_named
from turnwright.commands.views import state
from turnwright.commands.war import listing
from turnwright.common.numbers import figure
from turnwright.common.wording import heading
from turnwright.reports.field_names import in_words
from turnwright.reports.model import Document, Facts, Figure, Section
from turnwright.server.pages.battles import field_page, map_of
from turnwright.server.pages.charts import Chart
from turnwright.server.pages.editors import blank_orders, orders_editor
from turnwright.server.pages.layout import Given, explainer, game_page
from turnwright.server.pages.seats import GameReader, GameRequest, OwnPower, PowerReader
from turnwright.server.pages.timeline import timeline, turns_since_joining

router = APIRouter(prefix="/games/{game}/powers/{power}")

_CHARTED = {"stock": "Stock", "tracks": "Tracks", "ratings": "Ratings"}  # each group, and its section's title
_STEPS_SHOWN = 12
_TURNS_SHOWN = 20  # in charts and explanations, until the reader asks for every step


@router.get("")
def nation(seat: GameReader, at: Given = None) -> Response:
    shown = state.show_power(seat.actor, seat.game, seat.subject, at)
    power = shown.data["name"]
    if seat.overview.system.combat:
        return field_page(seat, power, at)
    charts = _charts(seat, power, at, _TURNS_SHOWN) if seat.sees_all or seat.access.power == power else {}
    charts = {field: chart for field, chart in charts.items() if any(chart.values)}
    groups = {
        title: {field: chart for field, chart in charts.items() if field.startswith(f"{group}.")}
        for group, title in _CHARTED.items()
    }
    charted = [
        title for title in groups if charts and not (title == "Ratings" and shown.data.get("modifiers"))
    ]
    blocks = [
        each for each in shown.document.blocks if not (isinstance(each, Section) and each.title in charted)
    ]
    return game_page(
        seat,
        "reports/nation.html",
        power,
        title=shown.document.title,
        document=replace(shown.document, blocks=blocks),
        groups=groups,
        today=state.show_power(seat.actor, seat.game, power).data
        if at and power == seat.access.power
        else shown.data,
        battle_games=listing.battle_games(seat.actor, seat.game),
        heading=heading,
        figures=Document(
            "", [Facts([(in_words(each.field, shown.data), each) for each in _every_figure(shown.data)])]
        ),
        is_new=not turns_since_joining(seat, power),
        timeline=timeline(seat, at, power),
        why=explainer(seat, power, at),
        field=lambda name: Figure("", name),
    )


@router.get("/explain")
def why(seat: PowerReader, field: str, at: Given = None, all: bool = False) -> Response:
    last, turns = (None, None) if all else (_STEPS_SHOWN, _TURNS_SHOWN)
    result = explain.explain(seat.actor, seat.game, seat.subject, field, at, last, turns=turns)
    power, path = result.data["power"], result.data["field"]
    return game_page(
        seat,
        "history/explain.html",
        power,
        document=result.document,
        chart=_charts(seat, power, at, turns or MOST_TURNS).get(path),
        all_steps={"field": path, "at": at or "now", "all": 1} if result.advice else None,
    )


@router.get("/orders")
def order_editor(seat: OwnPower) -> Response:
    game = seat.overview
    power = power_named(seat.subject, game.context)
    template, hints = blank_orders(seat, power)
    return game_page(
        seat,
        "editor/orders.html",
        power,
        editor=orders_editor(seat, power),
        template_text=template,
        hints=hints,
        drawing=game.system.combat and map_of(seat, power),
        phrases=order_schema.for_power(seat.actor, seat.game, power).data["phrases"],
    )


@router.get("/designer")
def designer(seat: OwnPower) -> Response:
    power = power_named(seat.subject, seat.overview.context)
    return game_page(
        seat, "editor/designer.html", power, **designs.menus(seat.actor, seat.game, seat.subject).data
    )


def _charts(seat: GameRequest, power: str, at: str | None, latest: int) -> dict[str, Chart]:
    found = trends(seat.actor, seat.game, power, at, latest).data
    first = found["turns"][0]
    is_whole = first not in turns_since_joining(seat, power)[1:]
    turns = ["the start" if is_whole else f"the start of {first}", *found["turns"]]
    return {
        field: Chart(turns, [found["opening"][field], *values]) for field, values in found["series"].items()
    }


def _every_figure(view: Mapping[str, Any], under: str = "") -> Iterator[Figure]:
    for name, value in view.items():
        if isinstance(value, dict):
            yield from _every_figure(value, f"{under}{name}.")
        elif isinstance(value, int | Decimal) and not isinstance(value, bool) and under + name != "event":
            yield Figure(figure(value), under + name)
