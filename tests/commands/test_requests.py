"""What a second front end gets from the commands alone: no request is carried out twice, or too late."""

import json
from dataclasses import replace

import pytest

from turnwright.commands.actors import Actor, Idempotency, Seen
from turnwright.commands.desk import rolls
from turnwright.commands.idempotency import AlreadyDone, KeyReused
from turnwright.commands.inputs import Source
from turnwright.commands.people import keys
from turnwright.commands.play import orders, turns
from turnwright.common.problems import Stale
from turnwright.history import Moment
from turnwright.store import Store

FIRST_TURN = Seen(Moment("1001-Q1", 0), {"text": "what was typed"})


@pytest.fixture
def host(tw):
    with Store.open(tw.start().location) as store:
        yield Actor.of(store, keys.holder(store, keys.host_key(store)[0], ["link"]))


def sending(actor, key, digest=b"", seen=FIRST_TURN):
    return replace(actor, idempotency=Idempotency(key, digest), seen=seen)


def test_a_request_that_is_sent_twice_is_carried_out_once(host, tw):
    turns.run(sending(host, "a"), "g")
    with pytest.raises(AlreadyDone) as again:
        turns.run(sending(host, "a"), "g")
    assert json.loads(again.value.reply)["ran"] == ["1001-Q1"]
    assert tw.json("show g")["turn"] == "1001-Q2"


def test_a_key_serves_one_request(host):
    rolls.roll(sending(host, "a", b"a roll"), "g", "d6", "luck")
    with pytest.raises(KeyReused):
        turns.run(sending(host, "a", b"a run"), "g")


def test_a_request_for_a_turn_that_has_run_is_handed_back(host, tw):
    tw("run g")
    with pytest.raises(Stale) as stale:
        orders.submit(sending(host, "a"), "g", "Aurelia", Source("orders", "pass"))
    assert stale.value.handed_back == {"text": "what was typed", "turn": "1001-Q2", "line": 0}
    assert orders.sent(host, "g", "Aurelia").data["posts"] == []


def test_a_front_end_cannot_leave_out_the_key_or_the_turn(host, tw):
    with pytest.raises(TypeError, match="idempotency"):
        turns.run(replace(host, seen=FIRST_TURN), "g")
    with pytest.raises(TypeError, match="seen"):
        turns.run(sending(host, "a", seen=None), "g")
    assert tw.json("show g")["turn"] == "1001-Q1"


def test_the_log_names_the_person_who_gave_a_command(host, tw):
    rolls.roll(sending(host, "a"), "g", "d6", "luck")
    assert [each["by"] for each in tw.json("log g --kind roll_called")["events"]] == ["the host"]
