"""Deadlines, ready marks and channels, through the API and the page."""

from playwright.sync_api import expect

from tests.notifications.endpoints import until

G = "/api/games/g"
DISCORD = "https://discord.com/api/webhooks/123456/SECRET"


def test_the_gm_sets_extends_and_pauses_a_deadline(web):
    gm = web.start().gm
    put = gm.request("PUT", f"{G}/clock", {"schedule": "Sunday 20:00", "zone": "Tokyo", "early": True}).json()
    assert (put["local"].startswith("Sunday"), put["deadline"][11:], put["early"]) == (
        True,
        "11:00:00Z",
        True,
    )
    place = gm.place()
    for _ in range(2):
        assert gm.post(f"{G}/clock/extensions", 200, "once", by="1 day", **place)["local"].startswith(
            "Monday"
        )
    assert gm.request("PUT", f"{G}/clock/paused", {"paused": True}).json()["state"] == "paused"
    assert {event["by"] for event in gm.get(f"{G}/log")["events"] if event["kind"] == "clock_set"} == {"Gwen"}
    gm.run()
    gm.request("PUT", f"{G}/clock/deadline", {"at": "in 5 seconds", **place}, 409)


def test_a_ready_mark_is_for_one_turn_and_for_its_owners_eyes(web):
    web.start().gm.request("PUT", f"{G}/public", {"public": True})
    place = web.ann.place()
    web.ann.request("PUT", f"{G}/powers/Aurelia/ready", place)
    seen = [caller.get(f"{G}/clock")["ready"] for caller in (web.gm, web.ann, web.bo, web.stranger)]
    assert seen == [["Aurelia"], ["Aurelia"], [], []]
    web.gm.run()
    web.bo.request("PUT", f"{G}/powers/Borealis/ready", place, 409)


def test_a_player_is_not_marked_ready_for_orders_that_they_have_not_seen(web):
    ann, path = web.start().ann, f"{G}/powers/Aurelia"
    old = {"version": ann.get(f"{path}/orders")["version"], **ann.place()}
    new = old | {"version": ann.submit("Aurelia", "expand trade 1")["version"]}
    assert ann.request("PUT", f"{path}/ready", old, 409).json()["posts"] == ["expand trade 1"]
    assert ann.get(f"{G}/clock")["ready"] == []
    ann.request("PUT", f"{path}/ready", new)
    assert ann.get(f"{G}/clock")["ready"] == ["Aurelia"]
    ann.request("PUT", f"{path}/ready", old | {"ready": False})
    assert ann.get(f"{G}/clock")["ready"] == []


def test_a_clock_is_not_changed_by_a_gm_who_has_not_seen_its_last_change(web):
    gm = web.start().gm
    seen = {"version": gm.request("PUT", f"{G}/clock", {"schedule": "Sunday 20:00"}).json()["version"]}
    web.ann.request("PUT", f"{G}/powers/Aurelia/ready", gm.place())
    extended = web.host.post(f"{G}/clock/extensions", by="1 day", **seen, **gm.place())
    gm.post(f"{G}/clock/extensions", 409, by="1 day", **seen, **gm.place())
    gm.request("PUT", f"{G}/clock", {"schedule": "Friday 20:00", **seen}, 409)
    gm.request("PUT", f"{G}/clock/deadline", {"at": "in 1 hour", **seen, **gm.place()}, 409)
    assert gm.get(f"{G}/clock")["deadline"] == extended["deadline"]
    gm.request("PUT", f"{G}/clock/paused", {"paused": True, **seen})
    gm.request("PUT", f"{G}/clock/paused", {"paused": False, **seen}, 409)


def test_a_player_has_only_their_own_channels_and_no_address_comes_back(web):
    web.start()
    for hears in ("gm", "public", "power:Borealis"):
        web.ann.post(f"{G}/channels", 403, address=DISCORD, hears=hears)
    number = web.ann.post(f"{G}/channels", address=DISCORD, hears="power:aurelia")["id"]
    assert [len(caller.get(f"{G}/channels")["channels"]) for caller in (web.gm, web.ann, web.bo)] == [1, 1, 0]
    web.bo.request("DELETE", f"{G}/channels/{number}", status=422)
    web.bo.post(f"{G}/channels/{number}/trial", 422)
    refusals = [
        web.host.post(f"{G}/channels", 422, address="json://127.0.0.1/SECRET", hears="gm"),
        web.host.post(f"{G}/channels", 400, address=DISCORD * 200, hears="gm"),
    ]
    pages = [web.gm.page(path) for path in ("/games/g/deadlines", f"{G}/channels", f"{G}/export")]
    assert "SECRET" not in str([refusals, pages])


def test_the_page_takes_a_schedule_in_the_gms_own_zone_and_a_deadline_runs_the_turn(tw, served, browse):
    tw.start()
    page = browse(served["link"], timezone_id="Asia/Tokyo")
    page.goto(f"{served['url']}/games/g/deadlines")
    page.get_by_label("Schedule").fill("Sunday 8pm")
    page.get_by_label("Hold if more").fill("any")
    page.get_by_role("button", name="Save the schedule").click()
    expect(page.locator("#flash")).to_contain_text("20:00 JST")
    page.get_by_label("Due at").fill("in 2 seconds")
    page.get_by_role("button", name="Set the deadline").click()
    until(lambda: tw.json("deadline g")["turn"] == "1001-Q2")


def test_a_page_left_open_does_not_bring_back_the_old_schedule(tw, served, browse):
    tw.start()("schedule g Sunday 20:00")
    page = browse(served["link"])
    page.goto(f"{served['url']}/games/g/deadlines")
    tw("schedule g Friday 18:00 --early")
    page.get_by_label("Remind").fill("3 hours")
    page.get_by_role("button", name="Save the schedule").click()
    expect(page.get_by_text("changed since you looked")).to_be_visible()
    page.get_by_role("button", name="Save the schedule").click()
    expect(page.locator("#flash")).to_contain_text("Orders for")
    clock = tw.json("schedule g")
    assert (clock["schedule"], clock["early"], clock["reminders"]) == ("Friday at 18:00", True, ["3 hours"])
