"""Order buttons and forms. Each route adds one line to an editor's text, and records nothing.

The reply has the `line`, the whole `post` with the line where it will run, and its `number` there.
"""

from pydantic import Field

from turnwright.campaign.deals.events import Reply
from turnwright.commands.actors import Actor
from turnwright.commands.editor import lines, offer_form
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import Body, GameName, Line, PowerName, source
from turnwright.server.api.routing import Routes

routes = Routes("order buttons")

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
    grants: Line = Field("", description="Places, units, peace or passage, as an order names them.")
    asks: Line = Field("", description="The same, from the partner.")


class AnswerOrder(OrdersEditor):
    deal: Line = Field(description="Its `id`, from `/deals`.")
    reply: Reply


@routes.post("/powers/{power}/lines", lines.add_order)
def write_order(actor: Actor, game: GameName, power: PowerName, body: FilledOrder) -> AnyResult:
    """Gives the `post` with a `line` added that is read as just this order, or refuses."""
    return lines.add_order(actor, game, power, body.draft(), body.usage, body.texts())


@routes.post("/powers/{power}/lines/design", lines.add_design)
def write_design(actor: Actor, game: GameName, power: PowerName, body: DesignOrder) -> AnyResult:
    """As `/lines`, for the order that adopts a design."""
    return lines.add_design(actor, game, power, body.draft(), body.name, body.design)


@routes.post("/powers/{power}/lines/offer", lines.add_offer)
def write_offer(actor: Actor, game: GameName, power: PowerName, body: OfferOrder) -> AnyResult:
    """As `/lines`, for an offer."""
    gives, gets = (
        [offer_form.Payment(each.amount, each.stock, each.when) for each in side]
        for side in (body.gives, body.gets)
    )
    offer = offer_form.Offer(
        body.partner, gives, gets, body.term, body.name, body.secret, body.clauses, body.grants, body.asks
    )
    return lines.add_offer(actor, game, power, body.draft(), offer)


@routes.post("/powers/{power}/lines/answer", lines.add_answer)
def write_answer(actor: Actor, game: GameName, power: PowerName, body: AnswerOrder) -> AnyResult:
    """As `/lines`, for what a power does about an offer or a deal."""
    return lines.add_answer(actor, game, power, body.draft(), body.deal, body.reply)


@routes.post("/rulings/lines", lines.add_ruling)
def write_ruling(actor: Actor, game: GameName, body: Filled) -> AnyResult:
    """As a power's `/lines`, for the GM's orders."""
    return lines.add_ruling(actor, game, body.checked_text(), body.usage, body.texts())
