"""From the outbox to real servers on loopback."""

import io
import json
import logging
import socket
from base64 import b64decode
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import quote

import pytest
from apprise.plugins.discord import NotifyDiscord

from tests.maps import samples
from tests.notifications.endpoints import mail_server, until, webhook
from tests.support import Terminal
from turnwright.commands.actors import Actor, Idempotency
from turnwright.commands.clock import channels
from turnwright.commands.people import keys
from turnwright.common.problems import Refusal
from turnwright.notifications import addresses
from turnwright.notifications.service import dispatcher, sender
from turnwright.scheduling.service.scheduler import running_scheduler
from turnwright.server import logs
from turnwright.store import Store

SITE = "https://games.example.org"
DISCORD = "https://discord.com/api/webhooks/123456/abcdef"


@pytest.fixture
def hook():
    with webhook() as server:
        yield server


@pytest.fixture
def discord(hook, monkeypatch):
    """Discord's webhooks lead to loopback, for what is sent from this process."""
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{hook.place}")
    return hook


@pytest.fixture
def deliver(tw, monkeypatch):
    """Sends all that is due, from this process."""
    monkeypatch.setattr(dispatcher._SenderProcess, "send", lambda _, message: sender.send(message))

    def deliver():
        with Store.open(tw.location) as store, dispatcher.Dispatcher(store, SITE) as notifier:
            notifier.poll()
            for thread in notifier._senders:
                thread.join()

    return deliver


def titles(server):
    return [each["title"] for each in server.accepted]


def faults(tw):
    return [channel["fault"] for channel in tw.json("notices list g")["channels"]]


def waiting(tw):
    return [channel["waiting"] for channel in tw.json("notices list g")["channels"]]


def test_the_timekeeper_runs_a_turn_and_tells_of_it(location, hook):
    tw = Terminal(location).start()
    tw("schedule g --missing any")
    with Store.open(location) as store, running_scheduler(store, SITE):
        tw("notices add g -", f"json://{hook.place}/hook\n")
        tw("deadline g --at 'in 2 seconds'")
        until(lambda: len(hook.accepted) == 2)
    assert [each["title"] for each in hook.accepted] == ["g: a new deadline", "g: 1001-Q1 has run"]
    assert hook.accepted[1]["message"].endswith(f"{SITE}/games/g")


def test_a_dead_endpoint_delays_nothing_and_loses_nothing(tw, time, hook, caplog):
    tw.start()
    hook.answers = [(503, {})]
    with socket.create_server(("127.0.0.1", 0)) as silent, webhook() as sound:
        tw(f"notices add g json://127.0.0.1:{silent.getsockname()[1]}/TOKEN?rto=600")
        tw(f"notices add g json://{hook.place}/TOKEN")
        tw(f"notices add g json://{sound.place}/TOKEN")
        tw("run g --turns 2")
        caplog.set_level(logging.DEBUG, "turnwright")
        with Store.open(tw.location) as store, dispatcher.Dispatcher(store, SITE) as notifier:
            notifier.poll()
            notifier.poll()
            until(lambda: waiting(tw) == [2, 2, 0])
            assert (faults(tw), hook.requests) == ([None, "it answered with status 503", None], 1)
            time.now += dispatcher.FIRST_RETRY
            until(lambda: notifier.poll() or waiting(tw) == [2, 0, 0])
    assert [each["title"] for each in hook.accepted] == ["g: 1001-Q1 has run", "g: 1001-Q2 has run"]
    assert (waiting(tw), faults(tw)) == ([2, 0, 0], [None] * 3)
    lines = "".join(map(logs.JsonLines().format, caplog.records))
    assert "notice not sent" in lines
    assert "TOKEN" not in lines


def test_an_endpoint_that_never_answers_is_given_up_on(tw, monkeypatch):
    monkeypatch.setattr(dispatcher, "TIMEOUT", timedelta(seconds=0.2))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        tw.start()(f"notices add g json://127.0.0.1:{silent.getsockname()[1]}?rto=600")
        tw("run g")
        with Store.open(tw.location) as store, dispatcher.Dispatcher(store, SITE) as notifier:
            notifier.poll()
            assert until(lambda: faults(tw)[0]) == "it did not answer in time"
    assert waiting(tw) == [1]


