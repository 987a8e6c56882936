"""Battles on the web, with allies, forks and pages that were left open."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.campaign.war.support import AURELIA, BOREALIS, CYGNUS, at_war, force, rule
from tests.server.browsing import press, told

SIDE = "Aurelia and Cygnus"
POWER = f"/api/games/b/powers/{SIDE}"
SHIP, FIGHTERS = "Small Warship 1", "Dogfighters 1"
SUNK = f"because: a test\nadjust {SHIP} power to 0\nend in a draw"


@pytest.fixture
def war(web):
    web.start(AURELIA, BOREALIS, CYGNUS)
    web.cy = web.gm.invite("Cy", power="Cygnus")
    web.gm.rule("because: a test\nrelation Aurelia to Borealis is war\nrelation Cygnus to Borealis is war")
    return web


@pytest.fixture
def engaged(war):
    war.gm.post("/api/games/g/battles", place="Prime", name="b", **war.gm.place())
    return war


def units(web):
    return web.gm.get("/api/games/b/world")["units"]


def step_back(web, unit):
    x, y = units(web)[unit]["at"]
    return f"{unit}: move to {x - 1},{y}", [x - 1, y]


def run_round(web):
    """The enemy holds its fire, so no unit's move depends on the dice."""
    web.bo.submit("Borealis", "pass", "b")
    web.gm.run("b")


def mark(player, ready=True):
    player.request("PUT", f"{POWER}/ready", {"ready": ready, **player.place("b")})


def version_in(page, route):
    form = re.search(rf'data-api="/api/games/g/{route}".*?</form>', page, re.DOTALL)[0]
    return re.search(r'name="version" value="(\w+)"', form)[1]


def test_each_ally_orders_its_own_units_and_keeps_its_own_post(engaged):
    (anns, ship_to), (cys, fighters_to) = step_back(engaged, SHIP), step_back(engaged, FIGHTERS)
    seen = engaged.cy.get(f"{POWER}/orders")["version"]
    engaged.ann.submit(SIDE, anns, "b")
    sent = engaged.cy.post(
        f"{POWER}/orders", text=f"{cys}\n{SHIP}: pass", version=seen, **engaged.cy.place("b")
    )
    assert (sent["replaced"], [line["status"] for line in sent["orders"]]) == (0, ["done", "refused"])
    assert engaged.ann.get(f"{POWER}/orders")["posts"] == [anns]
    assert SHIP not in engaged.cy.get(f"{POWER}/template")["template"]
    assert engaged.ann.submit(SIDE, anns, "b")["replaced"] == 1
    run_round(engaged)
    assert (units(engaged)[SHIP]["at"], units(engaged)[FIGHTERS]["at"]) == (ship_to, fighters_to)
    assert engaged.gm.post("/api/games/b/replay")["identical"]


def test_a_nations_page_names_the_forces_that_a_battle_holds_today(engaged):
    for at in ("now", "start"):
        page = engaged.ann.page("/games/g/powers/Aurelia", at=at)
        assert "The battle b holds Fleet." in page
        assert 'href="/games/b">Go to the battle' in page


def test_an_allys_editor_holds_only_its_own_orders(engaged):
    engaged.ann.submit(SIDE, "Aurelia: orders for round 1\nstance hold # Ann wrote this", "b")
    assert engaged.cy.get(f"{POWER}/phrases")["phrases"][0]["blanks"][0]["choices"] == [FIGHTERS]
    page = unescape(engaged.cy.page(f"/games/b/powers/{SIDE}/orders"))
    assert "Ann wrote this" not in page
    assert "No orders have been sent" in page
    assert "Ann wrote this" in engaged.ann.page(f"/games/b/powers/{SIDE}/orders")


def test_doctrine_plays_an_ally_that_sends_nothing(engaged):
    before = units(engaged)
    engaged.ann.submit(SIDE, "pass", "b")
    run_round(engaged)
    assert units(engaged)[SHIP]["at"] == before[SHIP]["at"]
    assert units(engaged)[FIGHTERS]["at"] != before[FIGHTERS]["at"]
    assert "Cygnus sent none" in engaged.ann.page(f"/games/b/powers/{SIDE}")


def test_the_gm_orders_for_one_ally_or_the_whole_side(engaged):
    assert '"Cygnus"' in engaged.gm.page("/games/b/desk")
    engaged.gm.submit("Cygnus", "pass", "b")
    assert engaged.cy.get(f"{POWER}/orders")["posts"] == ["pass"]
    line, place = step_back(engaged, FIGHTERS)
    engaged.gm.submit(SIDE, line, "b")
    run_round(engaged)
    assert units(engaged)[FIGHTERS]["at"] == place
    engaged.ann.request("GET", "/api/games/b/powers/Cygnus/orders", status=403)


