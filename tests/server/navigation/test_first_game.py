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


def test_the_desk_says_when_the_map_is_in(web):
    web.host.post("/api/games", name="g", rules="homebrew")
    assert "<b>The map</b> is in" not in web.host.page("/games/g/desk")
    web.host.post("/api/games/g/map/generate", seed="coast", places=12, **web.host.place())
    assert "<b>The map</b> is in" in web.host.page("/games/g/desk")


def test_after_a_held_turn_is_undone_the_gm_is_not_sent_to_write_its_update(web):
    web.start().gm.post("/api/games/g/run", hold=True, **web.gm.place())
    assert "Write the update" in web.gm.page("/games/g/history")
    web.gm.post("/api/games/g/rewind", to="start", reason="a lost post", **web.gm.place())
    page = web.gm.page("/games/g/history")
    assert "Write the update" not in page
    assert "Let the players send orders" in page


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
