"""A campaign's battles, and a battle's field round by round."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import Any

from fastapi import APIRouter, Response
from markupsafe import Markup

from turnwright.battles.reports import FIELD
from turnwright.commands import reports, state
from turnwright.commands.people import overview
from turnwright.commands.war import aftermath, battles, engage
from turnwright.common import names
from turnwright.reports.model import Block, Code, Document, Map, Section
from turnwright.server.pages.frame import Given, game_page
from turnwright.server.pages.timeline import timeline
from turnwright.server.seats import GM, Reader, Seated
from turnwright.store import Store

router = APIRouter(prefix="/games/{game}")


@router.get("/battles")
def battle_list(seat: Reader) -> Response:
    def at_one_moment(store: Store) -> dict[str, Any]:
        war = overview.battles(store, seat.access).data
        unsettled = (each["game"] for each in war["battles"] if each.get("settled") is False)
        return war | {
            "files": {place: engage.battle_file(store, seat.game, place).data for place in war["meetings"]},
            "results": {name: aftermath.result(store, seat.game, name).data for name in unsettled},
        }

    return game_page(
        seat, "battles.html", without_advice=_without_advice, **seat.store.transact(at_one_moment)
    )


@router.get("/field")
def field(seat: GM, at: Given = None) -> Response:
    return field_page(seat, None, at)


def field_page(seat: Seated, side: str | None, at: str | None) -> Response:
    """The map at a point, beside the account of the round that led to it."""
    store, viewer, rounds = seat.store, seat.viewer or side, seat.glance.turns_run
    fought = names.same(at, rounds) if at and at != "now" else next(reversed(rounds), None)
    if fought is None:
        told = state.show(store, seat.game, None, at, viewer)
    elif viewer is None:
        told = reports.summary(store, seat.game, fought)
    else:
        told = reports.report(store, seat.game, viewer, fought)
    blocks = list(_in_words(told.document.blocks))
    units = next((each for each in blocks if isinstance(each, Section) and each.title == FIELD), None)
    return game_page(
        seat,
        "field.html",
        side,
        drawing=map_of(seat, side, at),
        document=Document(told.document.title, [each for each in blocks if each is not units]),
        units=Document("", units.blocks if units else []),
        timeline=timeline(seat, at),
        campaign=overview.campaign_of(store, seat.visit.person, seat.game),
    )


def map_of(seat: Seated, side: str | None, at: str | None = None) -> Markup:
    return Markup(battles.draw(seat.store, seat.game, at, seat.viewer or side, svg=True).data["map"])


def _without_advice(orders: str) -> str:
    """The comments at the head of a result are about the command line."""
    return "\n".join(dropwhile(lambda line: line.startswith("#"), orders.splitlines()))


def _in_words(blocks: Sequence[Block]) -> Iterator[Block]:
    """The page has its own map, and its own editor."""
    for block in blocks:
        if isinstance(block, Section):
            yield Section(block.title, list(_in_words(block.blocks)))
        elif not isinstance(block, Map | Code):
            yield block
