"""A GM and some players in a guild, with the bot running as `serve` runs it."""

import sqlite3
import time as real_time
from contextlib import ExitStack, closing
from copy import deepcopy
from datetime import timedelta
from functools import cached_property
from pathlib import Path

from sqlalchemy import exists, or_, select

from tests.discord.standin.people import Person
from turnwright.commands.actors import Actor
from turnwright.commands.discord import rooms
from turnwright.commands.play import orders
from turnwright.discord.service import BotService
from turnwright.store import Store
from turnwright.store.alarms import seconds
from turnwright.store.outbox import BOT
from turnwright.store.tables import channels, outbox

SITE = "https://games.example.org"


def until(holds):
    """Wait for other threads. The limit only ends a test that would hang."""
    give_up, pause = real_time.monotonic() + 60, 0.02
    while not (found := holds()):
        assert real_time.monotonic() < give_up, "it never came about"
        real_time.sleep(pause := min(1.3 * pause, 0.25))
    return found


class Table:
    def __init__(self, tw, discord, time):
        self.tw, self.discord, self.world, self.time = tw, discord, discord.world, time
        self.gm, self.ann, self.bob, self.cy, self.dee = map(self.person, ["gwen", "ann", "bob", "cy", "dee"])
        self.world.owner = self.gm.user
        self.service = self.bots_role = None
        self._open, self._serving = ExitStack(), ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.discord.recover()
        self.stop()
        self._open.close()

    @cached_property
    def store(self):
        return self._open.enter_context(Store.open(self.tw.location))

    def person(self, name):
        return Person(self.discord, self.world.add_user(name), self.deliver)

    def channel(self, name):
        return self.world.channel(name)

    def readers(self, name):
        return self.world.readers(self.channel(name))

    def invite_bot(self):
        invitation = self.tw.json("discord token -", self.discord.token)["invitation"]
        self.bots_role = self.discord.authorize(invitation)

    def start(self):
        self.service = self._serving.enter_context(BotService(self.store, SITE))

    def stop(self):
        self._serving.close()

    def await_connection(self):
        until(lambda: self.discord.gateway.connections)

    def saved(self):
        """The store and the guild, for `restore`. It stops the bot."""
        self.stop()
        until(lambda: not self.discord.gateway.connections)
        copy = Path(self.tw.location).with_name("saved.db")
        with closing(sqlite3.connect(self.tw.location)) as store:
            store.execute("VACUUM INTO ?", [str(copy)])
        return copy.read_bytes(), deepcopy(({**vars(self.world), "now": None}, self.bots_role))

    def restore(self, store, guild):
        Path(self.tw.location).write_bytes(store)
        state, self.bots_role = deepcopy(guild)
        vars(self.world).update(state, now=self.world.now)
        for person in (self.gm, self.ann, self.bob, self.cy, self.dee):
            person.user = self.world.users[person.user.id]

    def code(self, game="g"):
        return self.tw.json(["discord", "code", game])["link"].removeprefix("/gm setup code:")

    def set_up(self, game="g"):
        if self.service is None:
            self.invite_bot()
            self.start()
            self.await_connection()
        return self.gm("gm setup", code=self.code(game))

    def send(self, interaction):
        self.discord.run(self.discord.gateway.dispatch("INTERACTION_CREATE", interaction.payload))

    def answered(self, interaction):
        until(lambda: interaction.is_acknowledged and not self.service._bot.answerer._tasks)
        return interaction

    def deliver(self, interaction):
        self.send(interaction)
        return self.answered(interaction)

    def settle(self):
        """Wait until the bot has posted all that it can for now."""
        courier = until(lambda: self.service._bot).courier
        self.service._loop.call_soon_threadsafe(courier.wake)
        until(lambda: courier._planned == rooms.stamps(Actor.owner(self.store)) and not self._is_busy())

    def later(self, **span):
        """Time passes, in which whatever was put off falls due."""
        self.time.now += timedelta(**span)
        self.settle()

    def waiting(self):
        shown = self.tw.json("discord status g")["channels"]
        return {each["hears_as"]: each["fault"] for each in shown if each["waiting"]}

    def sent(self, power):
        return orders.sent(Actor.owner(self.store), "g", power).data["posts"]

    def _is_busy(self):
        is_due = or_(channels.c.fault.is_(None), channels.c.rests_until <= seconds(self.time.now))
        has_mail = exists().where(outbox.c.channel == channels.c.id)
        with self.store.connected(write=False) as connection:
            return connection.scalar(select(channels.c.id).filter_by(service=BOT).where(has_mail, is_due))
