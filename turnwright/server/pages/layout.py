"""What surrounds every page, and what every template may use."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BeforeValidator

from turnwright import __version__
from turnwright.commands.clock import channels, deadlines
from turnwright.commands.play.orders import posts_view
from turnwright.commands.results import untitled
from turnwright.common.cache import Cache
from turnwright.common.problems import Problem
from turnwright.common.urls import game_path, segment
from turnwright.reports.model import Figure
from turnwright.server.context import RequestContext
from turnwright.server.fragments import Explainer, as_html
from turnwright.server.pages.editors import orders_editor
from turnwright.server.pages.seats import GameRequest
from turnwright.server.pages.tabs import navigation
from turnwright.server.templating import environment

Given = Annotated[str | None, BeforeValidator(lambda text: text or None)]  # a form sends its empty fields too

_FRAGMENTS = Cache[str](16_000_000, len)


def _remembered(*values: object, caller: Callable[[], str]) -> str:
    """For `{% call remembered(NAME, ...) %}`, around a part that a page has hundreds of.

    The part must use nothing but these values, since whoever gives the same ones is shown the same text.
    """
    return _FRAGMENTS.get(sha256(msgspec.json.encode(values)).digest(), caller)


_templates = environment()
_templates.globals |= {
    "version": __version__,
    "game_path": game_path,
    "as_html": as_html,
    "untitled": untitled,
    "remembered": _remembered,
}
_templates.filters["segment"] = segment


def rendered(context: RequestContext | None, template: str, **values: Any) -> str:
    return _templates.get_template(template).render(context=context, **values)


def site_page(context: RequestContext, template: str, **values: Any) -> Response:
    return HTMLResponse(rendered(context, template, **values))


def game_page(seat: GameRequest, template: str, power: str | None = None, **values: Any) -> Response:
    """A page of a game, or of one power in it. Its template also gets `game`, `path`, `api` and `power`."""
    game, path = seat.overview, game_path(seat.game, power)
    return site_page(
        seat.context,
        template,
        seat=seat,
        game=game,
        power=power,
        path=path,
        api=f"/api{path}",
        game_api=f"/api{seat.path}",
        read_clock=lambda: deadlines.show(seat.actor, seat.game).data,
        read_editor=lambda power: orders_editor(seat, power),
        posts_version=lambda who: posts_view(who, game.context)["version"],
        read_stoppages=lambda: channels.stoppages(seat.actor, seat.game),
        navigation=navigation(seat, power),
        **values,
    )


def explainer(
    seat: GameRequest, power: str | None, at: str | None, opened_at: str | None = None
) -> Explainer:
    """Figures are explained as they stood `at` a point, and opening balances as at `opened_at`."""

    def address(figure: Figure) -> str | None:
        owner = figure.power or power
        if owner is None or not (seat.sees_all or owner == seat.access.power):
            return None
        point = opened_at if figure.is_opening else at
        return f"{game_path(seat.game, owner)}/explain?" + urlencode(
            {"field": figure.field, "at": point or "now"}
        )

    return address


def error_page(
    request: Request, status: int, problems: Sequence[Problem], headers: Mapping[str, str] | None
) -> Response:
    title = {401: "You need your link", 422: "That cannot be shown"}.get(status, HTTPStatus(status).phrase)
    context = getattr(request.state, "context", None)
    return HTMLResponse(rendered(context, "error.html", title=title, problems=problems), status, headers)
