"""A GM's own orders and intelligence, on the pages and through the API."""

from tests.homebrew.support import HEAD, sheet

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
