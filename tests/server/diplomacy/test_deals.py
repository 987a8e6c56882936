"""Deals through the API, and through the buttons that write their orders."""

import re

from playwright.sync_api import expect

from tests.server.browsing import tab

DEALS = "/api/games/g/powers/{}/deals"
CLAUSE = "<img src=x onerror=alert(1)> stays home"


def test_the_orders_that_the_api_gives_answer_the_deal(web):
    web.start()
    web.ann.submit("Aurelia", "offer Borealis 5 credits a turn in secret: no raids")
    assert len(web.ann.get(DEALS.format("Aurelia"))["offers_ordered"]) == 1
    assert web.bo.get(DEALS.format("Borealis"))["deals"] == []
    web.gm.run()
    for status, reply in (("received", "accept"), ("in force", "break")):
        (deal,) = web.bo.get(DEALS.format("Borealis"))["deals"]
        assert (deal["status"], deal["secret"], deal["ordered"]) == (status, True, None)
        web.bo.submit("Borealis", deal["orders"][reply])
        assert web.bo.get(DEALS.format("Borealis"))["deals"][0]["ordered"] == reply
        assert web.ann.get(DEALS.format("Aurelia"))["deals"][0]["ordered"] is None
        web.gm.run()
    assert "Borealis broke it" in web.ann.get(DEALS.format("Aurelia"))["breaches"][0]


def send(page, line):
    expect(page.get_by_label("Orders, or a whole post")).to_have_value(re.compile(f"\n{line}\n"))
    page.get_by_role("button", name="Send orders").click()
    expect(page.get_by_text("are in. You can change")).to_be_visible()


def test_players_offer_accept_and_break_a_loan_by_buttons(web, served, browse):
    web.start()
    ann, bo = (
        browse(f"{served['url']}/k/{web.ann.key}"),
        browse(f"{served['url']}/k/{web.bo.key}", phone=True),
    )
    tab(ann, "Deals")
    ann.get_by_role("group", name="You pay").get_by_role("textbox").fill("100")
    theirs = ann.get_by_role("group", name="They pay")
    theirs.get_by_role("button", name="And also").click()
    theirs.get_by_role("textbox").last.fill("30")
    theirs.get_by_role("combobox", name="Of").last.select_option("credits")
    theirs.get_by_role("combobox", name="When").last.select_option("a turn")
    ann.get_by_label("Term").fill("4")
    ann.get_by_label("Clauses").fill("the fleet stays home")
    expect(ann.get_by_text("Borealis pays 30 credits a turn (4 payments")).to_be_visible()
    ann.reload()
    expect(theirs.get_by_role("textbox").last).to_have_value("30")
    ann.get_by_role("button", name="Write the offer").click()
    send(ann, "offer Borealis 100 credits now for 30 credits a turn for 4 turns: the fleet stays home")

    for button in ("Accept", "Break"):
        web.gm.run()
        bo.goto(f"{served['url']}/games/g/powers/Borealis/deals")
        expect(bo.get_by_text("“the fleet stays home”")).to_be_visible()
        assert bo.evaluate("document.documentElement.scrollWidth <= innerWidth")
        bo.get_by_role("button", name=button).click()
        send(bo, f"{button.lower()} deal 1001-Q1/1 with Aurelia")
    web.gm.run()
    tab(ann, "Deals")
    expect(ann.get_by_label("Clauses")).to_be_empty()
    expect(ann.get_by_text("Borealis broke it in 1001-Q3, owing 120 credits")).to_be_visible()


def test_another_players_words_stay_text_on_the_page(web):
    web.start()
    web.ann.submit("Aurelia", f"offer Borealis 5 credits: {CLAUSE}")
    web.gm.run()
    page = web.bo.page("/games/g/powers/Borealis/deals")
    assert "stays home" in page
    assert "Aurelia made you 1 offer." in web.bo.page("/games/g/powers/Borealis")
    assert "<img src=x" not in page
