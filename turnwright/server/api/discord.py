"""The Discord bot, and each game's place on Discord."""

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.discord import bot, guilds
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import Body, GameName, Line
from turnwright.server.api.routing import Routes

routes = Routes("Discord", prefix="/api")


class BotToken(Body):
    token: Line = Field(
        description="From the Bot page of Discord's developer portal. It is never given back."
    )


@routes.get("/discord", bot.show)
def show_bot(actor: Actor) -> AnyResult:
    return bot.show(actor)


@routes.put("/discord", bot.set_token)
def set_bot_token(actor: Actor, body: BotToken) -> AnyResult:
    """One bot serves every game, so only the host may."""
    return bot.set_token(actor, body.token)


@routes.delete("/discord", bot.remove_token)
def remove_bot_token(actor: Actor) -> AnyResult:
    return bot.remove_token(actor)


@routes.get("/games/{game}/discord", guilds.show)
def show_on_discord(actor: Actor, game: GameName) -> AnyResult:
    return guilds.show(actor, game)


@routes.post("/games/{game}/discord/code", guilds.new_code)
def make_discord_code(actor: Actor, game: GameName) -> AnyResult:
    """`link` is the command to type in Discord. Whoever types it becomes a GM of the game."""
    return guilds.new_code(actor, game)


@routes.delete("/games/{game}/discord", guilds.leave)
def leave_discord(actor: Actor, game: GameName) -> AnyResult:
    return guilds.leave(actor, game)
