"""The pages, in Chromium."""

import re

from playwright.sync_api import expect

from tests.server.browsing import editor, link_of, press, tab, tile, told, write

UNLABELLED = "all => all.filter(each => !each.labels.length && !each.ariaLabel).map(each => each.outerHTML)"


def test_the_editor_checks_as_one_types_and_its_buttons_write_orders(tw, served, browse):
    ann = browse(link_of(tw.start(), served, "Ann", "Aurelia"), phone=True)
    ann.get_by_role("link", name="Write orders").click()
    expect(editor(ann)).to_have_value(re.compile("^Orders for Aurelia, 1001-Q1"))
    editor(ann).fill("pass\nexpand trad 5\n")
    ann.get_by_role("button", name=re.compile("Line 2: .*did you mean 'trade'")).click()
    ann.keyboard.type("expand trade 5")  # the faulty line was selected
    expect(ann.locator(".verdict")).to_have_text("No faults")

    press(ann, "build")
    ann.keyboard.type("2")
    ann.keyboard.press("Tab")
    ann.keyboard.type("Lancer")
    press(ann, "Add the line")
    expect(editor(ann)).to_have_value(re.compile(r"expand trade 5\nbuild 2 .*Lancer\n$"))
    expect(ann.locator(".forecast .total").last).to_contain_text(str(500 + 500 - 5 * 10))

    tab(ann, "Designer")
    ann.get_by_label("Name", exact=True).fill("Warden")
    ann.get_by_label("Unit type").select_option("Medium Warship")
    design = ann.get_by_label("Design", exact=True)
    design.fill("Medium Warship, armor +1, +7 Weaponry")
    ann.get_by_label(re.compile("^Armor")).select_option("+2 Armor")
    expect(design).to_have_value("Medium Warship, +2 Armor, +7 Weaponry")
    ann.get_by_label(re.compile("^Weaponry")).select_option("")
    cost = tw.json(["quote", "Medium Warship, +2 Armor"])["cost"]
    expect(ann.locator(".verdict")).to_contain_text(f"Cost: {cost} IP")
    press(ann, "Add it to my orders")
    expect(editor(ann)).to_have_value(re.compile(r"Lancer\ndesign Warden: Medium Warship, \+2 Armor\n$"))
    press(ann, "Send orders")
    told(ann).to_contain_text("Recorded: 4 lines sound")


def test_a_draft_outlives_a_lost_connection_a_change_of_device_and_its_turn(tw, served, browse):
    link = link_of(tw.start(), served, "Ann", "Aurelia")
    phone = browse(link, phone=True)
    tab(phone, "Orders")
    expect(phone.locator(".verdict")).to_have_text("No faults")
    phone.context.set_offline(True)
    write(phone, "expand trade 5")
    expect(phone.locator(".saved")).to_have_text("Draft kept in this browser")
    press(phone, "Send orders")
    expect(phone.locator("form[data-check] .result")).to_contain_text("cannot be reached")
    orders_page = phone.url
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(orders_page)
    expect(editor(phone)).to_have_value(re.compile("expand trade 5"))
    expect(phone.locator(".saved")).to_have_text("Draft saved")

    desk = browse(link)
    tab(desk, "Orders")
    expect(editor(desk)).to_have_value(re.compile("expand trade 5"))
    tw("run g")
    press(desk, "Send orders")
    expect(desk.locator("form[data-check] .result")).to_contain_text("1001-Q2 is open, and nothing was done")
    press(desk, "Use it for 1001-Q2")
    press(desk, "Send orders")
    told(desk).to_contain_text("Recorded: 1 line sound")
    expect(desk.get_by_text("was never sent")).to_have_count(0)


def test_an_act_whose_answer_is_lost_is_not_done_twice_when_pressed_again(tw, served, browse):
    tw.start()
    gm = browse(served["link"])
    tab(gm, "Rulings")
    write(gm, "give Aurelia 50 credits: a windfall")
    gm.route("**/rulings?*", lambda route: (route.fetch(), route.abort()), times=1)
    press(gm, "Carry them out")
    expect(gm.locator(".result").first).to_contain_text("cannot be reached")
    press(gm, "Carry them out")
    told(gm).to_contain_text("Recorded")
    expect(editor(gm)).to_have_value("")
    write(gm, "give Aurelia 50 credits: a windfall")
    gm.evaluate("window.confirm = (question) => !(window.asked = question); 0")
    press(gm, "Carry them out")
    assert "sent already" in gm.evaluate("window.asked")
    assert tw.json("show g Aurelia")["stock"]["credits"] == 550


def test_a_figure_explains_itself_history_slides_and_reports_copy_by_keyboard(tw, served, browse):
    tw.start()("submit g Aurelia -", "expand trade 5")
    tw("run g --turns 2")
    ann = browse(link_of(tw, served, "Ann", "Aurelia"), permissions=["clipboard-read", "clipboard-write"])
    expect(tile(ann, "Credits").locator(".value")).to_contain_text("1,450")
    tile(ann, "Credits").press("Enter")
    expect(ann.get_by_role("dialog")).to_contain_text("order, line 1: expand trade 5")
    ann.keyboard.press("Escape")
    expect(tile(ann, "Credits")).to_be_focused()
    ann.get_by_label("History").press("Home")
    expect(tile(ann, "Credits").locator(".value")).to_contain_text("500")
    ann.keyboard.press("ArrowRight")
    expect(tile(ann, "Credits").locator(".value")).to_contain_text("950")
    tile(ann, "Credits").press("Enter")
    expect(ann.get_by_role("dialog")).to_contain_text("Credits: 950")
    ann.keyboard.press("Escape")

    tab(ann, "Report")
    for name in ("BBCode", "Wiki"):
        ann.get_by_role("button", name=name).press("Enter")
        expected = tw(f"report g Aurelia --format {name}").out
        expect(ann.get_by_role("button", name=name)).to_have_count(0)  # it says "Copied"
        assert ann.evaluate("navigator.clipboard.readText()") == expected


def test_every_page_of_the_demo_fits_a_phone_and_labels_its_fields(tw, served, browse):
    tw("demo")
    page, waiting, seen = browse(served["link"], phone=True, color_scheme="dark"), ["/"], {"/"}
    while waiting:
        assert page.goto(served["url"] + (path := waiting.pop())).ok, path
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        assert page.locator("input:not([type=hidden]), select, textarea").evaluate_all(UNLABELLED) == [], path
        for link in page.locator("a:not([download])").evaluate_all(
            "links => links.filter(each => each.origin === origin).map(each => each.pathname + each.search)"
        ):
            kind = re.sub(r"/powers/[^/]*", "/powers/", link.partition("?")[0])
            if kind not in seen and kind != "/openapi.json":
                seen.add(kind)
                waiting.append(link)
    assert len(seen) > 25
