"""A pasted thread through the API, and on the desk."""

from playwright.sync_api import expect

THREAD = "Ann — 6:02 PM\nexpand trade by 1\n<b>Zed</b> — 6:03 PM\nexpand trade by 2"


def test_a_thread_does_not_overwrite_orders_sent_since_its_preview(web):
    body = {"text": THREAD, "authors": {"<b>Zed</b>": "-"}}
    seen = web.start().gm.post("/api/games/g/thread/preview", **body)
    assert [each["power"] for each in seen["authors"]] == ["Aurelia", None]
    web.ann.submit("Aurelia", "pass")
    web.gm.post("/api/games/g/thread", 409, **body, **web.gm.place(), version=seen["version"])
    assert web.ann.get("/api/games/g/powers/Aurelia/orders")["posts"] == ["pass"]


def test_a_gm_names_a_stranger_s_power_and_records_the_thread(tw, served, browse):
    tw.start()("invite g Ann --power Aurelia")
    page = browse(served["link"], phone=True)
    page.goto(f"{served['url']}/games/g/desk")
    page.get_by_label("Paste a whole thread").fill(THREAD)
    expect(page.get_by_text("'<b>Zed</b>' has no seat")).to_be_visible()
    expect(page.get_by_role("button", name="Record these orders")).to_be_disabled()
    page.get_by_label("<b>Zed</b> (line 4) writes for").select_option("Borealis")
    expect(page.get_by_text("Line 4: expand trade by 2")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Record these orders").click()
    expect(page.get_by_text("Recorded the orders of 2 powers.")).to_be_visible()
    assert tw.json("status g")["waiting"] == []
