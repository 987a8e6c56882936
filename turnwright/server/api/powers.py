"""What a power's player does. The GM may do any of it for them."""

from fastapi import Response
from pydantic import Field

from turnwright.commands import designs, orders, reports, state
from turnwright.commands.answer import Answer
from turnwright.commands.history import explain
from turnwright.commands.history.trends import trends
from turnwright.commands.people import drafts
from turnwright.commands.phrasebook import phrasebook
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Placed, Text, Version, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import Neighbour, Owner
from turnwright.store import Store

router = routes("powers", "/api/games/{game}/powers/{power}")


class Trial(Text):
    add: bool = Field(False, description="Add to the power's earlier posts, in place of replacing them.")


class Orders(Trial, Placed):
    version: Version = None


class Design(Body):
    design: Line


@router.get("")
def show_power(seat: Neighbour, at: str | None = None) -> Response:
    """Another power is shown only where the game's books are open."""
    return reply(seat.visit.request, state.show(seat.store, seat.game, seat.subject, at, seat.viewer))


@router.get("/trends")
def power_trends(seat: Owner, at: str | None = None) -> Response:
    return reply(seat.visit.request, trends(seat.store, seat.game, seat.subject, at))


@router.get("/explain")
def explain_field(seat: Owner, field: str, at: str | None = None) -> Response:
    answer = explain.explain(seat.store, seat.game, seat.subject, field, at, seat.viewer)
    return reply(seat.visit.request, answer)


@router.get("/report")
def report(seat: Owner, turn: str | None = None) -> Response:
    return reply(seat.visit.request, reports.report(seat.store, seat.game, seat.subject, turn))


@router.get("/template")
def template(seat: Owner) -> Response:
    return reply(seat.visit.request, orders.template(seat.store, seat.game, seat.subject, seat.ally))


@router.get("/phrases")
def order_phrases(seat: Owner) -> Response:
    """Every kind of order, with its blanks and the names that may fill them."""
    return reply(seat.visit.request, phrasebook(seat.store, seat.game, seat.subject, seat.ally))


@router.post("/check")
def check_orders(body: Trial, seat: Owner) -> Response:
    """Records nothing."""
    post = source("the orders", body.text)
    answer = orders.check(seat.store, seat.game, seat.subject, post, body.add, seat.ally)
    return reply(seat.visit.request, answer)


@router.get("/orders")
def sent_orders(seat: Owner) -> Response:
    return reply(seat.visit.request, orders.sent(seat.store, seat.game, seat.subject, seat.ally))


@router.post("/orders")
def submit_orders(body: Orders, seat: Owner, act: Act) -> Response:
    """Sound lines stand even if others are refused."""

    def command(store: Store) -> Answer:
        post = source("the orders", body.text)
        answer = orders.submit(store, seat.game, seat.subject, post, body.add, body.version, seat.ally)
        drafts.drop_sent(store, seat.game, seat.visit.someone, answer.data["power"], body.text)
        return answer

    return act.at(seat.game, body, command)


@router.get("/menus")
def design_menus(seat: Owner) -> Response:
    """What a design may be made of."""
    return reply(seat.visit.request, designs.menus(seat.store, seat.game))


@router.post("/quote")
def quote_design(body: Design, seat: Owner) -> Response:
    """Prices a design as this power would build it today. Records nothing."""
    return reply(seat.visit.request, designs.quote(seat.store, seat.game, seat.subject, body.design))
