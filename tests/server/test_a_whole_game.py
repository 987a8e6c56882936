"""A GM and two players, in Chromium, from an empty store through a deadline, a battle and a rewind."""

from playwright.sync_api import expect

from tests.server.browsing import editor, press, tab, tile, told, write
from tests.support import AURELIA, BOREALIS

RAIDERS = BOREALIS + 'forces.Raiders = { location = "Aurelia Prime", batches = { "Small Warship" = 8 } }\n'


def invite(gm, name):
    tab(gm, "People")
    gm.get_by_label("Name", exact=True).fill(name)
    press(gm, "Make their link")
    told(gm).to_contain_text(name)
    return gm.locator("#flash pre").inner_text()


def send_orders(player, *lines):
    tab(player, "Orders")
    for line in lines:
        write(player, line)
    expect(player.locator(".verdict")).to_have_text("No faults")
    press(player, "Send orders")
    told(player).to_contain_text("Recorded")


def credits(player):
    tab(player, "Nation")
    return expect(tile(player, "Credits").locator(".value"))


def open_turn(page):
    return expect(page.locator("header .chip").first)


def wait_for_turn(page, turn):
    for _ in range(200):
        if page.evaluate("fetch('/api/games/Ashfall').then(response => response.json())")["turn"] == turn:
            return
        page.wait_for_timeout(300)
    raise AssertionError(f"{turn} did not open")


def test_a_whole_game(served, browse, tw):
    gm = browse(served["link"])
    gm.get_by_role("link", name="Start a game").click()
    gm.get_by_label("Name", exact=True).fill("Ashfall")
    gm.get_by_role("combobox", name="Rules").select_option("after-ether")
    press(gm, "Start the game")
    open_turn(gm).to_have_text("1001-Q1")

    # Each player writes a sheet, which the GM approves.
    ann, bo = browse(invite(gm, "Ann"), phone=True), browse(invite(gm, "Bo"), color_scheme="dark")
    for player, sheet in ((ann, AURELIA), (bo, RAIDERS)):
        press(player, "Text")
        editor(player).fill(sheet)
        press(player, "Send it to the GM")
        told(player).to_contain_text("is with the GM")
        tab(gm, "Desk")
        press(gm, "Approve the sheet")
        told(gm).to_contain_text("joined Ashfall")
        player.reload()

    # The deadline runs the first turn.
    send_orders(ann, "expand trade 5", "action (40 credits): hold a festival", "declare war on Borealis")
    send_orders(bo, "send 20 credits to Aurelia")
    press(bo, "I am ready")
    told(bo).to_contain_text("Borealis is ready")
    tab(gm, "Desk")
    expect(gm.get_by_text("2 of 2 in")).to_be_visible()
    expect(gm.locator(".roster li", has=gm.get_by_text("ready", exact=True))).to_contain_text(["Borealis"])
    tab(gm, "Deadlines")
    gm.get_by_label("Due at").fill("in 3 seconds")
    press(gm, "Set the deadline")
    told(gm).to_be_visible()
    wait_for_turn(ann, "1001-Q2")
    credits(ann).to_contain_text(str(500 + (400 + 100) - 5 * 10 - 40 + 20))
    tab(gm, "Desk")
    gm.get_by_label("What comes of it").fill("The lanterns are seen from orbit.")
    press(gm, "Answer now")
    told(gm).to_contain_text("Recorded")
    tab(ann, "Report")
    expect(ann.locator("article")).to_contain_text("The lanterns are seen from orbit.")

    # The fleets have met. Bo gives orders for one round, and doctrine does the rest.
    tab(gm, "Battles")
    press(gm, "Open the battle")
    open_turn(gm).to_have_text("round-1")
    tab(bo, "Battles")
    bo.get_by_role("link", name="Ashfall-Aurelia Prime-1001-Q2").click()
    expect(bo.locator("svg.map")).to_be_visible()
    send_orders(bo, "pass")
    gm.reload()
    press(gm, "Run round-1")
    open_turn(gm).to_have_text("round-2")
    tab(gm, "Desk")
    press(gm, "Fight it out")
    open_turn(gm).to_have_text("over")
    tab(bo, "Field")
    bo.get_by_label("History").press("Home")
    bo.keyboard.press("ArrowRight")
    expect(bo.get_by_role("heading", name="Borealis: round-1")).to_be_visible()
    gm.get_by_role("link", name="Back to Ashfall").click()
    press(gm, "Let this result stand")
    told(gm).to_contain_text("The result stands")

    # The GM goes back to the start, while Ann has the editor open.
    tab(ann, "Orders")
    write(ann, "expand industry 2")
    tab(gm, "History")
    gm.get_by_text("Rewind", exact=True).click()
    gm.get_by_label("Back to").select_option("start")
    gm.get_by_label("Reason, which every player will see").fill("The war was a misunderstanding")
    press(gm, "Rewind the game")
    told(gm).to_contain_text("The orders of Aurelia and Borealis stand")
    press(ann, "Send orders")
    expect(ann.locator("form[data-check] .result")).to_contain_text("rewound")
    expect(ann.locator("main")).to_contain_text("expand industry 2")
    credits(ann).to_have_text("500")
    open_turn(ann).to_have_text("1001-Q1")
    tab(ann, "History")
    expect(ann.locator("main")).to_contain_text("The war was a misunderstanding")

    inputs = {(each["kind"], each["by"]) for each in tw.json("log Ashfall --undone")["events"]}
    assert {("orders_submitted", "Bo"), ("turn_called", "the deadline"), ("rewound", "the host")} <= inputs
    assert tw.json("verify Ashfall")["valid"]
