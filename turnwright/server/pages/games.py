"""The pages of a game that are no one power's."""

import msgspec
from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from turnwright.commands.people import applications
from turnwright.commands.rules import rulebooks
from turnwright.commands.rules.rulebooks import version_of_rules
from turnwright.common.toml_writing import as_toml
from turnwright.server.pages.editors import editor_of
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import Member, Onlooker, RulesReader
from turnwright.server.pages.tabs import game_tabs

router = APIRouter(prefix="/games/{game}")


@router.get("")
def front_door(seat: Onlooker) -> Response:
    """One address for everyone, which leads each to their first page."""
    return RedirectResponse(game_tabs(seat)[0].path, 303)


@router.get("/rules")
def rules(seat: RulesReader) -> Response:
    manual = rulebooks.rules(seat.overview.context)
    settings = {key: as_toml(value) for key, value in manual.data["settings"].items()} if seat.is_gm else {}
    version = version_of_rules(seat.overview.context)
    return game_page(seat, "workshop/rules.html", manual=manual.document, settings=settings, version=version)


@router.get("/sheet")
def sheet(seat: Member) -> Response:
    """A player writes a sheet for the GM's approval, and the GM one that joins at once."""
    game = seat.overview
    if game.power and game.context.world.roster[game.power]:
        return game_page(seat, "founding/approved.html")
    sent = applications.own(seat.actor, seat.game)
    editor = editor_of(seat, "sheet", sent.text if sent else "")
    fields = (
        msgspec.to_builtins(game.system.tools.builder(game.context)) if game.system.tools.builder else None
    )
    return game_page(seat, "founding/sheet.html", sent=sent, editor=editor, fields=fields)
