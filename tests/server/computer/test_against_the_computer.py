"""In a browser: one person against three computer nations, from a new game to its end."""

from playwright.sync_api import expect

from tests.server.browsing import press, run_turn, tab, told, write

# A nation can pay for one Town a turn.
RULES = """system = "homebrew"
calendar = ["Spring", "Autumn"]
stocks = ["gold"]
ratings = ["people"]
each_turn.gold = 10
items.Town = { cost = { gold = 10 }, gives = { people = 3 } }
items.Folly = { cost = { gold = 10 }, gives = { people = 1 } }
victory = { score = "people", last_turn = "1", visibility = "public" }
"""


def test_a_person_who_builds_a_folly_loses_to_three_computer_nations(served, browse):
    page = browse(served["link"])
    page.get_by_role("link", name="Start a game").click()
    page.get_by_label("Name", exact=True).fill("g")
    page.get_by_text("or a rulebook of your own").click()
    page.get_by_label("A rulebook file").fill(RULES)
    press(page, "Start the game")

    page.get_by_role("link", name="Add computer nations").click()
    page.get_by_label("Temperament").select_option("balanced")
    page.get_by_label("name your nation").fill("Vale")
    press(page, "Add the nations")
    told(page).to_contain_text("run by the computer")

    for item in ("Town", "Folly"):
        tab(page, "Desk")
        page.get_by_role("link", name="Orders of Vale").click()
        write(page, f"build 1 {item}")
        press(page, "Send orders")
        expect(page.get_by_text("are in. You can change them")).to_be_visible()
        run_turn(page)

    page.goto(f"{served['url']}/games/g/world")
    expect(page.get_by_text("Arvenne, Belmark and Corvane share the victory").first).to_be_visible()
    standings = page.get_by_role("table").filter(has=page.get_by_role("columnheader", name="Score")).first
    expect(standings.get_by_role("row").filter(has_text="Arvenne")).to_contain_text(str(3 + 3))
    expect(standings.get_by_role("row").last).to_contain_text("Vale")
