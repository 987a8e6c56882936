"""Every system of battles has all its pages, and odds."""

import pytest

from tests.battles.test_examples import BY_SYSTEM, orders_of


@pytest.mark.parametrize("system", BY_SYSTEM)
def test_a_battle_is_shown_and_ordered_on_the_web(web, system):
    file = BY_SYSTEM[system]
    side = web.host.post("/api/battles", name="b", text=file.read_text(encoding="utf-8"))["sides"][0]
    player, orders = web.host.invite("Ann", "b", power=side), orders_of(file, side)
    assert "The units" in web.host.page("/games/b/field")
    assert player.post("/api/games/b/odds", text=orders, trials=5)["trials"] == 5
    assert "<svg" in player.page(f"/games/b/powers/{side}/orders")
    phrases = player.get(f"/api/games/b/powers/{side}/phrases")["phrases"]
    assert any(blank["choices"] for phrase in phrases for blank in phrase["blanks"][1:])

    player.submit(side, orders, "b")
    web.host.run("b")
    field = player.page(f"/games/b/powers/{side}")
    assert "What you saw" in field
    assert " style=" not in field
    assert "Carry them out" in web.host.page("/games/b/rulings")
    assert ("Fight it out" in web.host.page("/games/b/desk")) == (system != "troop-quality")


def test_a_blank_offers_what_any_of_the_sides_units_could_name(web):
    web.host.post("/api/battles", name="b", text=BY_SYSTEM["attack-types"].read_text(encoding="utf-8"))
    phrases = web.host.get("/api/games/b/powers/Expedition/phrases")["phrases"]
    attack = next(phrase for phrase in phrases if phrase["verb"] == "attack")
    assert [blank["choices"] for blank in attack["blanks"]] == [
        ["Merc", "Nomad"],
        ["Combot", "Creeper"],
        ["Lazer", "Knife", "Bow", "Grenade"],
    ]