def test_a_channel_that_is_gone_is_stopped_and_its_owner_is_told(tw, time, hook, deliver):
    tw.start()
    hook.answers = [(404, {})]
    with webhook() as own, webhook() as gm, webhook() as rival:
        for server, hearer in [(hook, "--power Aurelia"), (own, "--power Aurelia"), (gm, "--gm")]:
            tw(f"notices add g json://{server.place} {hearer}")
        tw(f"notices add g json://{rival.place} --power Borealis")
        tw("run g --turns 2")
        deliver()
        tw("run g")
        time.now += timedelta(days=1)
        deliver()
    told = [titles(server).count("g: a channel has stopped") for server in (own, gm, rival)]
    assert (hook.requests, waiting(tw), told) == (1, [0, 0, 0, 0], [1, 1, 0])
    assert "Stopped: it answered with status 404" in tw("notices list g").text
    tw("notices try g 1")
    tw("gm g -", "tell Aurelia: a word")
    deliver()
    assert (titles(hook), faults(tw)[0]) == (["g: a trial", "g: the GM has ruled"], None)


def test_a_rejected_notice_blocks_no_other_and_three_in_a_row_stop_the_channel(tw, time, hook, deliver):
    tw.start()(f"notices add g json://{hook.place}")
    hook.answers = [(400, {}), (200, {}), (400, {}), (413, {}), (400, {})]
    tw("run g --turns 6")
    for _ in range(5):
        deliver()
        time.now += dispatcher.LONGEST_RETRY
    assert (titles(hook), hook.requests) == (["g: 1001-Q2 has run"], 5)
    assert tw.json("notices list g")["channels"][0]["stopped"]


@pytest.mark.parametrize("retry_after", ["7200", "7199.5", "Wed, 06 Jan 2027 14:00:00 GMT"])
def test_a_long_wait_that_discord_asks_for_is_kept(tw, time, discord, deliver, retry_after):
    tw.start()(f"notices add g {DISCORD}")
    discord.answers = [(429, {"Retry-After": retry_after})]
    tw("run g")
    deliver()
    assert "a wait of 2 hours" in tw("notices try g 1", status=1).text
    time.now += timedelta(hours=2)
    deliver()
    assert (discord.requests, waiting(tw)) == (1, [1])
    time.now += timedelta(seconds=1)
    deliver()
    assert (len(discord.accepted), waiting(tw)) == (1, [0])


@pytest.mark.parametrize(
    ("address", "query"),
    [
        ("https://ptb.discord.com/api/webhooks/123456/abcdef", ""),
        ("https://canary.discordapp.com/api/v10/webhooks/123456/abcdef?wait=true", ""),
        (f"{DISCORD}?thread_id=77", "?thread_id=77"),
        ("discord://123456/abcdef?thread=77", "?thread_id=77"),
    ],
)
def test_each_form_of_a_discord_address_gets_the_same_message_in_its_own_thread(discord, address, query):
    assert sender.send(sender.Message(address, False, "g: 1001-Q1", "5 * 2. Done!", SITE)) is None
    assert discord.last_path == f"/123456/abcdef{query}"
    assert discord.accepted[0]["content"].splitlines() == ["g: 1001-Q1", r"5 \* 2. Done!", SITE]


@pytest.mark.parametrize("address", ["rocket://{}/?mode=webhook&webhook=abc/def", "mmost://{}/abcdef"])
def test_other_chats_get_text_that_is_escaped_once(hook, address):
    assert sender.send(sender.Message(address.format(hook.place), True, "a_b", "5 * 2. Done!", SITE)) is None
    title, *body = filter(None, hook.accepted[0]["text"].splitlines())
    assert (title.lstrip("# "), body) == (r"a\_b", [r"5 \* 2. Done!", SITE])


def test_discord_gets_one_message_that_pings_nobody(discord):
    body = "@everyone <@&42> [prize](https://example.org)\n# BIG\n" + "\N{ROCKET}*" * 2000
    message = sender.Message(DISCORD, False, "@here: run", body, SITE)
    assert sender.send(message) is None
    (content,) = [each["content"] for each in discord.accepted]
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert not any(
        live in content for live in ("@everyone", "@here", "<@&", "[prize]", "\n# ", "\N{ROCKET}*")
    )
    assert content.endswith(f"…\n{SITE}")


def test_mail_goes_through_the_hosts_server_as_plain_text(monkeypatch):
    title, body = "Æther\r\nBcc: other@example.org", "<b>bold</b> & me@example.org\n.\nmore"
    with mail_server() as (url, mailbox):
        monkeypatch.setenv(addresses.MAIL, url)
        assert sender.send(sender.Message("a+b@example.org", False, title, body, SITE)) is None
    ((recipients, message),) = mailbox
    assert (recipients, message["Bcc"]) == (["a+b@example.org"], None)
    assert message["Subject"] == "Æther Bcc: other@example.org"
    assert message.get_content_type() == "text/plain"
    assert message.get_content().splitlines() == [*body.splitlines(), SITE]


