"""A request acts once, and only at the moment of the game that it was written for."""

from concurrent.futures import ThreadPoolExecutor

import pytest

GIFT = "give Aurelia 50 credits: a windfall"


def credits(web):
    return web.gm.get("/api/games/g/powers/Aurelia")["stock"]["credits"]


def test_a_retried_request_is_answered_alike_and_acts_once(any_web):
    web = any_web.start()
    body = {"text": GIFT, **web.gm.place()}
    first, again = (web.gm.request("POST", "/api/games/g/rulings", body, key="k") for _ in range(2))
    assert again.content == first.content
    assert "Idempotent-Replayed" in again.headers
    assert credits(web) == 500 + 50


def test_twins_that_race_act_once(any_web):
    web = any_web.start()
    place = web.gm.place()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: web.gm.post("/api/games/g/rulings", 200, "k", text=GIFT, **place), range(6)))
    assert credits(web) == 500 + 50


def test_two_gms_who_both_press_run_run_one_turn(any_web):
    web = any_web.start()
    place = web.gm.place()
    with ThreadPoolExecutor(2) as pool:
        calls = pool.map(lambda gm: gm.request("POST", "/api/games/g/run", place, None), [web.gm, web.host])
    assert sorted(response.status_code for response in calls) == [200, 409]
    assert web.gm.place()["turn"] == "1001-Q2"


def test_a_retried_run_is_answered_though_its_turn_has_gone(web):
    place = web.start().gm.place()
    answers = [web.gm.post("/api/games/g/run", 200, "k", **place) for _ in range(2)]
    assert [answer["ran"] for answer in answers] == [["1001-Q1"]] * 2


def test_a_key_is_one_persons_and_for_one_request(web):
    place = web.start().gm.place()
    web.gm.post("/api/games/g/rulings", 200, "k", text=GIFT, **place)
    web.host.post("/api/games/g/rulings", 200, "k", text=GIFT, **place)
    other = web.gm.post("/api/games/g/rulings", 400, "k", text="announce: hello", **place)
    assert "another request" in other["problems"][0]["message"]
    assert credits(web) == 500 + 50 + 50


def test_a_refusal_does_not_use_its_key_up(web):
    web.start().gm.post("/api/games/g/rulings", 422, "k", text="give Nobody 5 credits: x", **web.gm.place())
    web.gm.post("/api/games/g/rulings", 200, "k", text=GIFT, **web.gm.place())
    assert credits(web) == 550


def test_an_act_needs_a_key(web):
    headers = {"Authorization": f"Bearer {web.start().gm.key}"}
    response = web.client.post("/api/games/g/run", json=web.gm.place(), headers=headers)
    assert response.status_code == 400
    assert "Idempotency-Key" in response.json()["problems"][0]["message"]


@pytest.mark.parametrize("rewound", [False, True])
def test_stale_orders_are_refused_and_handed_back(web, rewound):
    """After the rewind the same turn is open again, and only the line of history tells."""
    written_for = web.start().ann.place()
    web.gm.run()
    if rewound:
        web.gm.post("/api/games/g/rewind", to="start", reason="a slip", **web.gm.place())
    answer = web.ann.post("/api/games/g/powers/Aurelia/orders", 409, text="expand trade 5", **written_for)
    assert answer["text"] == "expand trade 5"
    assert answer["turn"] == ("1001-Q1" if rewound else "1001-Q2")
    assert ("rewound" in answer["problems"][0]["message"]) == rewound
    assert web.ann.get("/api/games/g/powers/Aurelia/orders")["posts"] == []


def test_each_input_names_who_made_it_and_the_command_line_works_meanwhile(web, tw):
    web.start().ann.submit("Aurelia", "expand trade 5")
    web.gm.submit("Borealis", "pass")
    tw("gm g -", "announce: the stars are right")
    web.host.run()
    inputs = [(e["kind"], e["by"]) for e in web.gm.get("/api/games/g/log")["events"] if e["input"]]
    assert inputs[-5:-1] == [
        ("orders_submitted", "Ann"),
        ("orders_submitted", "Gwen"),
        ("rulings_given", "the command line"),
        ("turn_called", "the host"),
    ]
    assert tw.json("show g")["turn"] == "1001-Q2"
