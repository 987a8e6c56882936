"""The steps that put a game on Discord, and then how its posts fare."""

from fastapi import APIRouter, Response

from turnwright.commands.discord import bot, guilds
from turnwright.commands.war import listing
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import GM

router = APIRouter(prefix="/games/{game}")


@router.get("/discord")
def on_discord(seat: GM) -> Response:
    person = seat.context.person
    return game_page(
        seat,
        "settings/discord.html",
        tied=guilds.show(seat.actor, seat.game).data,
        is_host=person is not None and person.is_host,
        campaign=listing.campaign_of(seat.actor, seat.game),
        permissions=list(bot.PERMISSIONS),
    )
