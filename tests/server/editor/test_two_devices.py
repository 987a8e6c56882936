"""One person on a phone and a laptop, and pages that were left open, in Chromium."""

import re

from playwright.sync_api import expect

from tests.server.browsing import editor, link_of, press, tab, told, write
from tests.support import AURELIA
from turnwright.commands.rules.editions import edition


def other_draft(page):
    return page.locator(".unsent pre")


def saved(page):
    expect(page.locator(".saved")).to_contain_text("Draft saved")


def sent(page):
    """The posts for the open turn, as the server has them."""
    return page.request.get(page.url.replace("/games/", "/api/games/")).json()["posts"]


def test_a_phone_and_a_laptop_never_erase_each_others_orders(tw, served, browse):
    link = link_of(tw.start(), served, "Ann", "Aurelia")
    phone, laptop = browse(link, phone=True), browse(link)
    for page in (phone, laptop):
        tab(page, "Orders")
    phone.context.set_offline(True)
    editor(phone).fill("expand trade 5\n")
    expect(phone.locator(".saved")).to_have_text("Draft kept in this browser")
    editor(laptop).fill("expand trade 7\n")
    saved(laptop)
    phone.context.set_offline(False)
    expect(other_draft(phone)).to_have_text("expand trade 7")
    editor(laptop).press("Space")
    expect(other_draft(laptop)).to_have_text("expand trade 5")
    phone.reload()
    expect(editor(phone)).to_have_value("expand trade 5\n")

    press(laptop, "Send orders")
    told(laptop).to_contain_text("Recorded")
    expect(editor(laptop)).to_have_value("expand trade 7\n ")
    expect(other_draft(laptop)).to_have_text("expand trade 5")
    press(phone, "Send orders")
    expect(phone.locator("form[data-check] .result")).to_contain_text("sent from elsewhere")
    expect(phone.locator(".sent pre")).to_be_visible()
    expect(editor(phone)).to_have_value("expand trade 5\n")
    assert sent(phone) == ["expand trade 7\n "]

    press(laptop, "Use this one instead")
    expect(other_draft(laptop)).to_have_count(0)
    press(laptop, "Send orders")
    expect(laptop.locator(".sent pre")).to_have_text("expand trade 5")
    expect(laptop.get_by_text("You can change them until it runs")).to_be_visible()


def test_adding_sends_only_what_is_new_and_ready_does_not_pass_over_it(tw, served, browse):
    tw.start()("submit g Aurelia -", "expand trade 5\n")
    link = link_of(tw, served, "Ann", "Aurelia")
    phone, laptop = browse(link, phone=True), browse(link)
    tab(laptop, "Orders")
    laptop.get_by_label("Add to what was sent").check()
    laptop.reload()
    expect(laptop.get_by_label("Add to what was sent")).to_be_checked()
    expect(editor(laptop)).to_have_value("")
    laptop.get_by_label("Add to what was sent").uncheck()
    write(laptop, "expand trade 2")
    expect(editor(laptop)).to_have_value("expand trade 5\nexpand trade 2\n")
    laptop.get_by_label("Add to what was sent").check()
    expect(laptop.get_by_text("your changes to them have not been sent")).to_be_visible()
    saved(laptop)

    press(phone, "I am ready")
    phone.get_by_role("link", name="See them").click()
    expect(phone.get_by_label("Add to what was sent")).to_be_checked()
    press(phone, "I am ready")
    press(phone, "Send them, and be ready")
    expect(phone.get_by_text("Aurelia is ready for 1001-Q1.")).to_be_visible()
    assert sent(phone) == ["expand trade 5\n", "expand trade 2\n"]
    press(laptop, "Send orders")
    expect(laptop.locator("form[data-check] .result")).to_contain_text("sent from elsewhere")


