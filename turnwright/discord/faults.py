"""Why the bot could not make a post."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

UNREACHABLE = (OSError, TimeoutError, aiohttp.ClientError, discord.DiscordServerError)


class Blocked(Exception):
    """Something that only a person can put right. `fault` completes "since ...", and `advice` says how."""

    def __init__(self, fault: str, advice: str) -> None:
        self.fault, self.advice = fault, advice


@contextmanager
def needing(permissions: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except discord.Forbidden:
        raise Blocked(
            f"it lacks the permission to {purpose}",
            f"Give the bot {permissions}, or open its invitation link again. Then use /gm repair.",
        ) from None
