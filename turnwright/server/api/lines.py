"""Order buttons and forms. Each route adds one line to an editor's text, and records nothing.

The answer has the `line`, the whole `post` with the line where it will run, and its `number` there.
"""

from fastapi import Response
from pydantic import Field

from turnwright.commands import lines, offer_form
from turnwright.events.deals import Reply
from turnwright.server.api.bodies import Body, Line, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM, Owner

router = routes("order buttons")

_MOST_ITEMS = 50


class Editor(Body):
    text: str = Field("", description="What the editor holds.")

    def checked_text(self) -> str:
        return source("the editor", self.text).text


class OrdersEditor(Editor):
    add: bool = Field(False, description="The text will be added to the power's earlier posts.")

    def draft(self) -> lines.Draft:
        return lines.Draft(self.checked_text(), self.add)


class Filled(Editor):
    usage: Line = Field(description="That of one of the `phrases`.")
    fields: dict[Line, Line | bool] = Field(
        {}, max_length=_MOST_ITEMS, description="By the name of each blank."
    )

    def texts(self) -> dict[str, str]:
        ticks: dict[object, str] = {True: "yes", False: "no"}
        return {name: ticks.get(value, str(value)) for name, value in self.fields.items()}


class FilledOrder(Filled, OrdersEditor):
    pass


class DesignOrder(OrdersEditor):
    name: Line
    design: Line


class Payment(Body):
    amount: Line
    stock: Line
    when: offer_form.When = Field("now", description="`last` is at the end of the term.")


class OfferOrder(OrdersEditor):
    partner: Line
    gives: list[Payment] = Field([], max_length=_MOST_ITEMS)
    gets: list[Payment] = Field([], max_length=_MOST_ITEMS)
    term: Line = Field("", description="A number of turns.")
    name: Line = ""
    secret: bool = False
    clauses: Line = ""


class AnswerOrder(OrdersEditor):
    deal: Line = Field(description="Its `id`, from `/deals`.")
    reply: Reply


@router.post("/powers/{power}/lines")
def write_order(body: FilledOrder, seat: Owner) -> Response:
    """Gives the `post` with a `line` added that is read as just this order, or refuses."""
    answer = lines.add_order(seat.store, seat.game, seat.subject, body.draft(), body.usage, body.texts())
    return reply(seat.visit.request, answer)


@router.post("/powers/{power}/lines/design")
def write_design(body: DesignOrder, seat: Owner) -> Response:
    """As `/lines`, for the order that adopts a design."""
    answer = lines.add_design(seat.store, seat.game, seat.subject, body.draft(), body.name, body.design)
    return reply(seat.visit.request, answer)


@router.post("/powers/{power}/lines/offer")
def write_offer(body: OfferOrder, seat: Owner) -> Response:
    """As `/lines`, for an offer."""
    gives, gets = (
        [offer_form.Payment(each.amount, each.stock, each.when) for each in side]
        for side in (body.gives, body.gets)
    )
    offer = offer_form.Offer(body.partner, gives, gets, body.term, body.name, body.secret, body.clauses)
    return reply(
        seat.visit.request, lines.add_offer(seat.store, seat.game, seat.subject, body.draft(), offer)
    )


@router.post("/powers/{power}/lines/answer")
def write_answer(body: AnswerOrder, seat: Owner) -> Response:
    """As `/lines`, for what a power does about an offer or a deal."""
    answer = lines.add_answer(seat.store, seat.game, seat.subject, body.draft(), body.deal, body.reply)
    return reply(seat.visit.request, answer)


@router.post("/rulings/lines")
def write_ruling(body: Filled, seat: GM) -> Response:
    """As a power's `/lines`, for the GM's orders."""
    answer = lines.add_ruling(seat.store, seat.game, body.checked_text(), body.usage, body.texts())
    return reply(seat.visit.request, answer)
