"""Putting a game on a Discord server, and taking it off.

A GM gets a code from Turnwright and types it in Discord. That proves to the bot which account is the GM's.
"""

import secrets
from datetime import timedelta
from hashlib import sha256
from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.clock.channels import audience_name
from turnwright.commands.declaring import command, query
from turnwright.commands.discord import bot, rooms
from turnwright.commands.discord.accounts import Account, seat_as_gm
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.game import reading
from turnwright.reports.model import Bullets, Code, Item
from turnwright.scheduling import wall
from turnwright.store.alarms import seconds
from turnwright.store.discord_games import DiscordGame, Guild, code_with
from turnwright.store.outbox import BOT

CODE_LIFETIME = timedelta(hours=1)

_NO_SUCH_CODE = (
    "that code is wrong, used or more than an hour old: get a new one from the game's Discord page"
)


class RoomView(TypedDict):
    hears_as: str
    waiting: int
    fault: str | None


class GameOnDiscord(TypedDict):
    game: str
    bot: bot.BotView
    server: str | None  # its id in Discord
    channels: list[RoomView]


class SetupCode(TypedDict):
    game: str
    link: str | None  # the command to type. Like a person's link it lets someone in, so no receipt keeps it.


class Connected(TypedDict):
    game: str


@query(Permission.GM)
def show(grant: Grant, game: str) -> Result[GameOnDiscord]:
    with reading(grant.store, game) as history, grant.store.connected(write=False) as connection:
        guild = DiscordGame(connection, game).guild()
        own = [channel for channel in history.log.outbox.channels() if channel.service == BOT]
    views: list[RoomView] = [
        {"hears_as": audience_name(each.audience), "waiting": each.waiting, "fault": each.fault}
        for each in own
    ]
    held = [
        Item(f"{counted(view['waiting'], 'post')} for {view['hears_as']}", view["fault"], "warning")
        for view in views
        if view["fault"]
    ]
    running = bot.show.using(grant).data
    where = f"is on Discord, with {counted(len(own), 'channel')}" if guild else "is not on Discord"
    lines = [running["status"], f"{history.name} {where}.{' These posts are waiting:' if held else ''}"]
    return Result(
        {"game": history.name, "bot": running, "server": str(guild.id) if guild else None, "channels": views},
        untitled(*lines, Bullets(held)),
    )


@command(Permission.GM)
def new_code(grant: Grant, game: str) -> Result[SetupCode]:
    """It works once, and ends any earlier code of the game."""
    if origin := grant.store.battles.origin_of(game):
        raise Refusal(f"{game} is a battle of {origin.campaign}, and is played in that game's channels")
    code = secrets.token_hex(10)
    with grant.store.write(game) as log, grant.store.connected(write=True) as connection:
        log.check_not_archived()
        DiscordGame(connection, game).set_code(
            _digest(code), grant.person, seconds(wall.now() + CODE_LIFETIME)
        )
    typed = f"/gm setup code:{code}"
    advice = f"Type this in your Discord server within the hour. Whoever does becomes a GM of {log.name}."
    return Result({"game": log.name, "link": typed}, untitled(advice, Code(typed)))


@command(Permission.STORE_OWNER)
def connect(grant: Grant, code: str, guild: int, account: Account) -> Result[Connected]:
    """Use a code. A game that was on another server leaves it."""
    with grant.store.connected(write=True) as connection:
        found = code_with(connection, _digest(code.strip().removeprefix("code:")), seconds(wall.now()))
        if found is None or not (tied := DiscordGame(connection, found.game)).drop_code():
            raise Refusal(_NO_SUCH_CODE, code="forbidden")
        seat_as_gm(grant, found.game, account, found.made_by)
        before = tied.guild()
        if before is None or before.id != guild:
            leave.using(grant, found.game)
            tied.set_guild(Guild(guild, frozenset()))
    rooms.plan.using(grant, found.game)
    return Result({"game": found.game}, untitled(f"{found.game} is on this server, and you are its GM."))


@command(Permission.GM, repeatable=True)
def leave(grant: Grant, game: str) -> Result[Nothing]:
    """The channels stay in Discord as they are, and everyone keeps their seat."""
    with grant.store.write(game) as log, grant.store.connected(write=True) as connection:
        for each in (game, *grant.store.battles.games_of(game).values()):
            DiscordGame(connection, each).leave()
    return Result({}, untitled(f"{log.name} is off Discord. Its channels there are yours to keep or delete."))


@command(Permission.GM, repeatable=True)
def trust(grant: Grant, game: str, who: Account, trusted: bool = True) -> Result[Nothing]:
    """Let secrets be posted where a member or a role can read them, as a server's owner always can."""
    with grant.store.write(game), grant.store.connected(write=True) as connection:
        tied = DiscordGame(connection, game)
        guild = rooms.guild_of(tied, game)
        if who.id == guild.id:  # which is also the id of the role that everyone has
            raise Refusal("secrets are never posted where everyone can read them")
        tied.set_guild(
            guild._replace(trusted=guild.trusted | {who.id} if trusted else guild.trusted - {who.id})
        )
    rooms.retry.using(grant, game)
    outcome = "posted even" if trusted else "held"
    return Result({}, untitled(f"Secrets are now {outcome} where {who.name} can read them."))


def _digest(code: str) -> bytes:
    return sha256(code.lower().encode(errors="replace")).digest()
