"""A GM's week, with 6 players, 3 non-player nations, 2 actions and a battle, in at most 5 steps.

The browser itself counts: each page that it loads, each question that it asks, each click and each paste.
Typing is the writing, and is not counted.
"""

import pytest
from playwright.sync_api import expect

from tests.support import AURELIA

MOST_STEPS = 5
G = "/api/games/g"
PLAYERS = {
    "Ann": "Aurelia",
    "Bo": "Borealis",
    "Cy": "Cygnus",
    "Di": "Draco",
    "Ed": "Eridanus",
    "Flo": "Fornax",
}
NON_PLAYERS = {"Grus": "gm", "Hydra": "computer", "Indus": "computer"}
POSTS = {
    "Ann": "expand trade 5\npublic action (40 credits): hold a festival",
    "Bo": "expand trade 1",
    "Cy": "secret action (10 credits): bribe the mint",
    "Di": "build 1 Lancer",
    "Ed": "expand industry 2",
    "Flo": "send 20 credits to Draco",
}
COUNTING = """
for (const kind of ["click", "paste"]) addEventListener(kind, (event) => event.isTrusted && step(kind), true)
"""


def begin(web):
    """The week opens with the fleets of Aurelia and Borealis at war in one place. Gives the players."""
    web.host.post("/api/games", name="g", rules="after-ether", start="1001")
    for power in (*PLAYERS.values(), *NON_PLAYERS):
        sheet = AURELIA.replace("Aurelia", power)
        web.host.post(f"{G}/powers", text=sheet.replace("Borealis Prime", "Aurelia Prime"))
    web.gm = web.host.invite("Gwen", role="gm")
    controls = [f"control {power} by {who}" for power, who in NON_PLAYERS.items()]
    web.gm.rule("\n".join(["because: the setting", "relation Aurelia to Borealis is war", *controls]))
    return {name: web.gm.invite(name, power=power) for name, power in PLAYERS.items()}


def counting(page):
    steps = []
    page.expose_function("step", lambda kind: steps.append(kind))
    page.add_init_script(COUNTING)
    page.on("domcontentloaded", lambda _: steps.append("page load"))
    page.on("dialog", lambda _: steps.append("question"))
    return steps


def judge(page):
    page.get_by_label("Orders for Grus").fill("expand trade 2")
    festival, bribe = (page.locator("form.action", has_text=words) for words in ("festival", "bribe"))
    festival.get_by_label("What comes of it").fill("The lanterns are seen from orbit.")
    festival.get_by_label("Its effects").fill("give Aurelia 15 credits")
    bribe.get_by_label("What comes of it").fill("The mint is yours.")
    bribe.get_by_label("Roll", exact=True).fill("2d6")
    bribe.get_by_label("It fails below").fill("13")
    bribe.get_by_label("If the roll fails").fill("The master of the mint is honest.")
    bribe.get_by_label("The effects of failure").fill("take Cygnus 25 credits: a fine")


@pytest.mark.parametrize("players_post", ["on the site", "on a forum"])
def test_the_week_takes_five_steps_at_most(web, served, browse, players_post):
    players, is_elsewhere = begin(web), players_post == "on a forum"
    if not is_elsewhere:
        for name, post in POSTS.items():
            players[name].submit(PLAYERS[name], post)
    page = browse(f"{served['url']}/static/icon.svg", permissions=["clipboard-read", "clipboard-write"])
    steps = counting(page)

    page.goto(f"{served['url']}/k/{web.gm.key}")
    if is_elsewhere:
        thread = "\n".join(f"{name} — 6:02 PM\n{post}" for name, post in POSTS.items())
        page.evaluate("(text) => navigator.clipboard.writeText(text)", thread)
        page.get_by_label("Paste a whole thread").press("ControlOrMeta+V")
    expect(page.locator("#orders > header")).to_contain_text("9 of 9 in")

    judge(page)
    run = page.get_by_role("button", name="Run 1001-Q1 and write the update")
    run.scroll_into_view_if_needed()
    expect(page.locator("#preview")).to_contain_text("Aurelia Prime")
    expect(page.locator("#plan")).to_contain_text("for Grus; answers 2 actions; fights at Aurelia Prime")
    run.click()

    story = page.get_by_label("The story of 1001-Q1")
    assert "hold a festival" in story.input_value()
    assert players["Ann"].get(G)["turn"] == "1001-Q1"
    story.fill("# Lanterns and lances\n\n" + story.input_value())
    expect(page.locator("#bulletin").get_by_role("heading", name="Lanterns and lances")).to_be_visible()
    page.get_by_role("button", name="Publish and copy" if is_elsewhere else "Publish", exact=True).click()
    expect(page.get_by_role("heading", name="1001-Q1 is published")).to_be_visible()
    if is_elsewhere:
        expect(page.locator("#copied")).to_contain_text("Copied: Bulletin, as BBCode")
        assert "Lanterns and lances" in page.evaluate("navigator.clipboard.readText()")
        steps.append("paste on the forum")

    assert len(steps) <= MOST_STEPS
    on_the_site = ["page load", "click", "click"]
    on_a_forum = ["page load", "paste", "click", "click", "paste on the forum"]
    assert steps == (on_a_forum if is_elsewhere else on_the_site)

    def credits(power):
        return web.gm.get(f"{G}/powers/{power}")["stock"]["credits"]

    # Each began with 500 credits, and earned 500. A point of trade costs 10.
    assert [credits(each) for each in ("Aurelia", "Cygnus", "Grus")] == [
        1000 - 50 - 40 + 15,
        1000 - 10 - 25,
        1000 - 20,
    ]
    assert "is honest" in players["Cy"].page("/games/g/powers/Cygnus/report")
    assert "The battle at Aurelia Prime" in players["Bo"].page("/games/g/battles")
    assert "Lanterns and lances" in players["Flo"].page("/games/g/bulletin")
