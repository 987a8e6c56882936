"""Making a room in Discord what it should be: there, rightly named, and open to its own readers."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus
from typing import cast

import discord

from turnwright.commands.actors import Actor
from turnwright.commands.clock.channels import audience_name
from turnwright.commands.discord import rooms
from turnwright.commands.discord.rooms import Destination
from turnwright.common.wording import listed
from turnwright.discord.faults import Blocked, needing
from turnwright.discord.messages import shortened
from turnwright.discord.readers import outsiders

CATEGORY_SIZE = 50  # Discord's limit

_TOO_MANY_CHANNELS = 30013
_READS = discord.PermissionOverwrite(
    view_channel=True, read_message_history=True, send_messages=True, attach_files=True
)
_BARRED = discord.PermissionOverwrite(view_channel=False)

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]


class Arranger:
    """The work on one room. A guild's rooms share the lock `making`, or two might each make a category."""

    def __init__(
        self, client: discord.Client, owner: Actor, wanted: Destination, making: asyncio.Lock
    ) -> None:
        assert client.user is not None
        self._client, self._owner, self._wanted, self._me = client, owner, wanted, client.user.id
        self._making = making

    async def arrange(self, *, repair: bool = False) -> discord.TextChannel:
        """Only with `repair` is anything undone that was done by hand."""
        guild = await self._guild()
        if (channel := await self._found(guild, repair)) is None:
            async with self._making:
                channel = await self._made(guild)
        if self._wanted.room.label not in ("", self._wanted.label):
            await self._rename(channel)
        with needing("Manage Roles and Manage Channels", "change who can read a channel"):
            if repair and self._wanted.is_secret:
                channel = await self._closed_to_others(channel)
            await self._admit(channel)
        return channel

    async def check(self, channel: discord.TextChannel) -> None:
        """Raise `Blocked` unless the room's secrets can be posted there now."""
        if not self._wanted.is_secret:
            return
        fresh = await channel.guild.fetch_channel(channel.id)
        assert isinstance(fresh, discord.TextChannel)
        if found := await outsiders(fresh, {self._me, *self._wanted.readers}, self._wanted.guild.trusted):
            raise Blocked(
                f"{listed(found)} can read the channel",
                "The posts wait. /gm repair shuts out whoever was let in by hand. Discord lets a server's "
                "owner and administrators read every channel: to allow that, use /gm trust on each of them.",
            )

    async def _guild(self) -> discord.Guild:
        try:
            return await self._client.fetch_guild(self._wanted.guild.id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            raise Blocked("it is not on the game's server", "Open its invitation link again.") from None

    async def _found(self, guild: discord.Guild, repair: bool) -> discord.TextChannel | None:
        if self._wanted.room.discord_id is None:
            return None
        try:
            channel = await guild.fetch_channel(self._wanted.room.discord_id)
        except (discord.NotFound, discord.Forbidden) as error:
            if repair:
                return None
            fate = "has been deleted" if isinstance(error, discord.NotFound) else "is closed to the bot"
            raise Blocked(
                f"the channel for {audience_name(self._wanted.room.audience)} {fate}",
                "The posts wait. /gm repair makes a new one.",
            ) from None
        assert isinstance(channel, discord.TextChannel)
        return channel

    async def _rename(self, channel: discord.TextChannel) -> None:
        """Discord allows few renamings. One that fails holds up no post, and is tried again with the next."""
        try:
            await channel.edit(name=_slug(self._wanted.label), topic=self._topic())
        except (discord.HTTPException, discord.RateLimited):
            self._wanted = self._wanted._replace(label=self._wanted.room.label)

    async def _made(self, guild: discord.Guild) -> discord.TextChannel:
        """A channel that was made, though Discord's reply was lost, is known by its topic and used."""
        with needing("Manage Channels and Manage Roles", "make channels"):
            channels = await guild.fetch_channels()
            if not self._wanted.room.discord_id:
                for each in channels:
                    if isinstance(each, discord.TextChannel) and self._is_unused(each):
                        return each
            try:
                return await guild.create_text_channel(
                    _slug(self._wanted.label),
                    category=await self._category(guild, channels),
                    topic=self._topic(),
                    overwrites=self._overwrites(guild, self._wanted.is_secret),
                )
            except discord.HTTPException as error:
                if error.status != HTTPStatus.BAD_REQUEST:
                    raise
                if error.code == _TOO_MANY_CHANNELS:
                    advice = "The posts wait. Delete some that you do not need, and use /gm repair."
                    raise Blocked("the server has as many channels as Discord allows", advice) from None
                advice = f"The posts wait, and /gm repair tries again. Discord said: {error.text}"
                raise Blocked(
                    f"Discord refused to make the channel {_slug(self._wanted.label)}", advice
                ) from None

    async def _category(
        self, guild: discord.Guild, channels: Collection[discord.abc.GuildChannel]
    ) -> discord.CategoryChannel:
        """One of the game's that has room. It is private, so a channel that is synced with it stays so."""
        made = (
            each for each in channels if isinstance(each, discord.TextChannel) and self._is_the_games(each)
        )
        ours = {each.category_id for each in made} - {None}
        name = shortened(self._wanted.game, 90) + (f" {len(ours) + 1}" if ours else "")
        for category in channels:
            size = sum(each.category_id == category.id for each in channels)
            is_ours = category.id in ours or (category.name == name and not size)
            if isinstance(category, discord.CategoryChannel) and is_ours and size < CATEGORY_SIZE:
                return category
        return await guild.create_category(name, overwrites=self._overwrites(guild, is_secret=True))

    def _overwrites(self, guild: discord.Guild, is_secret: bool) -> Overwrites:
        own: Overwrites = {discord.Object(self._me): _READS}
        return {guild.default_role: _BARRED, **own} if is_secret else own

    async def _closed_to_others(self, channel: discord.TextChannel) -> discord.TextChannel:
        """The channel, with no way in but those of its readers and of whom the GM trusts."""
        kept = {*self._wanted.readers, *self._wanted.guild.trusted}
        wanted = {target: each for target, each in channel.overwrites.items() if target.id in kept}
        wanted |= self._overwrites(channel.guild, is_secret=True)
        if _by_id(wanted) == _by_id(channel.overwrites):
            return channel
        return await channel.edit(overwrites=wanted)

    async def _admit(self, channel: discord.TextChannel) -> None:
        """Whoever has lost their seat is shut out before anyone is let in.

        Nobody need be named in the public room, unless the server hides its channels from @everyone.
        """
        is_open = (
            not self._wanted.is_secret and channel.permissions_for(channel.guild.default_role).view_channel
        )
        readers, before = frozenset() if is_open else self._wanted.readers, self._wanted.room.admitted
        inside = {target.id for target, each in channel.overwrites.items() if each.view_channel}
        await self._record(channel, before | readers)  # first, so that a crash can forget nobody who is in
        for account in (before - readers) & inside:
            await channel.set_permissions(await self._user(account), overwrite=None)
        for account in readers - inside:
            with suppress(discord.NotFound):  # they have left the server
                await channel.set_permissions(await self._user(account), overwrite=_READS)
        await self._record(channel, readers)

    async def _user(self, account: int) -> discord.Member:
        """The library takes any user for a member here, and one who has left is no member."""
        return cast(discord.Member, await self._client.fetch_user(account))

    async def _record(self, channel: discord.TextChannel, admitted: frozenset[int]) -> None:
        room = self._wanted.room
        if (room.discord_id, room.label, room.admitted) != (channel.id, self._wanted.label, admitted):
            await asyncio.to_thread(rooms.record, self._owner, self._wanted, channel.id, admitted)

    def _is_unused(self, channel: discord.TextChannel) -> bool:
        """One with messages may hold the secrets of another store's game of the same name."""
        return channel.topic == self._topic() and not channel.last_message_id

    def _is_the_games(self, channel: discord.TextChannel) -> bool:
        """One that was made a moment ago is not yet among the neighbours, and is known by its topic."""
        return channel.id in self._wanted.neighbours or (channel.topic or "").startswith(
            f"{self._wanted.game}, for "
        )

    def _topic(self) -> str:
        room = self._wanted.room
        return f"{self._wanted.game}, for {audience_name(room.audience)}. {rooms.TOPIC_MARK} {room.channel}."


def _slug(label: str) -> str:
    return shortened(re.sub(r"\W+", "-", label.lower()).strip("-"), 100) or "channel"


def _by_id(overwrites: Overwrites) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: each for target, each in overwrites.items()}
