"""An answer with its roll and effects, and a turn that is run with all that the GM has written.

Aurelia has 500 credits and earns 500 a turn. Borealis has none, and earns 200.
"""

import pytest

from tests.support import AURELIA, BOREALIS

G = "/api/games/g"
RAIDERS = BOREALIS + 'forces.Raiders = { location = "Aurelia Prime", batches = { "Patrol Ships" = 2 } }'
HEIST = "action (40 credits): rob the mint"
LOOT = "give Aurelia 100 credits\ntake Borealis 30 credits"
CAUGHT = {"reply_if_failed": "Caught.", "effects_if_failed": "take Aurelia 7 credits: a fine"}


def credits(web, power="Aurelia"):
    return web.gm.get(f"{G}/powers/{power}")["stock"]["credits"]


def written(web, **more):
    (action,) = web.gm.get(f"{G}/inbox")["actions"]
    meant = {"power": action["power"], "action": action["id"], "version": action["version"]}
    return meant | {"approved": True, "reply": "It goes well: #1.\n\ngive Aurelia 9 credits"} | more


def answer(web, status=200, **more):
    return web.gm.post(f"{G}/inbox", status, **written(web, **more), **web.gm.place())


def close(web, status=200, **plan):
    return web.gm.post(f"{G}/close", status, **plan, **web.gm.place())


def head(web):
    return web.gm.get(f"{G}/powers/Aurelia")["head"]


def report(person, power):
    return " ".join(person.get(f"{G}/powers/{power}/report", format="text")["text"].split())


@pytest.fixture
def filed(web):
    """The heist has been paid for, and waits."""
    web.start().ann.submit("Aurelia", HEIST)
    web.gm.run()
    return web


@pytest.mark.parametrize(("target", "gain", "reply"), [(2, 100, "It goes well"), (13, -7, "Caught.")])
def test_the_roll_chooses_the_reply_and_the_effects(filed, tw, target, gain, reply):
    told = answer(filed, effects=LOOT, roll={"dice": "2d6", "target": target, **CAUGHT})
    assert told["problems"] == []
    assert credits(filed) == 500 + 500 - 40 + gain
    assert reply in report(filed.ann, "Aurelia")
    filed.gm.run()
    tw("verify g")


def test_a_secret_action_s_victim_learns_only_of_the_loss(filed):
    answer(filed, effects=LOOT, roll={"dice": "2d6"})
    assert credits(filed, "Borealis") == 200 - 30
    known = str(filed.bo.get(f"{G}/log"))
    assert "the GM's ruling" in known
    assert not any(word in known for word in ("mint", "2d6 ", "Action 1001"))
    steps = filed.ann.get(f"{G}/powers/Aurelia/explain", field="credits")["steps"]
    assert "2d6 shows" in steps[-1]["origins"][0]["text"]


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"effects": "give Aurelia 5 credits\ngive Nobody 5 credits"}, "Nobody"),
        ({"roll": {"dice": "2d6", "target": 2, **CAUGHT, "effects_if_failed": "take it all"}}, "failure"),
        ({"roll": {"dice": "two dice"}}, "the roll"),
        ({"roll": {"dice": "2d6", "target": 7}}, "if the roll fails"),
        ({"roll": {"dice": "2d6"}, "approved": False}, "has no roll"),
        ({"effects": "retire Borealis"}, "which powers play"),
        ({"effects": "refuse Aurelia: no"}, "cannot answer"),
    ],
)
def test_an_answer_with_any_fault_does_nothing(filed, more, fault):
    before = head(filed)
    assert fault in str(answer(filed, 422, **more)["problems"])
    assert head(filed) == before


@pytest.mark.parametrize(("sent_again", "gain"), [(HEIST + "\nexpand trade 1", 100 - 40 - 10), ("pass", 0)])
def test_effects_wait_for_the_turn_and_share_the_action_s_fate(web, sent_again, gain):
    web.start().ann.submit("Aurelia", HEIST)
    answer(web, effects="give Aurelia 100 credits", roll={"dice": "2d6"})
    assert credits(web) == 500
    assert "2d6" not in str(web.ann.get(f"{G}/log"))
    web.ann.submit("Aurelia", sent_again)
    assert ("has lapsed" in web.gm.page("/games/g/desk")) == (not gain)
    web.gm.run()
    assert credits(web) == 500 + 500 + gain


def test_an_answer_whose_effects_no_longer_work_leaves_the_action_waiting(web):
    web.start().ann.submit("Aurelia", HEIST)
    answer(web, effects="give Aurelia 100 credits\nlose Aurelia 4 batches of Lancer")
    web.gm.rule("lose Aurelia 4 batches of Lancer: a storm")
    assert "It goes well" in str(web.gm.run()["warnings"])
    assert credits(web) == 500 + 500 - 40
    assert len(web.gm.get(f"{G}/inbox")["actions"]) == 1


def test_a_turn_is_closed_whole_or_not_at_all(filed):
    before, answers = head(filed), [written(filed, effects=LOOT)]
    refused = close(filed, 422, answers=answers, orders={"Borealis": "expand trade 1\nbiuld"})
    assert refused["problems"][0]["file"] == "the orders for Borealis"
    close(filed, 409, answers=answers, battles=["Nowhere"])
    close(filed, 409, answers=answers, version="old")
    filed.gm.post(f"{G}/close/preview", answers=answers)
    assert head(filed) == before

    close(filed, answers=answers, orders={"Borealis": "expand trade 1"})
    assert credits(filed, "Borealis") == 200 + 200 - 30 - 10


def test_answers_and_battles_are_held_back_with_the_turn_and_replay(web, tw):
    web.start(AURELIA, RAIDERS).ann.submit("Aurelia", f"declare war on Borealis\n{HEIST}")
    web.gm.run()
    known = web.ann.get(f"{G}/log")["events"]
    close(web, answers=[written(web, effects=LOOT)], battles=["aurelia prime"], hold=True)
    assert [each["kind"] for each in web.ann.get(f"{G}/log")["events"][len(known) :]] == ["results_held"]

    web.gm.post(f"{G}/update", text="# War", **web.gm.place())
    assert "It goes well" in report(web.ann, "Aurelia")
    assert [each["place"] for each in web.bo.get(f"{G}/battles/accounts")["accounts"]] == ["Aurelia Prime"]
    web.gm.run()
    assert web.gm.get(f"{G}/battles/accounts")["turns"] == ["1001-Q2"]
    tw("verify g")
    tw(["fork", "g", "copy"])
    tw("verify copy")


def test_an_answer_keeps_its_roll_and_effects_through_a_mend_and_a_rewind(filed, tw):
    close(filed, answers=[written(filed, effects=LOOT, roll={"dice": "2d6", "target": 13, **CAUGHT})])
    two_turns = 500 + 2 * 500 - 40 - 7
    sheet = AURELIA.replace("credits = 500", "credits = 600")
    tw(["mend", "g", "Aurelia", "--sheet", "-", "--reason", "miscopied", "--settle"], sheet)
    assert credits(filed) == two_turns + 100
    tw(["rewind", "g", "--to", "1001-Q1", "--reason", "again", "--keep-rulings"])
    filed.gm.run()
    assert "Caught." in report(filed.ann, "Aurelia")
    tw("verify g")


def test_the_desk_takes_the_update_of_a_game_s_last_turn(filed):
    filed.gm.rule("end game: it is time")
    assert "The results and update of 1001-Q1" in filed.gm.page("/games/g/desk")
    assert "The story of 1001-Q1" in filed.gm.page("/games/g/desk", of="1001-Q1")
