"""Answering an interaction: acknowledged within Discord's 3 seconds, and finished from a thread.

Every answer is ephemeral, so that only the one who asked can see it.
"""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from turnwright.commands.idempotency import AlreadyDone
from turnwright.common.problems import Refusal
from turnwright.discord import widgets
from turnwright.discord.callers import Caller, Remembered, account_of
from turnwright.discord.courier import Courier
from turnwright.discord.faults import UNREACHABLE
from turnwright.discord.messages import Message, messages_of, shortened
from turnwright.discord.replies import Answer, Button, Form, Reply, refused
from turnwright.scheduling import wall
from turnwright.store import Store

T = TypeVar("T")
Action = Callable[[Caller], Answer]

PATIENCE_SECONDS = 1.5  # for a form or a list of names, neither of which Discord lets wait
FINISHING_SECONDS = 5  # for the answers in hand, when the bot stops
REMEMBERED = "later"  # begins the route of an action that is kept in memory

_ACKNOWLEDGING_SECONDS = 15  # with no reply by then, Discord has long given the interaction up
_MEMORY = 1_000
_MOST_CHOICES, _CHOICE_LENGTH = 25, 100  # Discord's limits
_ALREADY_ACKNOWLEDGED = 40060
_FORGOTTEN = Remembered(lambda _: Reply.saying("That button is too old, and nothing was done: begin again."))

logger = logging.getLogger(__name__)


