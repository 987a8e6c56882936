"""A campaign's battles, and a battle's field round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from fastapi import APIRouter, Response
from markupsafe import Markup

from turnwright.battles.reports import FIELD
from turnwright.campaign.war import accounts as telling
from turnwright.commands.results import AnyResult
from turnwright.commands.views import reports, state
from turnwright.commands.war import accounts, battles, listing
from turnwright.common import names
from turnwright.reports.model import Block, Code, Document, Map, Section
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import GameReader, GameRequest, SecretsReader
from turnwright.server.pages.timeline import timeline

router = APIRouter(prefix="/games/{game}")


@router.get("/battles")
def battle_list(seat: GameReader, turn: Given = None) -> Response:
    war = listing.battles_with_papers(seat.actor, seat.game)
    fought = accounts.accounts(seat.actor, seat.game, turn).data
    return game_page(
        seat,
        "battles/battles.html",
        None,
        without_advice=_without_advice,
        fought=fought,
        told=[(each.place, telling.outline(each), telling.rounds(each)) for each in fought["accounts"]],
        decided_by=seat.overview.context.rules.battles_decided_by,
        **war,
    )


@router.get("/field")
def field(seat: SecretsReader, at: Given = None) -> Response:
    return field_page(seat, None, at)


def field_page(seat: GameRequest, side: str | None, at: str | None) -> Response:
    """The map at a point, beside the account of the round that led to it."""
    actor, viewer, rounds = (
        replace(seat.actor, acting_as=side, sees_held=True),
        side if seat.sees_all else seat.access.power,
        seat.overview.turns_run,
    )
    fought = names.same(at, rounds) if at and at != "now" else next(reversed(rounds), None)
    told: AnyResult
    if fought is None:
        told = state.show_game(actor, seat.game, at)
    elif viewer is None:
        told = reports.summary(actor, seat.game, fought)
    else:
        told = reports.report(actor, seat.game, viewer, fought)
    blocks = list(_in_words(told.document.blocks))
    units = next((each for each in blocks if isinstance(each, Section) and each.title == FIELD), None)
    return game_page(
        seat,
        "battles/field.html",
        side,
        drawing=map_of(seat, side, at),
        document=Document(told.document.title, [each for each in blocks if each is not units]),
        units=Document("", units.blocks if units else []),
        timeline=timeline(seat, at),
        campaign=listing.campaign_of(actor, seat.game),
    )


def map_of(seat: GameRequest, side: str | None, at: str | None = None) -> Markup:
    return Markup(
        battles.draw(replace(seat.actor, acting_as=side, sees_held=True), seat.game, at, svg=True).data["map"]
    )


def _without_advice(orders: str) -> str:
    """A battle's result without its opening comments, which explain the command line."""
    return "\n".join(dropwhile(lambda line: line.startswith("#"), orders.splitlines()))


def _in_words(blocks: Sequence[Block]) -> Iterator[Block]:
    """A report without its maps and its orders, since the page has a map and an editor of its own."""
    for block in blocks:
        if isinstance(block, Section):
            yield Section(block.title, list(_in_words(block.blocks)))
        elif not isinstance(block, Map | Code):
            yield block
