"""Who can read a channel, by Discord's own rules, asked afresh of Discord.

With no privileged intent the bot cannot list a role's members, but it can count them. A role lets an outsider
in if it has more members than are found among those who may read.
"""

from collections.abc import Collection
from contextlib import suppress

import discord


async def outsiders(
    channel: discord.TextChannel, allowed: Collection[int], trusted: Collection[int]
) -> list[str]:
    """Those who can read a channel and should not, in words. `trusted` may hold roles too.

    The channel's guild must be freshly fetched, since it supplies the roles and the owner.
    """
    guild, everyone = channel.guild, channel.guild.default_role
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    by_default = views.get(everyone.id)
    if everyone.permissions.administrator or (
        everyone.permissions.view_channel if by_default is None else by_default
    ):
        return ["everyone"]

    def opens_it(role: discord.Role) -> bool:
        inherits = views.get(role.id) is None and by_default is None and role.permissions.view_channel
        return role.permissions.administrator or inherits or bool(views.get(role.id))

    named = {id for id, view in views.items() if view and guild.get_role(id) is None} | {guild.owner_id or 0}
    found = [await _member_in_words(guild, id) for id in sorted(named.difference(allowed, trusted))]
    roles = [role for role in guild.roles if role != everyone and role.id not in trusted and opens_it(role)]
    return found + await _with_other_members(guild, roles, {*allowed, *trusted})


async def _with_other_members(guild: discord.Guild, roles: list[discord.Role], known: set[int]) -> list[str]:
    if not roles:
        return []
    others = {role.id: count for role, count in (await guild.role_member_counts()).items()}
    for account in (id for id in known if guild.get_role(id) is None):
        with suppress(discord.NotFound):  # they have left the server
            for role in (await guild.fetch_member(account)).roles:
                others[role.id] = others.get(role.id, 0) - 1
    return [f"the role {role.name}" for role in roles if others.get(role.id, 0) > 0]


async def _member_in_words(guild: discord.Guild, account: int) -> str:
    name = "someone who has left the server"
    with suppress(discord.NotFound):
        name = (await guild.fetch_member(account)).name
    return f"{name} (the server's owner)" if account == guild.owner_id else name
