"""The store's one Discord bot: its token, which is never shown again, and the link that invites it."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from typing import Literal, TypedDict
from urllib.parse import urlencode

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Forbidden, Permission
from turnwright.commands.results import Result, untitled
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.reports.model import Code
from turnwright.scheduling import wall
from turnwright.store import discord_bot

# What the bot asks for, each with its bit. It can give a player only those that it has itself.
PERMISSIONS = {
    "View Channels": 1 << 10,
    "Send Messages": 1 << 11,
    "Attach Files": 1 << 15,
    "Read Message History": 1 << 16,
    "Manage Channels": 1 << 4,
    "Manage Roles": 1 << 28,  # which Discord requires for changing who can read a channel
}

_TOKEN = regex(r"([\w-]{16,40})\.[\w-]{4,20}\.[\w-]{20,120}", re.ASCII)

BotState = Literal["none", "stopped", "connecting", "connected", "refused"]


class BotView(TypedDict):
    state: BotState
    status: str
    invitation: str | None


@query(Permission.GAME_CREATOR)
def show(grant: Grant) -> Result[BotView]:
    bot = discord_bot.stored_bot(grant.store)
    if bot is None:
        status = "There is no Discord bot yet: the host has to give its token."
        return Result({"state": "none", "status": status, "invitation": None}, untitled(status))
    state, status = _state(bot)
    link = _invitation(bot.application)
    return Result(
        {"state": state, "status": status, "invitation": link},
        untitled(status, "This link invites it to a Discord server:", Code(link)),
    )


@command(Permission.GAME_CREATOR, repeatable=True)
def set_token(grant: Grant, token: str) -> Result[BotView]:
    """The token is not tried now: a running server connects with it within seconds."""
    _check_is_host(grant)
    token = token.strip().removeprefix("Bot ")
    discord_bot.keep(grant.store, token, _bot_id(token))
    return show.using(grant)


@command(Permission.GAME_CREATOR, repeatable=True)
def remove_token(grant: Grant) -> Result[BotView]:
    """Games stay tied to their channels, and their posts wait for a new token."""
    _check_is_host(grant)
    discord_bot.forget(grant.store)
    return show.using(grant)


def _check_is_host(grant: Grant) -> None:
    if not (grant.is_owner or grant.someone.is_host):
        raise Forbidden("one bot serves every game here, so only the host can change it")


def _bot_id(token: str) -> str:
    """A token begins with its bot's id, which is its application's too unless that is very old."""
    if found := _TOKEN.fullmatch(token):
        with suppress(ValueError):
            return str(int(urlsafe_b64decode(found[1] + "==")))
    raise Refusal(
        "that is no bot token: in Discord's developer portal, open Bot, press Reset Token and copy it"
    )


def _invitation(application: str) -> str:
    asked = {"scope": "bot applications.commands", "permissions": sum(PERMISSIONS.values())}
    return f"https://discord.com/oauth2/authorize?{urlencode({'client_id': application, **asked})}"


def _state(bot: discord_bot.StoredBot) -> tuple[BotState, str]:
    if bot.refused:
        return (
            "refused",
            "Discord refused the bot's token. Reset it in the developer portal, and give the new one.",
        )
    if not bot.is_held(wall.now()):
        return "stopped", "The bot has its token, and runs while `turnwright serve` does."
    if bot.fault:
        return "connecting", f"The bot is trying to connect: {bot.fault}."
    if bot.name is None:
        return "connecting", "The bot is connecting."
    return "connected", f"The bot is connected, as {bot.name}."