def test_the_inbox_keeps_what_is_typed_and_answers_only_what_the_gm_read(tw, served, browse):
    tw.start()("submit g Aurelia -", "action: send flowers")
    tw("submit g Borealis -", "action: hold a fair")
    cy = browse(tw.json(["invite", "g", "Cy", "--url", served["url"]])["link"], phone=True)
    sheet = AURELIA.replace("Aurelia", "Cygnus")
    press(cy, "Text")
    editor(cy).fill(sheet)
    press(cy, "Send it to the GM")
    expect(cy.locator("#builder")).to_be_visible()
    expect(cy.get_by_text("Until it is approved")).to_be_visible()

    gm = browse(served["link"])
    tab(gm, "Desk")
    flowers, fair = (gm.locator("form.action", has_text=words) for words in ("send flowers", "hold a fair"))
    gm.get_by_label("Sheet, which").fill(sheet + "# seen by the GM")
    flowers.get_by_label("What comes of it").fill("They are delighted.")
    fair.get_by_label("What comes of it").fill("It rains.")
    fair.get_by_role("button", name="Answer now").click()
    told(gm).to_contain_text("Recorded")
    expect(flowers.get_by_label("What comes of it")).to_have_value("They are delighted.")
    expect(gm.get_by_label("Sheet, which")).to_have_value(re.compile("seen by the GM"))

    tw("submit g Aurelia -", "action: assassinate the queen")
    flowers.get_by_role("button", name="Answer now").click()
    told(gm).to_contain_text("has been changed, withdrawn or answered")
    expect(gm.locator(".unsent")).to_contain_text(re.compile("send flowers.*They are delighted"))
    expect(gm.get_by_label("What comes of it")).to_have_value("")

    cy.get_by_label("Name", exact=True).first.fill("Cygnet")
    expect(cy.get_by_text("Your changes have not been sent")).to_be_visible()
    cy.reload()
    expect(cy.get_by_text("Your changes have not been sent")).to_be_visible()
    press(cy, "Send it to the GM")
    told(cy).to_contain_text("Cygnet is with the GM")
    press(gm, "Approve the sheet")
    expect(gm.get_by_label("Sheet, which")).to_have_value(re.compile("Cygnet"))
    expect(gm.locator("form .unsent").first).to_contain_text("seen by the GM")


def test_a_gms_old_pages_replace_no_orders_run_no_turn_and_take_no_seat(tw, served, browse):
    tw.start()
    gm = browse(served["link"])
    tab(gm, "Desk")
    gm.get_by_label("Paste a whole thread").fill("Aurelia — 6:02 PM\nexpand trade 1")
    expect(gm.get_by_text("Orders from 1 power")).to_be_visible()
    tw("submit g Aurelia -", "expand trade 5")
    press(gm, "Record these orders")
    expect(gm.get_by_text("This replaces the 1 post sent earlier")).to_be_visible()
    expect(gm.get_by_label("Paste a whole thread")).to_have_value(re.compile("expand trade 1"))

    tw("submit g Borealis -", "expand trade 5")
    press(gm, "Run 1001-Q1 and write the update")
    expect(gm.get_by_text("2 of 2 in")).to_be_visible()
    assert tw.json("status g")["turn"] == "1001-Q1"

    link_of(tw, served, "Ann", "Aurelia")
    tab(gm, "People")
    link_of(tw, served, "Bo", "Borealis")
    press(gm, "Remove Ann")
    expect(gm.get_by_text("This page is up to date again")).to_be_visible()
    press(gm, "Remove Ann")
    told(gm).to_contain_text("Ann no longer has a seat")


def test_a_draft_of_the_rules_does_not_undo_another_gms_amendment(tw, served, browse):
    tw("new g --rules homebrew")
    gm = browse(served["link"])
    gm.goto(served["url"] + "/games/g/workshop")
    gm.get_by_label("Title").fill("My title")
    gm.get_by_label("Reason").fill("A better name")
    hers = edition("homebrew").text.replace('title = "Successor States"', 'title = "Her title"')
    tw("amend g - --reason better", hers)
    press(gm, "Amend the rules")
    expect(gm.locator("#finish .result")).to_contain_text("nothing was done")
    expect(gm.get_by_label("Title")).to_have_value("Her title")
    press(gm, "Use this one instead")
    expect(gm.get_by_label("Title")).to_have_value("My title")
    expect(gm.locator("#changes")).to_contain_text("Her title")
