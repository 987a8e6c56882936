"""What a power's player does. The GM may do any of it for them."""

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.editor import order_schema
from turnwright.commands.history import explain
from turnwright.commands.history.trends import trends
from turnwright.commands.play import designs, orders
from turnwright.commands.results import AnyResult
from turnwright.commands.views import reports, state
from turnwright.server.api.bodies import Body, GameName, Line, Placed, PowerName, Text, Version, source
from turnwright.server.api.replies import WithMap
from turnwright.server.api.routing import Routes

routes = Routes("powers", "/api/games/{game}/powers/{power}")


class Trial(Text):
    add: bool = Field(False, description="Add to the power's earlier posts, in place of replacing them.")


class Orders(Trial, Placed):
    version: Version = None


class Design(Body):
    design: Line


@routes.get("", state.show_power)
def show_power(actor: Actor, game: GameName, power: PowerName, at: str | None = None) -> AnyResult:
    """Another power is shown only where the game's books are open."""
    return state.show_power(actor, game, power, at)


@routes.get("/trends", trends)
def power_trends(actor: Actor, game: GameName, power: PowerName, at: str | None = None) -> AnyResult:
    return trends(actor, game, power, at)


@routes.get("/explain", explain.explain)
def explain_field(
    actor: Actor, game: GameName, power: PowerName, field: str, at: str | None = None
) -> AnyResult:
    return explain.explain(actor, game, power, field, at)


@routes.get("/report", reports.report)
def report(
    actor: Actor, game: GameName, power: PowerName, with_map: WithMap, turn: str | None = None
) -> AnyResult:
    return reports.report(actor, game, power, turn, with_map=with_map)


@routes.get("/template", orders.template)
def template(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    return orders.template(actor, game, power)


@routes.get("/phrases", order_schema.for_power)
def order_phrases(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    """Every kind of order, with its blanks and the names that may fill them."""
    return order_schema.for_power(actor, game, power)


@routes.post("/check", orders.check)
def check_orders(actor: Actor, game: GameName, power: PowerName, body: Trial) -> AnyResult:
    """Records nothing."""
    return orders.check(actor, game, power, source("the orders", body.text), body.add)


@routes.get("/orders", orders.sent)
def sent_orders(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    return orders.sent(actor, game, power)


@routes.post("/orders", orders.submit)
def submit_orders(actor: Actor, game: GameName, power: PowerName, body: Orders) -> AnyResult:
    """Sound lines stand even if others are refused."""
    return orders.submit(actor, game, power, source("the orders", body.text), body.add, body.version)


@routes.get("/menus", designs.menus)
def design_menus(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    """What a design may be made of."""
    return designs.menus(actor, game, power)


@routes.post("/quote", designs.quote)
def quote_design(actor: Actor, game: GameName, power: PowerName, body: Design) -> AnyResult:
    """Prices a design as this power would build it today. Records nothing."""
    return designs.quote(actor, game, power, body.design)
