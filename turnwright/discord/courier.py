"""Emptying the outbox into Discord. A notice leaves it only once all its messages have been posted."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from math import ceil

import discord

from turnwright.commands.actors import Actor
from turnwright.commands.discord import rooms
from turnwright.commands.discord.rooms import Destination
from turnwright.common.backoff import backoff
from turnwright.common.problems import Refusal, Unavailable
from turnwright.common.versions import version_of
from turnwright.discord import widgets
from turnwright.discord.arranging import Arranger
from turnwright.discord.faults import UNREACHABLE, Blocked, needing
from turnwright.discord.messages import Message, as_attachment, messages_of
from turnwright.discord.posts import messages_for
from turnwright.discord.replies import Reply
from turnwright.events.base import GM
from turnwright.scheduling import wall
from turnwright.store import Store
from turnwright.store.outbox import (
    Delivery,
    claim_delivery,
    finish_delivery,
    note_posted,
    release_bot_channels,
)

POLL_SECONDS = 1.0
SENDERS = 4
TIMEOUT = timedelta(minutes=3)  # for one notice, with the waits that rate limits ask for
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=15), timedelta(minutes=10)

logger = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store, self._owner = client, store, Actor.owner(store)
        self._woken = asyncio.Event()
        self._arranging: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)  # by room
        self._making: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)  # by guild
        self._telling = asyncio.Lock()  # so that rooms with one fault find it told
        self._planned: dict[str, object] = {}

    async def run(self) -> None:
        """Deliver until cancelled. A notice that is being sent then stays in the outbox."""
        senders = asyncio.Semaphore(SENDERS)
        with suppress(Refusal):  # the claims of an earlier bot then run out by themselves
            await asyncio.to_thread(release_bot_channels, self._store)
        async with asyncio.TaskGroup() as sending:
            while True:
                self._woken.clear()
                await senders.acquire()
                if delivery := await asyncio.to_thread(self._next):
                    sending.create_task(self._deliver(delivery)).add_done_callback(
                        lambda _: senders.release()
                    )
                    continue
                senders.release()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._woken.wait()

    def wake(self) -> None:
        self._woken.set()

    async def retry(self, guild: int) -> None:
        """Something has changed in a guild, and may have been what held posts up."""
        for game in await asyncio.to_thread(rooms.games_in, self._owner, guild):
            await asyncio.to_thread(rooms.retry, self._owner, game)
        self.wake()

    async def repair(self, game: str) -> list[str]:
        """Make or mend every room of a game, and say what is still wrong."""
        faults = []
        await asyncio.to_thread(rooms.plan, self._owner, game)
        for wanted in await asyncio.to_thread(rooms.destinations, self._owner, game):
            try:
                await self._arranged(game, wanted.room.channel, wanted, repair=True)
            except Blocked as blocked:
                faults.append(f"The bot cannot post, since {blocked.fault}. {blocked.advice}")
            except (discord.HTTPException, discord.RateLimited, *UNREACHABLE):
                faults.append(
                    "Discord did not answer. The bot keeps trying; use /gm repair later to be sure."
                )
                break
        await asyncio.to_thread(rooms.retry, self._owner, game)
        return list(dict.fromkeys(faults))

    async def tell(self, account: int, reply: Reply) -> bool:
        """Send a direct message, and say whether it was taken. Many people take none."""
        try:
            direct = await self._client.create_dm(discord.Object(account))
            for message in messages_of(reply):
                await direct.send(**widgets.contents(message))
        except (discord.HTTPException, discord.RateLimited, *UNREACHABLE):
            return False
        return True

    def _next(self) -> Delivery | None:
        try:
            stamps = rooms.stamps(self._owner)
            for game, stamp in stamps.items():
                if self._planned.get(game) != stamp:
                    self._plan(game)
            self._planned = stamps
            now = wall.now()
            return claim_delivery(self._store, now, now + 2 * TIMEOUT, 1, for_bot=True)
        except Exception as error:  # a store that is away for a while must not stop the bot
            logger.error("cannot read the outbox: %s", error, exc_info=not isinstance(error, Refusal))
            return None

    def _plan(self, game: str) -> None:
        try:
            rooms.plan(self._owner, game)
        except Unavailable:
            raise
        except Exception:  # one game's fault must not stop the others
            logger.exception("cannot plan the rooms", extra={"game": game})

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            await self._attempt(delivery)
        except Exception as error:
            logger.error("delivery failed: %s", error, exc_info=not isinstance(error, Refusal))
            with suppress(Refusal):  # the claim then runs out by itself
                await self._put_off(delivery, "the server's log says what went wrong")
        self.wake()

    async def _attempt(self, delivery: Delivery) -> None:
        wanted = await asyncio.to_thread(rooms.destination, self._owner, delivery.game, delivery.channel)
        try:
            if wanted:
                async with asyncio.timeout(TIMEOUT.total_seconds()):
                    await self._post(delivery, wanted)
        except Blocked as blocked:
            assert wanted is not None
            async with self._telling:
                if blocked.fault != delivery.fault:
                    await self._tell_gm(delivery, wanted, blocked)
                await self._put_off(delivery, blocked.fault)
            await asyncio.to_thread(self._retry_if_changed, delivery, wanted)
        except discord.RateLimited as limited:
            await self._put_off(
                delivery, "Discord asked for a wait", timedelta(seconds=ceil(limited.retry_after) + 1)
            )
        except (discord.HTTPException, *UNREACHABLE):
            await self._put_off(delivery, "Discord could not be reached")
        else:
            await asyncio.to_thread(finish_delivery, self._store, delivery, 1, wall.now())

    def _retry_if_changed(self, delivery: Delivery, tried: Destination) -> None:
        """A hand-over or a grant of trust that came during a failed attempt must not wait for the next."""
        now = rooms.destination(self._owner, delivery.game, delivery.channel)
        if now and (now.readers, now.guild) != (tried.readers, tried.guild):
            rooms.retry(self._owner, tried.game)

    async def _post(self, delivery: Delivery, wanted: Destination) -> None:
        """The messages are made first, so that the check of who can read is the last thing before they go."""
        (notice,) = delivery.notices
        messages = await asyncio.to_thread(messages_for, self._store, delivery)
        channel = await self._arranged(delivery.game, delivery.channel, wanted)
        if channel is None:
            return
        for number, message in enumerate(messages):
            # Discord drops a message whose nonce it has seen in the last few minutes.
            nonce = version_of(notice.id, number, message.text)
            if nonce in notice.posted.split():
                continue
            if not await _is_taken(channel, message, nonce):
                await self._post_as_file(delivery, wanted, channel, message, version_of(nonce))
            if message is not messages[-1]:
                await asyncio.to_thread(note_posted, self._store, notice.id, nonce)

    async def _post_as_file(
        self,
        delivery: Delivery,
        wanted: Destination,
        channel: discord.TextChannel,
        refused: Message,
        nonce: str,
    ) -> None:
        """The GM is told if anything is lost by it."""
        is_text_taken = await _is_taken(channel, as_attachment(refused), nonce)
        if refused.files or not is_text_taken:
            fault = "Discord refused a file in it" if is_text_taken else "Discord refused part of it"
            advice = "The rest is posted. /report, /map and the site have all of it."
            await self._tell_gm(delivery, wanted, Blocked(fault, advice))

    async def _arranged(
        self, game: str, channel: int, wanted: Destination, repair: bool = False
    ) -> discord.TextChannel | None:
        """The room, once it is safe to post in. It is read again, since it may have changed during a wait."""
        async with self._arranging[wanted.room.channel]:
            if (current := await asyncio.to_thread(rooms.destination, self._owner, game, channel)) is None:
                return None
            arranger = Arranger(self._client, self._owner, current, self._making[current.guild.id])
            room = await arranger.arrange(repair=repair)
        await arranger.check(room)
        return room

    async def _tell_gm(self, delivery: Delivery, wanted: Destination, blocked: Blocked) -> None:
        """When the GM's own room is at fault, each GM gets a direct message, which holds no secret."""
        logger.warning("a post was not made", extra={"game": delivery.game, "fault": blocked.fault})
        await asyncio.to_thread(rooms.tell_gm, self._owner, delivery, wanted, blocked.fault, blocked.advice)
        if wanted.room.audience != GM:
            return
        said = f"{wanted.game}: the bot did not post in the GM's channel, since {blocked.fault}."
        if not any([await self.tell(account, Reply.saying(said, blocked.advice)) for account in wanted.gms]):
            await asyncio.to_thread(rooms.call_gm, self._owner, wanted.game)

    async def _put_off(self, delivery: Delivery, fault: str, rest: timedelta | None = None) -> None:
        failures = 0 if rest else delivery.failures + 1
        rest = rest or backoff(failures, FIRST_RETRY, LONGEST_RETRY)
        await asyncio.to_thread(finish_delivery, self._store, delivery, 0, wall.now() + rest, fault, failures)


async def _is_taken(channel: discord.TextChannel, message: Message, nonce: str) -> bool:
    """Post a message. False means that Discord refuses what it holds, and would again."""
    try:
        with needing("Send Messages and Attach Files in it", "post in a channel"):
            await channel.send(nonce=nonce, suppress_embeds=True, **widgets.contents(message))
    except discord.HTTPException as error:
        if error.status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            raise
        logger.warning("a message was refused", extra={"code": error.code})
        return False
    return True
