"""In every campaign, each number leads to its reasons, and each page to what a person would do next."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.lords_of_ether.support import transtellar
from tests.server.browsing import press, tab
from tests.support import AURELIA, BOREALIS

ARMED = {
    "military": 100,
    "designs": {"Rifles": "Infantry, 3 PP"},
    "forces": {"Guard": {"batches": {"Rifles": 2}}},
}
MAGICAL = "casters = { Mira = 2 }\nbases = { Farwatch = 100 }\n"
HOMEBREW = 'name = "{}"\nitems = {{ Granary = 1 }}\nforces.Guard.batches = {{ "Rifle Division" = 2 }}'
CAMPAIGNS = {  # two sheets, and a turn's orders for the first
    "after-ether": (MAGICAL + AURELIA, BOREALIS, "expand trade 5\nbuild 1 Lancer"),
    "lords-of-ether": (
        transtellar(**ARMED),
        transtellar("Borealis", **ARMED),
        "expand industry 2\nbuild 2 batches of Rifles",
    ),
    "homebrew": (HOMEBREW.format("Aurelia"), HOMEBREW.format("Borealis"), "build 1 Mill"),
}
NATION = "/games/g/powers/Aurelia"


def played(web, rules, more=""):
    *sheets, orders = CAMPAIGNS[rules]
    web.host.post("/api/games", name="g", rules=rules)
    for sheet in sheets:
        web.host.post("/api/games/g/powers", text=sheet)
    ann = web.host.invite("Ann", power="Aurelia")
    assert ann.submit("Aurelia", orders + more)["problems"] == []
    web.host.run()
    return ann


@pytest.mark.parametrize("rules", CAMPAIGNS)
def test_each_number_of_a_nation_is_a_link_that_explains_it(web, rules):
    ann = played(web, rules)
    pages = ann.page(NATION) + ann.page(f"{NATION}/report")
    pages = re.sub(r"(?s)<h2>Rankings.*?</table>", "", pages)  # a score's working stands under that table
    assert re.findall(r"<(?:td|dd)[^>]*>(?:<[^a][^>]*>)*[-+]?[\d,.]+<", pages) == []
    links = re.findall(r'why" href="([^"]+)"', pages + ann.page("/games/g/world"))
    by_field = {link.partition("&")[0]: unescape(link) for link in links}
    assert any("forces." in link for link in by_field)
    for link in by_field.values():
        assert "<table" in ann.page(link), link


@pytest.mark.parametrize("rules", CAMPAIGNS)
def test_an_explanation_is_headed_in_words_with_the_figure_that_was_clicked(web, rules):
    ann = played(web, rules, "\ntempo Home Fleet patrol" if rules == "after-ether" else "")
    clicked = re.findall(r'why" href="([^"]+)"[^>]*>([\d,.]+)<', ann.page(f"{NATION}/report"))
    assert len({link.partition("&")[2] for link, _ in clicked}) == 2  # the turn's opening, and its close
    for link, number in dict(clicked).items():
        if ".design&" in link:
            continue  # a count of like projects leads to the order that began them
        (title,) = re.findall(r"<h1[^>]*>(.*)</h1>", ann.page(unescape(link)))
        assert re.fullmatch(rf"[A-Z][^._]*: {number}", title), link


def test_a_late_joiner_is_told_of_the_approval_and_offered_only_turns_with_a_report(web):
    web.start().gm.run()
    cy = web.gm.invite("Cy")
    sheet = BOREALIS.replace("Borealis", "Cygnus")
    cy.post("/api/games/g/sheets", text=sheet)
    web.gm.post(f"/api/games/g/sheets/{cy.person}/approval", text=sheet)
    assert "Your sheet was approved" in cy.page("/games/g/sheet")
    assert "approved the sheet of Cygnus" in cy.page("/games/g/powers/Cygnus")

    web.gm.run()
    assert "approved the sheet" not in cy.page("/games/g/powers/Cygnus")
    report = "/games/g/powers/Cygnus/report"
    assert re.findall(r'<option value="([^"]+)"', cy.page(report)) == ["1001-Q3", "1001-Q2"]
    assert '"1001-Q2" selected' in web.gm.page(report, turn="1001-Q1")


def test_a_nation_s_page_leads_to_its_battle_where_its_own_orders_come_first(web):
    ann = played(web, "lords-of-ether", "\ndeclare war on Borealis\nmove Guard to Borealis")
    assert "Go to the battle" not in ann.page(NATION)
    web.host.post("/api/games/g/battles", place="Borealis", name="b", **web.host.place())
    assert 'href="/games/b">Go to the battle' in ann.page(NATION)
    verbs = [each["verb"] for each in ann.get("/api/games/b/powers/Aurelia/phrases")["phrases"]]
    assert set(verbs[:3]) == {"attack", "move", "trench"}


def test_several_posts_are_offered_for_mending_as_one(web):
    web.start().ann.submit("Aurelia", "A story.\n[orders]\nexpand trade 5\n[/orders]")
    second = {"text": "Orders for Aurelia, 1001-Q1\nexpand ether 1", "add": True}
    web.ann.post("/api/games/g/powers/Aurelia/orders", **second, **web.ann.place())
    web.gm.run()
    recorded = [
        web.gm.get("/api/games/g/mend", power=power, orders_of="1001-Q1")["recorded"]
        for power in ("Aurelia", "Borealis")
    ]
    assert recorded == ["expand trade 5\nexpand ether 1", ""]


def test_a_correction_starts_from_what_was_sent(tw, served, browse):
    tw.start()("submit g Aurelia -", "expand trade 5\nexpand ether 1")
    tw("run g")
    gm = browse(served["link"])
    gm.goto(served["url"] + "/games/g")
    tab(gm, "History")
    gm.get_by_text("Mend an old slip").click()
    text = gm.get_by_label("As it now stands")
    expect(text).to_have_value(AURELIA)
    gm.locator("[name=orders_of]").select_option("1001-Q1")
    expect(text).to_have_value("expand trade 5\nexpand ether 1")
    text.fill("expand trade 4\nexpand ether 1")
    gm.locator("#mend").get_by_label("Why").fill("miscopied")
    press(gm, "See what would change")
    expect(gm.locator("#mend .result").get_by_role("row", name="stock.credits")).to_contain_text("+10")
