"""What a GM may do by mistake, and how it is asked about or taken back."""

from tests.support import AURELIA

G = "/api/games/g"


def test_seating_a_player_again_takes_their_power_only_when_told_to(web):
    web.start()
    assert web.gm.post(f"{G}/seats", person=web.ann.person)["power"] == "Aurelia"
    assert web.gm.post(f"{G}/seats", person=web.ann.person, power=None)["power"] is None


def test_a_power_is_retired_and_restored_whatever_its_name_holds(web):
    web.start()
    name = "Rock and Roll because Art"
    web.host.post(f"{G}/powers", text=AURELIA.replace("Aurelia", name))
    web.gm.post(f"{G}/retirements", power=name, retired=True, reason="it left: #sad", **web.gm.place())
    assert web.gm.get(G)["powers"] == ["Aurelia", "Borealis"]
    assert f"Restore {name}?" in web.gm.page("/games/g/people")
    web.gm.post(f"{G}/retirements", power=name, retired=False, reason="it is back", **web.gm.place())
    assert name in web.gm.get(G)["powers"]


def test_a_rewind_names_what_it_undoes_and_can_be_taken_back(web):
    web.start()
    for _ in range(3):
        web.gm.run()
    web.ann.submit("Aurelia", "expand industry 5")
    web.gm.rule("adjust Aurelia credits by 7: a gift")
    before = web.gm.get(f"{G}/powers/Aurelia")
    page = web.gm.page("/games/g/history")
    assert "Go back to just after 1001-Q1? This undoes 2 quarters, 1001-Q2 to 1001-Q3" in page
    assert "Take a rewind back" not in page

    web.gm.post(f"{G}/rewind", to="start", reason="a <b>slip</b>", **web.gm.place())
    assert "From 1001-Q4 to 1001-Q1: a &lt;b&gt;slip" in web.gm.page("/games/g/history")
    (rewind,) = web.gm.get(f"{G}/rewinds")["rewinds"]
    web.gm.post(f"{G}/rewind", to=str(rewind["event"]), reason="a mistake", **web.gm.place())

    assert web.gm.get(f"{G}/powers/Aurelia")["stock"] == before["stock"]
    assert web.ann.get(f"{G}/powers/Aurelia/orders")["posts"] == ["expand industry 5"]
    assert web.gm.get(f"{G}/verify")["problems"] == []
