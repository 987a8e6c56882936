"""A second campaign system, through the server's ordinary routes."""

from tests.lords_of_ether.support import nation, transtellar


def test_a_player_applies_plays_and_reads_every_page(web):
    web.host.post("/api/games", name="g", rules="lords-of-ether")
    ann, dear = web.host.invite("Ann"), transtellar(military=3200)

    checked = ann.post("/api/games/g/sheets/check", text=dear)
    assert (checked["points"]["left"], len(checked["problems"])) == (-5, 1)
    assert "5 more than the 550" in ann.post("/api/games/g/sheets", 422, text=dear)["problems"][0]["message"]
    assert web.host.get("/api/games/g/sheets")["sheets"] == []

    ann.post("/api/games/g/sheets", text=transtellar())
    assert "Starting points" in web.host.page("/games/g/desk")
    web.host.post(f"/api/games/g/sheets/{ann.person}/approval", text=transtellar())
    web.host.post("/api/games/g/powers", text=nation("Borealis"))
    assert ann.submit("Aurelia", "expand industry 2")["problems"] == []
    web.host.run()

    assert "Under construction" in ann.page("/games/g/powers/Aurelia")
    assert "2 industry at Aurelia" in ann.page("/games/g/powers/Aurelia/report")
    assert "40 housed members" in ann.page("/games/g/powers/Aurelia/explain", field="monthly.wealth")
    phrases = {each["verb"]: each for each in ann.get("/api/games/g/powers/Aurelia/phrases")["phrases"]}
    assert "physics" in phrases["research"]["blanks"][0]["choices"]
    for page in (
        "powers/Aurelia/orders",
        "rules",
        "world",
        "history",
        "desk",
        "rulings",
        "summary",
        "battles",
    ):
        web.host.page(f"/games/g/{page}")