def test_a_mend_of_one_allys_orders_leaves_the_others(engaged, tw):
    (anns, ship_to), (cys, fighters_to) = step_back(engaged, SHIP), step_back(engaged, FIGHTERS)
    engaged.ann.submit(SIDE, anns, "b")
    engaged.cy.submit(SIDE, "pass", "b")
    run_round(engaged)
    tw("mend b Cygnus --turn round-1 --orders - --reason slip --adopt", cys)
    assert (units(engaged)[SHIP]["at"], units(engaged)[FIGHTERS]["at"]) == (ship_to, fighters_to)


def test_a_deadline_counts_each_ally(engaged):
    mark(engaged.ann)
    assert engaged.gm.get("/api/games/b/status")["waiting"] == ["Cygnus", "Borealis"]
    engaged.ann.submit(SIDE, "pass", "b")
    mark(engaged.ann)
    assert not engaged.gm.get("/api/games/b/status")["powers"][0]["sent"]
    engaged.cy.submit(SIDE, "pass", "b")
    assert engaged.gm.get("/api/games/b/clock")["ready"] == ["Aurelia"]
    assert engaged.bo.get("/api/games/b/clock")["ready"] == []
    mark(engaged.cy)
    assert engaged.ann.get("/api/games/b/clock")["ready"] == ["Aurelia", "Cygnus", SIDE]
    engaged.gm.invite("Dee", power="Cygnus", alone=True)
    assert engaged.gm.get("/api/games/b/clock")["ready"] == ["Aurelia"]


def test_a_seat_in_a_fork_opens_only_the_forks_battle(engaged):
    engaged.gm.post("/api/games/g/forks", name="practice")
    dee = engaged.gm.invite("Dee", "practice", power="Borealis")
    dee.get("/api/games/b/powers/Borealis/orders", 404)
    dee.submit("Borealis", "stance withdraw", "practice-b")
    assert engaged.bo.get("/api/games/b/powers/Borealis/orders")["posts"] == []
    engaged.bo.get("/api/games/practice-b", 404)
    assert 'href="/games/practice-b"' in dee.page("/games/practice/powers/Borealis")
    assert "practice-b" in engaged.gm.page("/games/practice/battles")
    assert [each["game"] for each in engaged.host.get("/api/games")["games"]] == ["g", "practice"]


@pytest.mark.parametrize("act", ["settle", "call-off"])
def test_a_page_from_before_the_battle_ended_drops_no_loss(engaged, act):
    old = version_in(engaged.gm.page("/games/g/battles"), f"battles/{act}")
    engaged.gm.rule(SUNK, "b")
    engaged.gm.post(f"/api/games/g/battles/{act}", 409, battle="b", version=old)
    new = version_in(engaged.gm.page("/games/g/battles"), "battles/settle")
    engaged.gm.post("/api/games/g/battles/settle", battle="b", version=new)
    assert engaged.gm.get("/api/games/g/powers/Aurelia")["forces"]["Fleet"]["batches"] == {"Lancer": 1}


def test_a_page_from_before_more_units_came_opens_no_battle_without_them(war):
    old = version_in(war.gm.page("/games/g/battles"), "battles")
    text = war.gm.get("/api/games/g/battles/file", place="Prime")["battle_file"]
    war.gm.rule("give Aurelia 1 Lancer into Fleet: a test")
    fields = {"place": "Prime", "name": "b", **war.gm.place()}
    assert war.gm.post("/api/games/g/battles", 409, version=old, text=text, **fields)["text"] == text
    war.gm.post(
        "/api/games/g/battles", version=version_in(war.gm.page("/games/g/battles"), "battles"), **fields
    )
    assert "Small Warship 3" in units(war)


def test_in_a_browser_an_old_page_is_refused_and_then_shows_the_true_result(tw, served, browse):
    at_war(tw)
    gm = browse(served["link"])
    gm.goto(f"{served['url']}/games/g/battles")
    rule(tw, "give Aurelia 1 Lancer into Fleet")
    press(gm, "Open the battle")
    expect(gm.get_by_text("have changed since you looked")).to_be_visible()
    gm.get_by_text("Name it, or change the field first").click()
    gm.get_by_label("Name", exact=True).fill("b")
    file = gm.get_by_label("Battle file")
    file.fill(file.input_value().replace("Small Warship 3", "Flagship"))
    press(gm, "Open the battle")
    told(gm).to_contain_text("no unit Small Warship 3")

    gm.goto(f"{served['url']}/games/g/battles")
    tw("gm b -", SUNK)
    gm.get_by_text("Its losses so far").click()
    press(gm, "Let this result stand")
    expect(gm.get_by_text("has been fought further")).to_be_visible()
    press(gm, "Let this result stand")
    told(gm).to_contain_text("The result stands")
    assert force(tw)["batches"] == {"Lancer": 2}
