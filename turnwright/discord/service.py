"""Running the bot beside a server. Of the servers on one store, the one that holds the lease runs it."""

import asyncio
import logging
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Self
from uuid import uuid4

from turnwright.common.problems import Refusal
from turnwright.scheduling import wall
from turnwright.store import Store, discord_bot
from turnwright.store.alarms import seconds
from turnwright.store.discord_bot import StoredBot

if TYPE_CHECKING:
    from turnwright.discord.client import Bot

POLL_SECONDS = 1.0
LEASE = timedelta(seconds=30)  # after which another server takes over from one that has died
RENEWAL = timedelta(seconds=10)
# Discord resets the token of a bot that signs in 1,000 times in a day.
FIRST_RESTART, LONGEST_RESTART = timedelta(seconds=5), timedelta(minutes=5)

logger = logging.getLogger(__name__)


class BotService:
    """A thread that runs the bot, whenever the store has a token, until the block ends."""

    def __init__(self, store: Store, base_url: str) -> None:
        self._store, self._base_url, self._server = store, base_url, uuid4().hex
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="discord")
        self._bot: Bot | None = None
        self._running: asyncio.Task[None] | None = None
        self._token: str | None = None
        self._held_until = self._restart_at = wall.now()
        self._rest = FIRST_RESTART

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def caught_up_to(self) -> datetime:
        """Every interaction that arrived before this has been dealt with."""
        bot = self._bot
        return bot.answerer.caught_up_to() if bot else wall.now()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._keep_running())

    async def _keep_running(self) -> None:
        while not self._stopping.is_set():
            try:
                await self._step()
            except Exception as error:  # a store that is away for a while must not end the thread
                logger.error("cannot tend the bot: %s", error, exc_info=not isinstance(error, Refusal))
                if wall.now() >= self._held_until:
                    await self._stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), POLL_SECONDS)
        await self._stop()
        if self._token is not None:
            with suppress(Refusal):  # the lease then runs out by itself
                await asyncio.to_thread(discord_bot.give_up_lease, self._store, self._server)

    async def _step(self) -> None:
        stored = await asyncio.to_thread(discord_bot.stored_bot, self._store)
        if stored is None or stored.refused or not await asyncio.to_thread(self._holds_lease, stored):
            await self._stop()
            return
        if stored.token != self._token:
            await self._stop()
            self._token, self._restart_at, self._rest = stored.token, wall.now(), FIRST_RESTART
        if self._running and self._running.done():
            await self._stop()
            has_lasted = wall.now() - self._restart_at > LONGEST_RESTART
            rest = FIRST_RESTART if has_lasted else self._rest
            self._restart_at, self._rest = wall.now() + rest, min(2 * rest, LONGEST_RESTART)
        if self._running is None and wall.now() >= self._restart_at:
            from turnwright.discord.client import Bot  # slow to import

            self._bot = Bot(self._store, self._base_url, stored.token)
            self._running = asyncio.create_task(self._bot.serve())

    def _holds_lease(self, stored: StoredBot) -> bool:
        now = wall.now()
        if stored.holder != self._server:
            if stored.is_held(now):
                return False
        elif stored.held_until > seconds(now + LEASE - RENEWAL):
            return True
        if is_taken := discord_bot.take_lease(self._store, self._server, now, now + LEASE):
            self._held_until = now + LEASE
        return is_taken

    async def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
        self._bot = None