class Answerer:
    def __init__(self, store: Store, base_url: str, courier: Courier) -> None:
        self._store, self._base_url, self._courier = store, base_url, courier
        self._loop = asyncio.get_running_loop()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._actions: OrderedDict[str, Remembered] = OrderedDict()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by account
        self._tasks: set[asyncio.Task[Any]] = set()
        self._arrivals: list[datetime] = []

    async def answer(
        self, interaction: discord.Interaction, action: Action, *, opens_form: bool = False, typed: str = ""
    ) -> None:
        """An action that `opens_form` must write nothing. What was `typed` is handed back if it fails."""
        if interaction.id in self._seen:
            return
        _keep(self._seen, interaction.id, None)
        task, caller = asyncio.current_task(), self._caller(interaction)
        assert task is not None
        self._tasks.add(task)
        try:
            await (self._open_form if opens_form else self._act)(interaction, caller, action, typed)
        except (discord.HTTPException, *UNREACHABLE) as error:
            logger.warning("an answer was not delivered: %s", type(error).__name__)
        finally:
            self._tasks.discard(task)

    async def suggest(
        self, interaction: discord.Interaction, choices: Callable[[Caller], Sequence[str]]
    ) -> list[discord.app_commands.Choice[str]]:
        try:
            found = await asyncio.wait_for(
                asyncio.to_thread(choices, self._caller(interaction)), PATIENCE_SECONDS
            )
        except (Refusal, TimeoutError):
            return []
        fitting = [each for each in found if each and each == shortened(each, _CHOICE_LENGTH)]
        return [discord.app_commands.Choice(name=each, value=each) for each in fitting[:_MOST_CHOICES]]

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=FINISHING_SECONDS)

    def caught_up_to(self) -> datetime:
        """Orders count from when they arrive, so a deadline waits for this."""
        return min([wall.now(), *self._arrivals])

    def download(self, attachment: discord.Attachment) -> bytes:
        try:
            return self._wait_for(asyncio.wait_for(attachment.read(), 60))
        except (discord.HTTPException, *UNREACHABLE):
            raise Refusal("Discord did not hand the file over; send it again", code="unavailable") from None

    def arrange(self, game: str) -> list[str]:
        return self._wait_for(self._courier.repair(game))

    def tell(self, account: int, reply: Reply) -> bool:
        return self._wait_for(self._courier.tell(account, reply))

    def remember(self, kept: Remembered) -> str:
        route = f"{REMEMBERED}:{secrets.token_hex(16)}"
        self._loop.call_soon_threadsafe(_keep, self._actions, route, kept)
        return route

    def recall(self, route: str) -> Remembered:
        return self._actions.get(route, _FORGOTTEN)

    async def _act(
        self, interaction: discord.Interaction, caller: Caller, action: Action, typed: str
    ) -> None:
        """One account's actions run in the order of their arrival. None runs unless it can be answered."""
        with self._in_hand(caller.arrived):
            acknowledged = asyncio.create_task(_acknowledge(interaction))
            async with self._turns.setdefault(caller.account.id, asyncio.Lock()):
                await acknowledged
                outcome = await asyncio.to_thread(_outcome, action, caller, typed)
        self._courier.wake()
        await _finish(interaction, caller, outcome)

    async def _open_form(
        self, interaction: discord.Interaction, caller: Caller, action: Action, typed: str
    ) -> None:
        working = asyncio.create_task(asyncio.to_thread(_outcome, action, caller, typed))
        await asyncio.wait([working], timeout=PATIENCE_SECONDS)
        if working.done() and isinstance(form := working.result(), Form):
            await interaction.response.send_modal(widgets.modal(form))
        else:
            await _acknowledge(interaction)
            await _finish(interaction, caller, await working)

    def _caller(self, interaction: discord.Interaction) -> Caller:
        """What is done in a thread counts as done in its channel."""
        account, guild, place = account_of(interaction.user), interaction.guild_id or 0, interaction.channel
        channel = interaction.channel_id or 0
        if isinstance(place, discord.Thread):
            channel, place = place.parent_id, place.parent
        topic = place.topic or "" if isinstance(place, discord.TextChannel) else ""
        return Caller(
            self._store, self._base_url, self, interaction.id, account, guild, channel, topic, wall.now()
        )

    @contextmanager
    def _in_hand(self, arrived: datetime) -> Iterator[None]:
        self._arrivals.append(arrived)
        try:
            yield
        finally:
            self._arrivals.remove(arrived)

    def _wait_for(self, work: Coroutine[object, object, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


def _outcome(action: Action, caller: Caller, typed: str) -> list[Message] | Form:
    try:
        return _laid_out(action(caller))
    except AlreadyDone:
        return messages_of(Reply.saying("That has been done."))
    except Refusal as refusal:
        return messages_of(refused(refusal, typed))
    except Exception:
        logger.exception("an interaction failed")
        fault = Refusal("something went wrong, which the server's log has", code="internal")
        return messages_of(refused(fault, typed))


def _laid_out(answer: Answer) -> list[Message] | Form:
    if isinstance(answer, Form):
        return answer
    return [
        message
        for reply in ([answer] if isinstance(answer, Reply) else answer)
        for message in messages_of(reply)
    ]


async def _acknowledge(interaction: discord.Interaction) -> None:
    """If Discord has it already, as when its reply was lost, the work goes on: a write is still made once."""
    try:
        async with asyncio.timeout(_ACKNOWLEDGING_SECONDS):
            await interaction.response.defer(ephemeral=True, thinking=True)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise


async def _finish(interaction: discord.Interaction, caller: Caller, outcome: list[Message] | Form) -> None:
    """A form cannot follow an acknowledgement, so one that was slow to make comes behind a button."""
    if isinstance(outcome, Form):
        form = outcome
        button = Button(
            "Open the form",
            caller.connection.remember(Remembered(lambda _: form, opens_form=True)),
            "primary",
        )
        messages = messages_of(Reply.saying(form.title, buttons=[button]))
    else:
        messages = outcome
    first, *others = messages
    arguments = widgets.contents(first)
    await interaction.edit_original_response(attachments=arguments.pop("files", []), **arguments)
    for message in others:
        await interaction.followup.send(ephemeral=True, suppress_embeds=True, **widgets.contents(message))


def _keep(memory: OrderedDict[Any, T], key: object, value: T) -> None:
    memory[key] = value
    if len(memory) > _MEMORY:
        memory.popitem(last=False)
