"""What befalls the bot's posts to channels, and the bot itself."""

import asyncio

from tests.discord.table import until
from trials.bot.guild import Guild

_POSTS = "POST .*/channels/.*/messages"
_PAUSE_SECONDS = 20  # by which the clock moves, while posts that failed wait to be tried again


def perhaps_begin(guild: Guild) -> None:
    table, discord = guild.table, guild.table.discord
    if guild.rng.random() > 0.2:
        return
    kind = guild.rng.choice(["outages", "posts unconfirmed", "rate limits", "stalls", "restarts"])
    match kind:
        case "outages":
            discord.fail("/channels/", times=guild.rng.choice([1, 5]))
        case "posts unconfirmed":
            discord.fail(_POSTS, times=1, is_done_first=True)
        case "rate limits":
            discord.fail(_POSTS, times=2, retry_after=0.01)
        case "stalls":
            discord.fail(guild.rng.choice([_POSTS, "GET .*/channels/"]), times=1, stall=asyncio.Event())
        case "restarts":
            table.stop()
            discord.recover()
            until(lambda: not discord.gateway.connections)
            table.start()
            table.await_connection()
    guild.tally[kind] += 1
    guild.transcript.append(f"Discord has one of its {kind}")


def end(guild: Guild) -> None:
    """Discord works again, and time passes until nothing more can be posted."""
    table = guild.table
    table.discord.recover()
    table.settle()
    for _ in range(30):
        if not any(table.waiting().values()):
            return
        table.later(seconds=_PAUSE_SECONDS)