@pytest.mark.parametrize("mailbox", ["sean.o'brien@example.org", "o'brien+g@example.org"])
@pytest.mark.parametrize("form", ["{mailbox}", "{url}&to={quoted}", "{server}?from={quoted}"])
def test_mail_goes_to_the_whole_of_an_address(monkeypatch, mailbox, form):
    with mail_server() as (url, mail):
        monkeypatch.setenv(addresses.MAIL, url)
        address = form.format(mailbox=mailbox, url=url, server=url.partition("?")[0], quoted=quote(mailbox))
        assert sender.send(sender.Message(address, True, "title", "body", SITE)) is None
    assert [(recipients, message["To"]) for recipients, message in mail] == [([mailbox], mailbox)]


def test_a_mailbox_that_does_not_exist_is_stopped(tw, deliver, monkeypatch):
    tw.start()("notices add g nobody@example.org")
    tw("run g")
    with mail_server() as (url, _):
        monkeypatch.setenv(addresses.MAIL, url)
        deliver()
    assert "Stopped: the mail server knows no such mailbox" in tw("notices list g").text


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("json://127.0.0.1/SECRET", "own network"),
        ("json://localhost/SECRET", "own network"),
        ("ntfys://[::1]/SECRET", "own network"),
        ("mailto://me:SECRET@192.168.1.1", "own network"),
        ("dbus://SECRET", "only the host"),
        ("syslog://SECRET", "only the host"),
        ("discord://123456/SECRET?template=notes.json", "only these options"),
        ("mailtos://me:SECRET@example.org?pgpkey=key.asc", "only these options"),
        ("https://discord.com/api/webhooks/123456/SECRET?thread_id=", "thread's id is a number"),
        ("https://example.org/SECRET", "no address"),
        ("json://example.org/SECRET dbus://", "no address"),
        ("json://[SECRET", "no address"),
        ("SECRET@example.org", "sends no mail"),
        ("json://example.org/" + "SECRET" * 400, "at most 2,000"),
    ],
)
def test_addresses_that_the_web_may_not_give(address, complaint):
    with pytest.raises(Refusal, match=complaint) as refused:
        addresses.service_of(address, trusted=False)
    assert "SECRET" not in str(refused.value)


@pytest.mark.parametrize(
    "address",
    ["10.0.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_what_counts_as_the_hosts_network(address):
    assert not addresses.is_reachable(ip_address(address))


def test_a_connection_is_checked_when_it_is_made_however_its_host_is_spelt(tw, time, hook, monkeypatch):
    tw.start()
    with Store.open(tw.location) as store, dispatcher.Dispatcher(store, SITE) as notifier:
        disguised = f"json://2130706433:{hook.server_port}"  # 127.0.0.1, once it is looked up
        host = keys.holder(
            store, keys.host_key(store)[0], ["link"]
        )  # on the web, even the host is not trusted
        on_the_web = replace(Actor.of(store, host), idempotency=Idempotency("first", b""))
        channels.add(on_the_web, "g", disguised, channels.Subscriber())
        tw("run g")
        notifier.poll()
        assert (until(lambda: faults(tw)[0]), hook.requests) == (addresses.PRIVATE, 0)
    monkeypatch.setenv(addresses.NETWORKS, "127.0.0.1")
    tw("notices try g 1")
    with Store.open(tw.location) as store, dispatcher.Dispatcher(store, SITE) as notifier:
        notifier.poll()
        until(lambda: hook.accepted)


def test_a_log_line_is_one_json_object_with_its_extra_fields(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    logs.configure(stream := io.StringIO())
    logging.captureWarnings(False)
    logging.getLogger("turnwright").error(
        "ran\n%s", "it", extra={"game": "g", "level": 9}, exc_info=KeyError()
    )
    (line,) = map(json.loads, stream.getvalue().splitlines())
    assert (
        line.items() >= {"level": "error", "message": "ran\nit", "game": "g", "traceback": "KeyError"}.items()
    )


def test_the_notice_of_a_turn_has_the_map_that_its_channel_may_see(tw, hook, deliver):
    tw("new g --rules -", samples.RULES)
    tw("map import g - --adopt", samples.geojson())
    tw("join g -", samples.WEST)
    tw(f"notices add g json://{hook.place}")
    tw("run g")
    deliver()
    tw("map draw g public.png --public")
    (attached,) = hook.accepted[-1]["attachments"]
    assert b64decode(attached["base64"]) == Path("public.png").read_bytes()
