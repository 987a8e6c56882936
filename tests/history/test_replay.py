from decimal import Decimal

from tests.history.conftest import credits
from tests.support import AURELIA
from turnwright.orders import grammar
from turnwright.systems.after_ether.processors import income


def effects(answer):
    return {(each["power"], each["field"]): (each["before"], each["after"]) for each in answer["differences"]}


def test_a_replay_under_the_same_rules_is_identical_from_any_point(played):
    for start in ("", "--from start", "--from 1001-Q2", "--from now"):
        answer = played.json(f"replay g {start}")
        assert (answer["identical"], answer["first_difference"], answer["differences"]) == (True, None, [])


def test_other_rules_name_the_first_event_that_differs_and_the_effect(played):
    paid = played.json("log g --kind changed --text 'credits: expansion'")["events"][0]["seq"]
    answer = played.json("replay g --set expansion.pricing=marginal")
    assert (answer["first_difference"]["event"], answer["first_difference"]["power"]) == (paid, "Aurelia")
    assert effects(answer)["Aurelia", "stock.credits"] == (1600, 1700)  # 100 + 200, and not 400
    assert {each["power"] for each in answer["differences"]} == {"Aurelia"}
    assert credits(played) == 1600


def test_other_rules_from_a_later_point_leave_what_came_before(played):
    assert played.json("replay g --from 1001-Q1 --set expansion.pricing=marginal")["identical"]


def test_the_orders_that_would_have_failed_are_listed(played):
    answer = played.json("replay g --set 'expansion.thresholds=[0.01, 0.02, 0.03]'")
    assert [(each["turn"], each["power"], each["line"]) for each in answer["failed"]] == [
        ("1001-Q1", "Aurelia", 3)
    ]
    assert effects(answer)["Aurelia", "stock.credits"] == (1600, 2000)


def test_so_are_those_that_would_no_longer_have_failed(played):
    played("submit g Aurelia -", "expand trade 16", status=1)
    played("run g")
    answer = played.json("replay g --set 'expansion.thresholds=[0.05, 0.1, 0.2]'")
    assert [each["text"] for each in answer["allowed"]] == ["expand trade 16"]


def test_a_sheet_that_would_have_been_refused_takes_its_power_out(played):
    answer = played.json("replay g --set design.upgrades=1")
    assert effects(answer)["Aurelia", "joined"] == (True, False)
    assert "limit is 1" in answer["failed"][0]["message"]


def test_a_change_of_code_shows_in_a_replay_and_never_in_the_past(played, monkeypatch):
    monkeypatch.setitem(income._SOURCES, "credits", ("economy",))
    assert effects(played.json("replay g"))["Borealis", "stock.credits"] == (600, 300)
    played("rebuild g")
    assert credits(played, power="Borealis") == 600


def test_the_revision_of_2016_11_05_gave_two_a_level_at_any_cost(tw):
    tw.start(AURELIA + "aptitudes = { production = 2 }\ntraits = ['Boutique Engineers']")
    tw("submit g Aurelia -", "design Bastion: Battle Armor, +3 Weaponry, +2 Armor")
    tw("run g")
    answer = tw.json("replay g --rules after-ether-2016-11-05")
    assert effects(answer)["Aurelia", "designs.Bastion.cost"] == (40 - 2 * 3, 40 - 2 * 2)
    assert ("Aurelia", "designs.Lancer.cost") not in effects(answer)


def test_a_rulebook_file_can_be_supposed(played):
    played.write("lean.toml", played("rules after-ether --toml").out.replace("share = 1", "share = 0.5"))
    answer = played.json("replay g --from 1001-Q2 --rules lean.toml")
    assert effects(answer)["Borealis", "stock.credits"] == (600, 500)
    assert effects(answer)["Aurelia", "stock.ether"] == (220, Decimal(190))


def test_a_rulebook_that_lacks_what_is_in_use_is_refused_in_mid_game(played):
    lines = played("rules after-ether --toml").out.splitlines()
    played.write("less.toml", "\n".join(line for line in lines if not line.startswith('"Fast Bombers"')))
    assert "Fast Bombers" in played("replay g --from 1001-Q1 --rules less.toml", status=1).text
    assert len(played.json("replay g --rules less.toml")["failed"]) == 2


def test_a_replay_can_be_kept_as_a_game_that_stands_by_itself(either):
    either("replay g --set expansion.pricing=marginal --into whatif")
    assert (credits(either, "whatif"), credits(either)) == (1700, 1600)
    assert either.json("verify whatif")["valid"]
    assert either.json("replay whatif")["identical"]
    assert either.json("show whatif")["commitment"] != either.json("show g")["commitment"]


def test_a_refused_replay_leaves_no_game(played):
    assert "pricing" in played("replay g --set expansion.prcing=marginal --into whatif", status=1).text
    assert [game["game"] for game in played.json("games")["games"]] == ["g"]


def test_a_what_if_game_keeps_its_rules_through_a_rewind_and_can_be_asked_what_if(played):
    played("replay g --from start --set expansion.pricing=marginal --into w")
    assert effects(played.json("replay w --from start --set expansion.pricing=total"))[
        "Aurelia", "stock.credits"
    ] == (1700, 1600)
    played("rewind w --to start --reason again")
    played("run w")
    assert credits(played, "w") == 700


def test_other_rules_in_mid_game_reprice_the_designs(played):
    answer = played.json("replay g --from now --set design.per_upgrade=10")
    assert effects(answer)["Aurelia", "designs.Lancer.cost"] == (50, (15 + 20) * 2)


def test_a_refusal_in_other_words_is_no_difference(played, monkeypatch):
    played("submit g Aurelia -", "[orders]\nwhistle a tune\n[/orders]", status=1)
    played("run g")
    monkeypatch.setattr(grammar, "_IF_STORY", "another version says this")
    assert "another version says this" in played("check g Aurelia -", "[orders]\nhum\n[/orders]", 1).text
    assert played.json("replay g")["identical"]
