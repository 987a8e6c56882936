"""From the outbox to real servers on loopback."""

import io
import json
import logging
import socket
from datetime import timedelta
from ipaddress import ip_address

import pytest
from apprise.plugins.discord import NotifyDiscord

from tests.clock.endpoints import mail_server, until, webhook
from tests.support import Terminal
from turnwright.clock import addresses
from turnwright.commands.clock import channels
from turnwright.common.problems import Refusal
from turnwright.server import logs
from turnwright.server.clock import courier, delivery
from turnwright.server.clock.keeper import timekeeper
from turnwright.store import Store

SITE = "https://games.example.org"


@pytest.fixture
def hook():
    with webhook() as server:
        yield server


def faults(tw):
    return [channel["fault"] for channel in tw.json("notices list g")["channels"]]


def waiting(tw):
    return [channel["waiting"] for channel in tw.json("notices list g")["channels"]]


def test_the_timekeeper_runs_a_turn_and_tells_of_it(location, hook):
    tw = Terminal(location).start()
    tw("schedule g --missing any")
    with Store.open(location) as store, timekeeper(store, SITE):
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
        with Store.open(tw.location) as store, delivery.PostOffice(store, SITE) as office:
            office.look()
            office.look()
            until(lambda: waiting(tw) == [2, 2, 0])
            assert (faults(tw), hook.requests) == ([None, "it answered with status 503", None], 1)
            time.now += delivery.FIRST_RETRY
            until(lambda: office.look() or waiting(tw) == [2, 0, 0])
    assert [each["title"] for each in hook.accepted] == ["g: 1001-Q1 has run", "g: 1001-Q2 has run"]
    assert (waiting(tw), faults(tw)) == ([2, 0, 0], [None] * 3)
    lines = "".join(map(logs.JsonLines().format, caplog.records))
    assert "notice not sent" in lines
    assert "TOKEN" not in lines


def test_an_endpoint_that_never_answers_is_given_up_on(tw, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", timedelta(seconds=0.2))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        tw.start()(f"notices add g json://127.0.0.1:{silent.getsockname()[1]}?rto=600")
        tw("run g")
        with Store.open(tw.location) as store, delivery.PostOffice(store, SITE) as office:
            office.look()
            assert until(lambda: faults(tw)[0]) == "it did not answer in time"
    assert waiting(tw) == [1]


def test_discord_gets_one_message_that_pings_nobody_even_after_a_429(hook, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{hook.place}")
    monkeypatch.setattr(NotifyDiscord, "clock_skew", timedelta(0))
    hook.answers = [(429, {"Retry-After": "1"})]
    body = "@everyone <@&42> [prize](https://example.org)\n# BIG\n" + "\N{ROCKET}*" * 2000
    errand = courier.Errand("https://discord.com/api/webhooks/123456/abcdef", False, "@here: run", body, SITE)
    assert courier.send(errand) is None
    (content,) = [each["content"] for each in hook.accepted]
    assert hook.requests == 2
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert not any(
        live in content for live in ("@everyone", "@here", "<@&", "[prize]", "\n# ", "\N{ROCKET}*")
    )
    assert content.endswith(f"…\n{SITE}")


def test_mail_goes_through_the_hosts_server_as_plain_text(monkeypatch):
    title, body = "Æther\r\nBcc: other@example.org", "<b>bold</b> & me@example.org\n.\nmore"
    with mail_server() as (url, mailbox):
        monkeypatch.setenv(addresses.MAIL, url)
        assert courier.send(courier.Errand("a+b@example.org", False, title, body, SITE)) is None
    ((recipients, message),) = mailbox
    assert (recipients, message["Bcc"]) == (["a+b@example.org"], None)
    assert message["Subject"] == "Æther Bcc: other@example.org"
    assert message.get_content_type() == "text/plain"
    assert message.get_content().splitlines() == [*body.splitlines(), SITE]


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
    with Store.open(tw.location) as store, delivery.PostOffice(store, SITE) as office:
        disguised = f"json://2130706433:{hook.server_port}"  # 127.0.0.1, once it is looked up
        channels.add(store, "g", disguised, channels.Hearer(), trusted=False)
        tw("run g")
        office.look()
        assert (until(lambda: faults(tw)[0]), hook.requests) == (addresses.PRIVATE, 0)
    monkeypatch.setenv(addresses.NETWORKS, "127.0.0.1")
    tw("notices try g 1")
    with Store.open(tw.location) as store, delivery.PostOffice(store, SITE) as office:
        office.look()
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
