"""The GM's care of the game's channels."""

import discord

from turnwright.commands.discord import guilds
from turnwright.commands.discord.accounts import Account
from turnwright.commands.permissions import Permission
from turnwright.discord.callers import Caller
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import Answer, Reply
from turnwright.reports.model import Block, Bullets, Item


@HANDLERS.slash("gm setup")
def set_up(caller: Caller, code: str) -> Answer:
    """Put a game on this server, and make its channels.

    Args:
        code: From the game's Discord page, or from `turnwright discord code`
    """
    connected = guilds.connect(caller.owner, code, caller.guild, caller.account)
    done = "Its channels are ready. Next, seat each player with /gm seat."
    return Reply.saying(*connected.document.blocks, _arranged(caller, connected.data["game"], done))


@HANDLERS.slash("gm repair")
def repair(caller: Caller) -> Answer:
    """Make any channel that is missing, and shut outsiders out of the private ones."""
    game = caller.whereabouts.game
    Permission.GM.check(caller.actor, game)
    return Reply.saying(
        _arranged(caller, game, "The channels are in order. Any posts that waited will follow.")
    )


@HANDLERS.slash("gm trust")
def trust(caller: Caller, who: discord.Member | discord.Role, undo: bool = False) -> Answer:
    """Let secrets be posted where this member or role can read them.

    Args:
        who: Such as the server's owner, or its moderators
        undo: Trust them no longer
    """
    return Reply.of(guilds.trust(caller.actor, caller.whereabouts.game, Account(who.id, who.name), not undo))


def _arranged(caller: Caller, game: str, done: str) -> str | Block:
    faults = caller.connection.arrange(game)
    return Bullets([Item(fault, tone="warning") for fault in faults]) if faults else done
