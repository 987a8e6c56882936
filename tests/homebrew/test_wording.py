"""A GM's own game speaks in its own words: of items, and of rules by the titles of their forms."""

import re

import pytest

from tests.homebrew.support import HEAD, YEAR, sheet
from tests.server.support import Web
from turnwright.commands.actors import Actor
from turnwright.commands.inputs import Source
from turnwright.commands.workshop.preview import preview
from turnwright.store import Store

RULES = HEAD + YEAR + '[items.Pike]\ncost = { gold = 1 }\nmob = { type = "Infantry" }\n'
FORCES = """forces.Host = { location = "Moor", items = { Pike = 4 } }
projects = [{ design = "Farm", count = 2, turns_left = 5 }]"""
ORDERS = """build 2 Pike
form Guard at Moor
transfer 1 Pike from Host to Guard
send 1 Pike from Host to Moor
scrap 1 Pike from Host
scrap 50 Pike from Host
transfer 1 Pike from Host to Host
disband Host
cancel 9 Farm
build 99999 Pike
merge Guard into Host"""
PAGES = "/desk /rulings /rules /world /battles /history /summary /bulletin /sheet /workshop"
OWN_PAGES = " /explain?field=forces.Host.batches.Pike /orders /report /deals"
G = "/api/games/g"


@pytest.fixture
def gm(tmp_path):
    with Store.open(str(tmp_path / "web.db"), create=True) as store:
        yield Web(store).host


def test_no_page_report_button_or_refusal_speaks_of_batches(gm):
    gm.post("/api/games", name="g", rulebook=RULES, start="1200")
    gm.post(f"{G}/powers", text=sheet(more=FORCES))
    gm.post(f"{G}/powers", text=sheet("Moor", "forces.Levy.items = { Pike = 1 }"))
    gm.rule("relation Vale to Moor is war: a feud\ngive Vale 1 Pike: a gift")
    check = {"text": ORDERS}
    said = [gm.request("POST", f"{G}/powers/Vale/check", check, None, format="fragment").json()["text"]]
    gm.request("POST", f"{G}/powers/Vale/orders", check | gm.place(), None)
    gm.run()
    for ruling in ("lose Vale 90 Pike from Host: a flood", "lose Vale", "damage Vale Pike"):
        said.append(str(gm.post(f"{G}/rulings", 422, text=ruling, **gm.place())["problems"]))
    said += [gm.page(f"/games/g/powers/Vale{page}") for page in OWN_PAGES.split(" ")]
    said += [gm.page(f"/games/g{page}") for page in PAGES.split()]

    assert "Host handed 1 × Pike to Moor" in gm.page("/games/g/history")
    assert gm.get(f"{G}/powers/Vale")["forces"]["Host"]["batches"] == {"Pike": 2}
    gm.post(f"{G}/battles", place="Moor", name="clash", **gm.place())
    gm.post("/api/games/clash/fight-out", **gm.place("clash"))
    said += [gm.page("/games/g/battles"), gm.page("/games/clash/summary")]
    without_addresses = re.sub(r'href="[^"]*"', "", "\n".join(said))
    assert re.findall(r".{0,40}batch.{0,20}", without_addresses, re.IGNORECASE) == []


def test_players_are_told_of_changes_in_words_with_the_old_values(tw):
    tw("new g --rules - --start 1200", RULES)
    tw("join g -", sheet())
    amended = RULES.replace("turns = 2", "turns = 3").replace('people = "FLOOR(people * 10%)"', "")
    tw(
        "amend g - --reason balance",
        amended + "[items.Statue]\ncost = { gold = 5 }\nkept = false\n[books]\nopen = true",
    )
    tw("gm g -", "set items.Farm.cost.gold = 30: too dear")
    tw("run g")
    report, manual = tw("report g Vale").text, tw("rules g --game").text
    for sentence in (
        "Item Farm, turns to build: now 3, and was 2.",
        "Each year (people): gone, and was FLOOR(people * 10%).",
        "Item Statue: now cost: gold (5); kept once built: no.",
        "Books, open to all: now yes, and was no.",
        "Item Farm, cost (gold): now 30, and was 40 + farms * 2.",
    ):
        assert sentence in report
    assert "Item Farm, cost (gold)" in manual
    assert not re.search(r"items\.|each_year", report + manual)


def test_a_game_starts_in_mid_year_and_its_year_ends_on_time(tw):
    rules = RULES.replace("stocks =", 'first_year = 1200\nfirst_turn = "autumn"\nstocks =')
    assert tw.json("new g --rules -", rules)["turn"] == "1200-Autumn"
    tw("join g -", sheet())
    tw("run g --turns 2")
    assert tw.json("show g Vale")["ratings"]["people"] == 22
    assert "first turn cannot change" in tw("amend g - --reason x", rules.replace("autumn", "Winter"), 1).text
    assert "did you mean 'Autumn'" in tw("preview -", rules.replace("autumn", "autum"), 1).text


def test_a_preview_whose_formulas_or_orders_fail_says_that_it_is_broken():
    def faults(rules):
        return preview(Actor.owner(), Source("rules", rules), turns=2).data["faults"]

    assert faults(RULES) == []
    broken = (
        RULES.replace("people * 2", "1 / people")
        + '[derived]\nshare = "1 / farms"\n[sample]\norders = "build 1 Frm"'
    )
    income, derived, order = faults(broken)
    assert "1 / people" in income
    assert "1 / farms" in derived
    assert "`build 1 Frm` is refused every time" in order
