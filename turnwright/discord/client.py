"""One session with Discord. The library keeps the gateway connected, and waits out rate limits."""

import asyncio
import logging

import discord
from discord import app_commands

from turnwright.discord.answering import Answerer
from turnwright.discord.courier import Courier
from turnwright.discord.faults import UNREACHABLE
from turnwright.discord.handlers import HANDLERS
from turnwright.store import Store, discord_bot

_AUTHENTICATION_FAILED = 4004
_LONGEST_RATE_LIMIT_SECONDS = 30  # the least that the library allows; a post waits longer in the outbox

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
logger = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, store: Store, base_url: str, token: str) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS,
        )
        self._store, self._token = store, token
        self._noting = asyncio.Lock()
        self.courier = Courier(self, store)
        self.answerer = Answerer(store, base_url, self.courier)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in HANDLERS.commands(self.answerer):
            self.tree.add_command(command)

    async def serve(self) -> None:
        """Run until cancelled, or until a fault that the library does not recover from."""
        try:
            async with self:
                await self.login(self._token)
                await self.tree.sync()
                await self._stay_connected()
        except Exception as error:
            is_closed_out = (
                isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
            )
            is_refused = is_closed_out or isinstance(error, discord.LoginFailure)
            is_known = is_refused or isinstance(error, (*UNREACHABLE, discord.DiscordException))
            logger.error("the bot has stopped: %s", type(error).__name__, exc_info=not is_known)
            await self._note_fault("Discord cannot be reached", refused=is_refused)

    async def on_connect(self) -> None:
        assert self.user is not None
        async with self._noting:
            await asyncio.to_thread(
                discord_bot.note_connected, self._store, self._token, str(self.application_id), self.user.name
            )

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        if not self.is_closed():
            await self._note_fault("the connection to Discord was lost")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms. Commands go through the tree."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await HANDLERS.dispatch(self.answerer, interaction)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.courier.retry(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.courier.retry(guild.id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self.courier.retry(channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self.courier.retry(role.guild.id)

    async def _stay_connected(self) -> None:
        delivering = asyncio.create_task(self.courier.run())
        try:
            await self.connect()
        finally:
            delivering.cancel()
            await asyncio.wait([delivering])
            await self.answerer.finish()

    async def _note_fault(self, fault: str, refused: bool = False) -> None:
        async with self._noting:
            await asyncio.to_thread(discord_bot.note_fault, self._store, self._token, fault, refused=refused)
