"""A GM's own rules, through the API."""

from tests.homebrew.support import HEAD, YEAR, sheet

RICHER = HEAD + YEAR.replace("people * 2", "people * 3")


def start(web):
    web.host.post("/api/games", name="g", rulebook=HEAD + YEAR, start="1200")
    web.host.post("/api/games/g/powers", text=sheet())
    return web.host.invite("Ann", power="Vale")


def test_players_read_the_manual_of_the_rules_in_force(web):
    ann = start(web)
    assert "gold changes by people * 2" in ann.page("/games/g/rules")
    web.host.post("/api/games/g/amendments", rulebook=RICHER, reason="a tax", **web.host.place())
    assert "gold changes by people * 3" in ann.page("/games/g/rules")
    assert "Amend the rules" not in ann.page("/games/g/rules")


def test_an_amendment_written_from_older_rules_undoes_nothing(web):
    start(web)
    version = web.host.page("/games/g/workshop").split('data-version="')[1].partition('"')[0]
    web.host.rule("set each_turn.food = 1: manna")
    body = {"rulebook": RICHER, "reason": "a tax", "replaces": version, **web.host.place()}
    assert (
        "have changed since"
        in web.host.post("/api/games/g/amendments", 409, **body)["problems"][0]["message"]
    )


def test_words_in_a_rulebook_stay_text(web):
    rulebook = HEAD + 'about = "<script>x</script>"\n[items."<img src=x>"]\n[sample]\norders = "build 1 <b>"'
    web.host.post("/api/games", name="g", rulebook=rulebook)
    shown = [web.host.page("/games/g/rules"), web.host.page("/games/g/workshop")]
    for route in ("manual", "preview"):
        shown.append(
            web.host.request(
                "POST", f"/api/workshop/{route}", {"rulebook": rulebook}, format="fragment"
            ).json()["text"]
        )
    assert [tag for tag in ("<script>x", "<img src=x") for page in shown if tag in page] == []


def test_only_a_game_whose_gm_writes_the_rules_has_forms(web):
    web.host.post("/api/workshop/check", rulebook=HEAD + YEAR)
    [problem] = web.host.post("/api/workshop/check", 422, rulebook='system = "after-ether"')["problems"]
    assert problem["message"] == "the rules of after-ether are not written in forms"
