"""The desk takes the orders of the powers with no player."""

from playwright.sync_api import expect


def test_the_gm_gives_one_power_s_orders_and_overrules_the_computer_s(web, served, browse):
    web.start()
    web.gm.rule("control Aurelia by gm: mine\ncontrol Borealis by computer: no player")
    page = browse(f"{served['url']}/k/{web.gm.key}")
    page.goto(f"{served['url']}/games/g/desk")
    expect(page.get_by_text("2 of 2 in")).to_be_visible()
    page.get_by_text("What the computer").click()
    expect(page.get_by_label("Orders for Borealis")).not_to_be_empty()
    page.get_by_label("Orders for Aurelia").fill("build 1 Lancer")
    page.get_by_role("button", name="Send now", exact=True).click()
    expect(page.get_by_text("sent 1 line")).to_have_count(1, timeout=30_000)
    page.get_by_label("Orders for Borealis").fill("pass")
    page.get_by_role("button", name="Overrule the computer").click()
    expect(page.get_by_text("sent 1 line")).to_have_count(2)
    powers = web.gm.get("/api/games/g/unplayed")["powers"]
    assert [(each["posts"], each["plan"]) for each in powers] == [
        (["build 1 Lancer"], None),
        (["pass"], None),
    ]
