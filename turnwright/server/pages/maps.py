"""The World page, which is the map if there is one, and the GM's pages for making the map."""

from fastapi import APIRouter, Response

from turnwright.commands.editor import order_schema
from turnwright.commands.history.explain_place import explain_place
from turnwright.commands.maps import viewing
from turnwright.commands.views import state
from turnwright.common import limits
from turnwright.maps.colours import PALETTE
from turnwright.server.pages.layout import Given, explainer, game_page
from turnwright.server.pages.seats import GM, GameReader, GameRequest
from turnwright.server.pages.timeline import timeline

router = APIRouter(prefix="/games/{game}")

_TAPPED_ORDERS = {"move": ["force", "place"], "claim": ["place"], "colour": ["colour"]}  # with their blanks
_MOST_FILE_BYTES = limits.MAP_REQUEST_BYTES * 3 // 4  # Base64 takes four bytes for three


@router.get("/world")
def world(seat: GameReader, at: Given = None) -> Response:
    has_map = viewing.has_map(seat.actor, seat.game)
    return game_page(
        seat,
        "reports/world.html",
        shown=state.show_game(seat.actor, seat.game, at),
        timeline=timeline(seat, at),
        why=explainer(seat, None, at),
        at=at or "now",
        has_map=has_map,
        usages=_usages(seat) if has_map else {},
        palette=PALETTE,
    )


@router.get("/world/places")
def places(seat: GameReader, at: Given = None) -> Response:
    document = viewing.show(seat.actor, seat.game, at).document
    return game_page(seat, "maps/places.html", document=document, at=at or "now")


@router.get("/world/why")
def why_held(seat: GameReader, place: str, at: Given = None) -> Response:
    document = explain_place(seat.actor, seat.game, place, at).document
    return game_page(seat, "history/explain.html", document=document, chart=None, all_steps=None)


@router.get("/map")
def map_editor(seat: GM) -> Response:
    return game_page(seat, "maps/edit.html") if viewing.has_map(seat.actor, seat.game) else new_map(seat)


@router.get("/map/new")
def new_map(seat: GM) -> Response:
    has_map = viewing.has_map(seat.actor, seat.game)
    return game_page(seat, "maps/bring.html", has_map=has_map, most_bytes=_MOST_FILE_BYTES)


def _usages(seat: GameRequest) -> dict[str, str]:
    """By verb, the orders that the reader can write by tapping the map."""
    power, world = seat.overview.power, seat.overview.context.world
    if power is None or world.ended or not world.roster[power]:
        return {}
    return {
        phrase["verb"]: phrase["usage"]
        for phrase in order_schema.for_power(seat.actor, seat.game, power).data["phrases"]
        if [blank["name"] for blank in phrase["blanks"]] == _TAPPED_ORDERS.get(phrase["verb"])
    }
