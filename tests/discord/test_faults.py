"""Discord's own rules, and what the bot does when Discord or the store is slow, away or repeats itself."""

import asyncio
import re
import signal
import threading
from datetime import timedelta
from functools import wraps
from types import SimpleNamespace

import pytest

from tests.discord.standin.world import MANAGE_CHANNELS, MEMBER, SEND, VIEW
from tests.discord.table import SITE, Table, until
from tests.support import BOREALIS, Terminal
from turnwright.commands.play import orders
from turnwright.discord import answering
from turnwright.discord.service import FIRST_RESTART, LEASE, BotService
from turnwright.server import logs, running
from turnwright.store import Store, discord_bot


def whisper(game, words):
    game.tw("gm g -", f"tell Aurelia: {words}")


@pytest.fixture
def stall(monkeypatch):
    """Makes a command wait, as on a busy store, until the event that this gives is set."""
    released = threading.Event()

    def stalled(use_case):
        body = use_case.body
        assert use_case._signature  # which is cached, from the real body
        monkeypatch.setattr(
            use_case, "body", wraps(body)(lambda *a, **k: released.wait(60) and body(*a, **k))
        )
        return released

    yield stalled
    released.set()


def test_slow_work_is_acknowledged_first_and_a_deadline_waits_for_it(game, stall, time):
    released, arrived = stall(orders.submit), time.now
    game.send(asked := game.ann.command("order", text="expand trade 5"))
    until(lambda: asked.is_acknowledged)
    time.now += timedelta(minutes=1)
    assert game.service.caught_up_to() == arrived
    released.set()
    assert "1 line sound" in game.answered(asked).text
    assert game.service.caught_up_to() == time.now


