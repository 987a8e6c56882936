"""Computer nations on the web: adding them, and playtests."""

import time

import pytest

from tests.campaigns import CAMPAIGNS
from tests.commands.test_playtests import RULES


def when_over(caller):
    while (status := caller.get("/api/playtest", format="fragment"))["state"] == "running":
        time.sleep(0.3)
    return status


@pytest.mark.parametrize("rules", [*CAMPAIGNS, "masquerade"])
def test_computer_nations_join_any_campaign_with_no_sheet(web, rules):
    web.host.post("/api/games", name="g", rules=rules)
    added = web.host.post("/api/games/g/computer-nations", count=4, yours="Arvenne")
    assert len({each["temperament"] for each in added["nations"]}) == 4
    assert len({added["yours"], *(each["power"] for each in added["nations"])}) == 5
    assert web.host.get("/api/games/g/status")["waiting"] == ["Arvenne"]


def test_a_refused_name_adds_no_nation(web):
    web.start()
    refusal = web.gm.post("/api/games/g/computer-nations", 422, count=1, yours="Aurelia")
    assert "already joined" in refusal["problems"][0]["message"]
    assert web.gm.get("/api/games/g/unplayed")["powers"] == []


def test_a_game_s_rules_are_tried_with_its_house_rules_and_the_game_is_untouched(web):
    rules = RULES.replace("Folly", '"<b>Folly"')
    web.host.post("/api/games", name="g", rulebook=rules, settings={"each_turn.people": "100"})
    head = web.host.get("/api/games/g/world")["head"]
    assert web.host.post("/api/games/g/playtest", games=1, nations=1)["state"] == "running"
    status = when_over(web.host)
    assert (status["state"], status["played"]) == ("done", 1)
    assert status["findings"]["scores"][-1]["mean"] in (203, 213)  # with Proud or with Fertile
    assert "Never worth buying: &lt;b&gt;Folly" in status["text"]
    assert "<polyline" in status["charts"]
    assert web.host.get("/api/games/g/world")["head"] == head


def test_one_playtest_runs_at_a_time_and_is_its_starter_s_alone(web):
    web.start()
    web.gm.post("/api/playtest", rulebook=RULES, games=1000)
    refusal = web.host.post("/api/playtest", 422, rulebook=RULES, games=1)
    assert "someone else's playtest" in refusal["problems"][0]["message"]
    assert web.host.request("DELETE", "/api/playtest").json()["state"] == "none"
    assert web.gm.get("/api/playtest")["state"] == "running"
    assert web.gm.request("DELETE", "/api/playtest").json()["state"] == "stopped"
