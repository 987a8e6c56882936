"""Where a GM writes rules of their own: before a game, or during one."""

from collections.abc import Sequence
from typing import Any

import msgspec
from fastapi import APIRouter, Response

from turnwright.commands.editor.entries import as_entries
from turnwright.commands.results import as_json
from turnwright.commands.rules.rulebooks import version_of_rules
from turnwright.commands.workshop import forms, own_orders
from turnwright.commands.workshop.preview import TurnOutlook
from turnwright.common import limits
from turnwright.common.numbers import ZERO
from turnwright.common.wording import heading
from turnwright.server.context import RequestContext
from turnwright.server.pages.charts import Chart
from turnwright.server.pages.layout import game_page, rendered, site_page
from turnwright.server.pages.seats import GM, GameCreator

router = APIRouter()


@router.get("/workshop")
def workshop(context: GameCreator, rules: str) -> Response:
    return site_page(
        context, "workshop/workshop.html", seat=None, version="", **_shown(forms.forms_of(rules))
    )


@router.get("/games/{game}/workshop")
def amend(seat: GM) -> Response:
    game = seat.overview
    shown = _shown(forms.forms_in_force(game.context))
    return game_page(seat, "workshop/workshop.html", version=version_of_rules(game.context), **shown)


@router.get("/games/{game}/own-orders")
def define_orders(seat: GM) -> Response:
    view = seat.overview.context
    form = own_orders.form_of(view)
    fields = msgspec.json.encode([form.field]).decode()
    return game_page(
        seat, "workshop/own_orders.html", form=form, fields=fields, version=version_of_rules(view)
    )


def charts_of(context: RequestContext, moments: Sequence[TurnOutlook]) -> str:
    turns = [moment.turn or "the start" for moment in moments]
    charts = {
        heading(path): Chart(turns, [moment.figures.get(path, ZERO) for moment in moments])
        for path in moments[-1].figures
    }
    return rendered(context, "workshop/outlook.html", charts=charts)


def _shown(shown: forms.Forms) -> dict[str, Any]:
    data = {"system": shown.system, "fields": shown.fields, "rules": as_entries(shown.rules)}
    return {"forms": as_json(data).decode(), "guide": shown.guide, "most_bytes": limits.FILE_BYTES}
