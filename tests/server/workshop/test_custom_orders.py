"""A GM's own orders and intelligence, on the pages and through the API."""

from tests.homebrew.support import HEAD, sheet
from tests.server.browsing import press, told

RULES = f"""{HEAD}
[orders.Spy]
form = "spy on {{target}}"
cost = {{ gold = 5 }}
roll = "1d6 + target.people"
results.Report = {{ from = 1, reveals = ["gold"], target_gives = {{ food = -1 }} }}
"""


def test_a_spy_is_ordered_by_a_button_and_its_findings_are_on_the_rival_s_page(web):
    web.host.post("/api/games", name="g", rulebook=RULES, start="1200")
    for text in (sheet(), sheet("Moor").replace("gold = 100", "gold = 7777")):
        web.host.post("/api/games/g/powers", text=text)
    ann = web.host.invite("Ann", power="Vale")
    assert "spy on TARGET" in ann.page("/games/g/rules")
    assert "Orders of your own" in web.host.page("/games/g/workshop")
    phrases = ann.get("/api/games/g/powers/Vale/phrases")["phrases"]
    [spy] = [each for each in phrases if each["verb"] == "spy"]
    assert spy["blanks"][0]["choices"] == ["Moor"]
    ann.page("/games/g/powers/Moor", 422)

    ann.submit("Vale", "spy on Moor")
    web.host.run()
    assert 'href="/games/g/powers/Moor"' in ann.page("/games/g/world")
    assert "7,777" in ann.page("/games/g/powers/Moor")
    assert list(ann.get("/api/games/g/powers/Moor")["known"]) == ["gold"]
    assert "Spy" in ann.page("/games/g/powers/Vale/explain", field="intelligence.Moor.gold.value")


EMBARGO = """[orders.Embargo]
form = "embargo {target}"
cost = { credits = 7 }
roll = "1d6 + target.industry"
results.Done = { target_gives = { credits = "-target.trade / 100" }, text = "Ports: <b>shut</b> #1" }
"""


def define(web, text, status=200, **more):
    body = {"text": text, "reason": "a quarrel", **web.gm.place(), **more}
    return web.gm.post("/api/games/g/own-orders", status, **body)


def test_a_published_game_gets_an_order_from_the_form_and_loses_it_again(web):
    web.start()
    assert "/own-orders" in web.gm.page("/games/g/rules")
    assert "/own-orders" not in web.ann.page("/games/g/rules")
    [problem] = define(web, EMBARGO.replace("target.industry", "target.indstry"), 422)["problems"]
    assert problem["line"] == 4
    assert "did you mean 'industry'" in problem["message"]
    version = web.gm.get("/api/games/g/rulings")["rules_version"]
    define(web, EMBARGO, version=version)
    define(web, "", 409, version=version)
    assert "embargo TARGET" in web.ann.page("/games/g/rules")
    assert "&lt;b&gt;shut" in web.gm.page("/games/g/own-orders")

    web.ann.submit("Aurelia", "embargo Borealis")
    web.gm.run()
    assert "Embargo" in web.ann.page("/games/g/powers/Aurelia/explain", field="credits")
    theirs = web.bo.page("/games/g/powers/Borealis/explain", field="credits")
    assert "Foreign interference" in theirs
    assert "Embargo" not in theirs

    define(web, EMBARGO.replace("cost = { credits = 7 }", ""))
    assert "7 credits" not in web.ann.page("/games/g/rules")
    define(web, "")
    assert "embargo TARGET" not in web.ann.page("/games/g/rules")
    web.gm.get("/api/games/g/verify")


def test_the_last_order_can_be_taken_away_in_the_form(web, served, browse):
    define(web.start(), EMBARGO)
    page = browse(f"{served['url']}/k/{web.gm.key}")
    page.goto(f"{served['url']}/games/g/own-orders")
    page.get_by_text("As a file").click()
    page.get_by_label("Its text").fill("")
    page.get_by_label("Reason").fill("peace")
    press(page, "Put them in force")
    told(page).to_contain_text("The orders are in force")
    assert "embargo TARGET" not in web.ann.page("/games/g/rules")


def test_each_starter_game_is_offered_and_opens_in_the_workshop(web):
    page = web.host.page("/new")
    for name in ("homebrew", "landfall", "masquerade"):
        assert f'<option value="{name}">' in page
        assert f'href="/workshop?rules={name}"' in page
    assert "denounce {target}" in web.host.page("/workshop", rules="masquerade")
