"""A power's deals. They are made and unmade by its orders."""

from turnwright.commands.actors import Actor
from turnwright.commands.play.deals import deals
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import GameName, PowerName
from turnwright.server.api.routing import Routes

routes = Routes("powers", "/api/games/{game}/powers/{power}")


@routes.get("/deals", deals)
def power_deals(actor: Actor, game: GameName, power: PowerName) -> AnyResult:
    """Each offer and deal, with the `orders` that answer it, and the answer that is already `ordered`."""
    return deals(actor, game, power)
