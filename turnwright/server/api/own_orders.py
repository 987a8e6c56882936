"""Orders of the GM's own, as a house rule of a published game."""

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult
from turnwright.commands.workshop import own_orders
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Version, source
from turnwright.server.api.routing import Routes

routes = Routes("a GM's own rules")


class OwnOrders(Body):
    text: str = Field(
        description="TOML, with a table such as `[orders.Spy]` for each order of the game's own."
    )


class Definition(OwnOrders, Placed):
    reason: Line
    version: Version = None


@routes.post("/own-orders/check", own_orders.check)
def check_own_orders(actor: Actor, game: GameName, body: OwnOrders) -> AnyResult:
    return own_orders.check(actor, game, source("the orders", body.text))


@routes.post("/own-orders", own_orders.define)
def define_own_orders(actor: Actor, game: GameName, body: Definition) -> AnyResult:
    """They replace all those in force. `GET /rulings` gives the `version`, as `rules_version`."""
    return own_orders.define(actor, game, source("the orders", body.text), body.reason, body.version)
