"""Each person has a few tabs, and each page shows where it lies among them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import AURELIA, BOREALIS

G = "/games/g"


def rows(html):
    """Each row of the navigation, as its links' addresses by their labels."""
    return [
        {label: path for path, label in re.findall(r'<a href="([^"]+)"[^>]*>([^<]+)', row)}
        for row in re.findall(r'<nav class="(?:tabs|pages)".*?</nav>', html, re.DOTALL)
    ]


def marked(html):
    return re.findall(r'aria-current="\w+">([^<]+)', html)


@pytest.mark.parametrize(
    ("who", "wanted"),
    [
        ("gm", "desk rulings summary bulletin world map battles people deadlines rules history"),
        ("ann", "Aurelia report orders deals designer world battles bulletin deadlines rules history"),
    ],
)
def test_five_tabs_at_most_lead_to_every_page(web, who, wanted):
    person = getattr(web.start(), who)
    tabs = rows(person.page(f"{G}/rules"))[0]
    assert len(tabs) <= 5
    reached = {path for first in tabs.values() for path in rows(person.page(first))[-1].values()}
    assert {path.rpartition("/")[2] for path in reached} >= set(wanted.split())


def test_a_page_marks_its_tab_and_itself(web):
    web.start()
    assert marked(web.ann.page(f"{G}/powers/aurelia/deals")) == ["Orders", "Deals"]
    assert marked(web.gm.page(f"{G}/map/new")) == ["World", "Map"]


def test_a_gm_who_visits_a_power_is_offered_its_pages(web):
    page = web.start().gm.page(f"{G}/powers/Borealis/orders")
    assert marked(page) == ["Orders"]
    assert rows(page)[1]["Report"] == f"{G}/powers/Borealis/report"


def test_no_page_scrolls_sideways_on_a_small_phone_and_a_wide_table_says_that_it_does(web, served, browse):
    name = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    web.start(AURELIA, BOREALIS, AURELIA.replace("Aurelia", name)).gm.run()
    page = browse(f"{served['url']}/k/{web.gm.key}")
    page.set_viewport_size({"width": 320, "height": 600})
    for path in ("desk", "people", f"powers/{name}", "world"):
        page.goto(f"{served['url']}{G}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    expect(page.locator(".scroll.overflowing").first).to_have_attribute("tabindex", "0")
