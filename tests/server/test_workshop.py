"""A GM's own rules, through the API and in a browser."""

from playwright.sync_api import expect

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
        in web.host.post("/api/games/g/amendments", 422, **body)["problems"][0]["message"]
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


def test_the_forms_put_a_fault_at_its_blank_and_keep_a_draft(served, browse):
    page = browse(served["link"], phone=True)
    page.goto(served["url"] + "/workshop?rules=homebrew")
    page.get_by_role("button", name="Items", exact=True).click()
    page.get_by_role("button", name="Add an item").click()
    page.keyboard.type("Canal")
    canal = page.locator("details", has=page.locator("summary", has_text="Canal"))
    canal.get_by_label("Turns to build").fill("mils + 1")
    expect(canal.locator(".slip")).to_have_text("There is no figure 'mils'; did you mean 'mills'?")
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()

    page.reload()
    page.get_by_role("status").get_by_role("button", name="items › Canal › turns").click()
    expect(canal.get_by_label("Turns to build")).to_be_focused()
    page.keyboard.press("Control+A")
    page.keyboard.type("mills + 1")
    page.get_by_role("button", name="Players' manual").click()
    expect(page.locator("#shown")).to_contain_text("(mills + 1) seasons")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="File", exact=True).click()
    page.get_by_label("Or open a file").set_input_files(
        {"name": "mine.toml", "mimeType": "text/plain", "buffer": (HEAD + 'title = "Élan"').encode("utf-16")}
    )
    page.get_by_role("button", name="Game", exact=True).click()
    expect(page.get_by_label("Title")).to_have_value("Élan")
