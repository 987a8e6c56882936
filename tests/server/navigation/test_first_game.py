"""What the pages tell someone who has not read the manual."""

import html
import re

import pytest

from tests.server.support import Web


def test_an_empty_desk_leads_to_the_map_then_the_nations_then_the_players(web):
    web.host.post("/api/games", name="g", rules="homebrew")
    steps = re.search(r"(?s)No power has joined yet.*?</section>", web.host.page("/games/g/desk"))[0]
    pages = re.findall(r'href="/games/g/(.+?)"', steps)
    assert pages.index("map/new") < pages.index("move-in") < pages.index("people")


@pytest.mark.parametrize(
    ("url", "is_warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.20", False)]
)
def test_the_gm_is_warned_of_links_that_no_phone_could_open(web, url, is_warned):
    page = Web(web.start().store, base_url=url).host.page("/games/g/people")
    assert ("open only on this computer" in page) == is_warned


def test_the_editor_opens_on_its_title_alone_with_the_examples_beside_it(web):
    page = html.unescape(web.start().ann.page("/games/g/powers/Aurelia/orders"))
    assert re.search(r"(?s)<textarea.*?>(.*?)</textarea>", page)[1].strip() == "Orders for Aurelia, 1001-Q1"
    assert "expand logistics 10" in page.partition("What you can write")[2]


def test_a_players_report_leads_to_the_bulletin_of_its_turn(web):
    web.start().gm.run()
    assert 'href="/games/g/bulletin?turn=1001-Q1"' in web.ann.page("/games/g/powers/Aurelia/report")
