"""In a browser: from the starter game and a spreadsheet, by a new formula and a deal, to a year's end."""

import re

from playwright.sync_api import expect

from tests.server.browsing import link_of, press, run_turn, tab, told, write

NATIONS = ["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine", "Rowan", "Yew"]
SPREADSHEET = "The successor states, 1921\r\n\r\nNation;People;Farms;Mills;Gold;Grain;Steel\r\n" + "".join(
    f"{name};{18 + n};7;2;100,5;50;10\r\n" for n, name in enumerate(NATIONS)
)


def formula(page, name):
    press(page, "Formulas")
    return page.get_by_label(f"Each turn: {name}").first


def outlook(page, name):
    return expect(page.locator(f"#charts [data-figure={name}] .value span"))


def run(gm, opens):
    run_turn(gm)
    expect(gm.get_by_role("banner").get_by_text(opens)).to_be_visible()


def send(player):
    press(player, "Send orders")
    expect(player.get_by_text("are in. You can change them")).to_be_visible()


def test_a_gm_makes_a_game_moves_twelve_nations_in_and_plays_a_year(tw, served, browse):
    gm = browse(served["link"])
    gm.get_by_role("link", name="Start a game").click()
    gm.get_by_role("link", name="Make your own game").click()

    # Without the dice of Fortune, every figure below can be worked out.
    press(gm, "Events")
    gm.locator("summary", has_text="Fortune").click()
    gm.locator("details[open]").get_by_role("button", name="Remove").first.click()
    formula(gm, "steel").fill("mills * 4")
    press(gm, "Sample")
    gm.get_by_label("Its orders, every turn").fill("")
    outlook(gm, "Steel").to_have_text(str(10 + 10 * (4 + 2)))  # one mill, and Coalfields
    gm.get_by_label("Name of the game").fill("g")
    press(gm, "Start the game")

    gm.get_by_role("link", name="Move in from a spreadsheet").click()
    file = {"name": "nations.csv", "mimeType": "text/csv", "buffer": SPREADSHEET.encode("cp1252")}
    gm.get_by_label("A CSV, xlsx, ods or xls file").set_input_files(file)
    expect(gm.get_by_role("table").get_by_text("Yew")).to_be_visible()
    press(gm, "Let them join")
    told(gm).to_contain_text("12 powers joined")

    cedar, oak = (
        browse(link_of(tw, served, f"{name}'s player", name), phone=True) for name in ("Cedar", "Oak")
    )
    tab(cedar, "Orders")
    write(cedar, "build 1 Granary\noffer Oak 5 steel a turn for 12 gold a turn for 3 turns")
    send(cedar)
    run(gm, "1921-Summer")
    oak.reload()
    tab(oak, "Deals")
    press(oak, "Accept")
    send(oak)
    run(gm, "1921-Autumn")

    steel = 10 + 2 * 8 - 5
    tab(gm, "Rules")
    gm.get_by_role("link", name="Amend the rules").click()
    formula(gm, "steel").fill("mills * 6")
    gm.locator("#subject").select_option("Cedar")
    outlook(gm, "Steel").to_have_text(str(steel + 10 * 12 - 2 * 5))
    expect(gm.locator("#changes tbody")).to_have_text(
        re.compile(r"^\s*Each turn \(steel\)\s*mills \* 4\s*mills \* 6\s*$")
    )
    gm.get_by_label("Reason").fill("New furnaces")
    press(gm, "Amend the rules")
    told(gm).to_contain_text("1 change in force from 1921-Autumn")
    run(gm, "1921-Winter")
    run(gm, "1922-Spring")

    cedar.reload()
    tab(cedar, "Rules")
    expect(cedar.get_by_text("steel changes by mills * 6")).to_be_visible()
    tab(cedar, "Report")
    expect(cedar.get_by_role("heading", name="Cedar: 1921-Winter")).to_be_visible()
    closing = cedar.get_by_role("row", name="Closing balance").get_by_role("cell")
    expect(closing.first).to_have_text(str(100.5 + 4 * 30 - 30 + 3 * 12))  # 20 people pay 30 in taxes
    expect(closing.last).to_have_text(str(steel + 2 * 12 - 2 * 5))
    assert tw.json("show g Oak")["stock"]["steel"] == 10 + 2 * 8 + 2 * 12 + 3 * 5
    assert "New furnaces" in tw("report g Yew --turn 1921-Autumn").text
    tab(gm, "Reports")
    expect(gm.get_by_role("heading", name="Known only to you")).to_be_visible()
    expect(gm.get_by_role("table").last.get_by_role("row")).to_have_count(1 + len(NATIONS))
    assert tw.json("replay g")["identical"]