def test_a_form_that_is_slow_to_make_comes_behind_a_button(game, stall, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(answering, "PATIENCE_SECONDS", 0)
        released = stall(orders.sent)
        game.send(asked := game.ann.command("orders"))
        until(lambda: asked.is_acknowledged)
    released.set()
    game.ann.fill(game.ann.press("Open the form", game.answered(asked)), "pass")
    assert game.sent("Aurelia") == ["pass"]


def test_an_interaction_acts_once_and_only_if_it_can_be_answered(game, time):
    ann = game.ann
    once = ann.command("order", text="expand trade 1")
    game.send(once)
    game.deliver(once)
    form = ann("orders", add=True)
    game.stop()
    until(lambda: not game.discord.gateway.connections)
    game.start()
    game.await_connection()
    game.send(once)
    until(lambda: "That has been done" in once.text)
    ann.fill(form, "expand trade 2")  # opened before the restart

    expired = ann.command("order", text="expand trade 3")
    time.now += timedelta(seconds=4)
    game.send(expired)
    ann("deadline")
    assert game.sent("Aurelia") == ["expand trade 1", "expand trade 2"]


def test_a_lost_connection_is_resumed_with_what_was_missed(game):
    missed = game.ann.command("order", text="pass")
    game.discord.run(game.discord.gateway.drop(4000, ("INTERACTION_CREATE", missed.payload)))
    assert "1 line sound" in game.answered(missed).text
    assert (game.discord.gateway.resumes, len(game.discord.gateway.intents)) == (1, 1)
    until(lambda: game.tw.json("discord status")["state"] == "connected")


def test_posts_outlast_an_outage_a_stall_and_a_restart_in_order_and_once(game, monkeypatch):
    discord, room = game.discord, game.channel("aurelia")
    discord.fail("/api/")
    whisper(game, "first")
    game.settle()
    assert game.waiting()["Aurelia"] == "Discord could not be reached"

    discord.recover()
    lost_reply = discord.fail(f"POST .*/{room.id}/messages", times=1, is_done_first=True)
    whisper(game, "second")
    game.later(seconds=20)
    assert lost_reply.met == 1

    stalled = discord.fail(f"GET .*/channels/{room.id}", stall=asyncio.Event())
    game.time.now += timedelta(seconds=40)
    until(lambda: stalled.met)
    game.tw("gm g -", "tell Borealis: meanwhile")
    until(lambda: "meanwhile" in game.channel("borealis").text)
    game.stop()
    discord.recover()
    whisper(game, "third")
    game.start()
    game.settle()
    assert re.findall("first|second|third", room.text) == ["first", "second", "third"]
    assert game.waiting() == {}


def test_rate_limits_are_waited_out(game):
    room = game.channel("aurelia")
    posts = f"POST .*/{room.id}/messages"
    game.discord.fail(posts, retry_after=0.01, times=2)
    whisper(game, "first")
    game.settle()
    assert "first" in room.text

    game.discord.fail(posts, retry_after=120, times=1)
    whisper(game, "second")
    game.settle()
    game.later(seconds=119)
    assert game.waiting() == {"Aurelia": "Discord asked for a wait"}
    game.later(seconds=3)
    assert "second" in room.text

    # A wait in the middle of a long post outlasts Discord's memory of what it has had.
    game.discord.fail(posts, stall=(at_once := asyncio.Event()), times=1)
    at_once.set()
    game.discord.fail(posts, retry_after=600, times=1)
    whisper(game, "third" + " word" * 500 + " last")
    game.settle()
    assert "last" not in room.text
    game.later(seconds=602)
    assert re.findall("third|last", room.text) == ["third", "last"]


def test_a_message_that_discord_refuses_comes_as_a_file(game):
    room = game.channel("aurelia")
    game.discord.fail(f"POST .*/{room.id}/messages", status=413, times=1)
    whisper(game, "first")
    game.settle()
    assert b"first" in room.messages[-1].files["post.txt"]

    game.discord.fail(f"POST .*/{room.id}/messages", status=400, times=2)
    whisper(game, "second")
    whisper(game, "third")
    game.settle()
    assert "third" in room.text
    assert game.channel("gm").text.count("Discord refused part of it") == 1


def test_a_deleted_channel_loses_no_post_and_comes_back_when_the_gm_says(game):
    del game.world.channels[game.channel("aurelia").id]
    whisper(game, "still here")
    game.settle()
    assert "the channel for Aurelia has been deleted" in game.channel("gm").text

    game.bots_role.permissions &= ~MANAGE_CHANNELS
    assert "lacks the permission to make channels" in game.gm("gm repair").text
    game.bots_role.permissions |= MANAGE_CHANNELS
    game.gm("gm repair")
    game.settle()
    assert "still here" in game.channel("aurelia").text
    assert game.readers("aurelia") == {"gwen", "ann"}


def test_a_permission_that_is_given_back_frees_the_posts_at_once(game):
    public, bot = game.channel("g"), game.world.bot.id
    kept, public.overwrites[bot] = public.overwrites[bot], (MEMBER, VIEW, SEND)
    game.tw("run g")
    game.settle()
    assert "lacks the permission to post" in game.waiting()["everyone"]
    public.overwrites[bot] = kept
    game.discord.announce(public)
    until(lambda: "1001-Q1 has run" in public.text)


def test_a_channel_whose_making_was_not_confirmed_is_not_made_twice(game):
    strangers = game.world.add_channel("from-another-store", topic="g, for Cygnus. Turnwright's channel 5.")
    game.dee.at(strangers.name).say("our plans")
    game.discord.fail("POST .*/guilds/.*/channels", times=1, is_done_first=True)
    game.tw("join g -", BOREALIS.replace("Borealis", "Cygnus"))
    game.settle()
    game.later(minutes=1)
    assert "This channel is for this power" in game.channel("cygnus").text


def test_of_two_servers_one_runs_the_bot_and_the_other_takes_over(postgres_url, discord, time, monkeypatch):
    tw = Terminal(postgres_url).start()
    with Table(tw, discord, time) as table:
        table.set_up()
        table.gm("gm seat", player=table.ann, power="Aurelia")
        table.settle()
        looks, look = [], discord_bot.stored_bot
        monkeypatch.setattr(discord_bot, "stored_bot", lambda store: looks.append(store) or look(store))
        with Store.open(postgres_url) as store, BotService(store, SITE) as second:
            until(lambda: looks.count(store) > 1)
            assert len(discord.gateway.intents) == 1

            monkeypatch.setattr(discord_bot, "give_up_lease", lambda *_: None)  # as if it were killed
            table.stop()
            whisper(table, "after the fall")
            time.now += LEASE
            table.service = second
            table.settle()
            assert "after the fall" in table.channel("aurelia").text
            table.await_connection()
            assert "1 line sound" in table.ann("order", text="pass").text


def test_serve_runs_the_bot(table, tw, monkeypatch):
    tw.start()
    table.invite_bot()
    monkeypatch.setattr(logs, "configure", lambda: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    listening = SimpleNamespace(run=lambda _: table.await_connection())
    monkeypatch.setattr(running, "server_for", lambda _: listening)
    tw("serve --port 0")
    until(lambda: not table.discord.gateway.connections)
    assert len(table.discord.gateway.intents) == 1
    assert tw.json("discord status")["state"] == "stopped"


def test_a_bot_that_starts_during_an_outage_connects_when_it_ends(table, tw, time):
    table.invite_bot()
    table.discord.fail("/api/")
    table.start()
    until(lambda: "Discord cannot be reached" in tw.json("discord status")["status"])
    until(lambda: table.service._bot is None)
    table.discord.recover()
    time.now += FIRST_RESTART
    until(lambda: tw.json("discord status")["state"] == "connected")
