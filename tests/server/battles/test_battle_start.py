"""Starting a battle on its own, and reading one that the turn fought, in a browser."""

from playwright.sync_api import expect

from tests.campaign.war.support import at_war, rule
from tests.server.browsing import link_of, press

DUEL = """system = "mobs"
[units]
"Zoë's Guard" = { side = "red", type = "Tank", power = 5, at = [0, 0] }
Raiders = { side = "blue", type = "Tank", power = 5, at = [3, 0] }
"""


def test_a_battle_starts_from_an_example_or_a_file(tw, served, browse):
    page = browse(served["link"])
    page.goto(f"{served['url']}/new")
    text = page.get_by_label("Battle file")
    assert "The ford at Karsk" in text.input_value()
    page.get_by_label("Start from an example").select_option("elementals")
    assert 'system = "battle-armor"' in text.input_value()

    file = {"name": "duel.toml", "mimeType": "text/plain", "buffer": DUEL.encode("utf-16")}
    page.get_by_label("Or from a file").set_input_files(file)
    expect(text).to_have_value(DUEL)
    page.get_by_label("Battle's name").fill("duel")
    press(page, "Open the battle")
    page.wait_for_url("**/games/duel**")
    assert set(tw.json("show duel")["units"]) == {"Zoë's Guard", "Raiders"}


def test_a_player_reads_the_turns_battle_round_by_round(tw, served, browse):
    rule(at_war(tw), 'set battle.decided_by = "doctrine"')
    tw("run g")
    page = browse(link_of(tw, served, "Bo", "Borealis"))
    page.goto(f"{served['url']}/games/g/battles")
    expect(page.get_by_role("heading", name="The battle at Prime")).to_be_visible()
    page.get_by_text("Round by round", exact=True).click()
    expect(page.get_by_role("heading", name="Round 1", exact=True)).to_be_visible()
