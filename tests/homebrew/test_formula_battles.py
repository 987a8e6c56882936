"""Battles decided by a formula for strength and one for losses."""

import pytest

from tests.homebrew.support import HEAD, Game, faults, sheet
from turnwright.campaign.war.accounts import BattleFought
from turnwright.events.orders import Flagged

ITEMS = """
[items.Foot]
mob = { power = 10 }
[items.Horse]
mob = { power = 30 }
[places.Ford]
owner = "Moor"
"""


def rules(strength="TROOPS()", losses="IF(WON(), 25%, 50%)", more=""):
    return f'{ITEMS}{more}\n[battle]\ndecided_by = "formula"\nstrength = "{strength}"\nlosses = "{losses}"\n'


def nation(name, people=20, **items):
    owned = ", ".join(f"{item} = {count}" for item, count in items.items())
    return sheet(name, f"items = {{ {owned} }}").replace("people = 20", f"people = {people}")


VALE, MOOR = nation("Vale", Foot=4, Horse=4), nation("Moor", 37, Foot=10)
TO_THE_FORD = (
    "because: a test\nrelation Vale to Moor is war\nplace Vale Reserve at Ford\nplace Moor Reserve at Ford"
)


def fought(tables, *sheets, seed="test", more=""):
    game = Game(tables, *sheets or (VALE, MOOR), seed=seed)
    game.gm(f"{TO_THE_FORD}\n{more}")
    game.run()
    return game


def winners(game):
    return [event.winner for event in game.events if isinstance(event, BattleFought)]


def test_the_stronger_wins_and_each_loses_its_share_of_every_kind():
    game = fought(rules())  # 40 + 120 = 160, against 100
    assert winners(game) == ["Vale"]
    assert game.show("Vale")["items"] == {"Foot": 3, "Horse": 3}
    assert game.show("Moor")["items"]["Foot"] == 5
    assert "Moor had 100, and Vale had 160" in game.report("Moor")


@pytest.mark.parametrize(
    ("strength", "winner"),
    [
        ("TROOPS() * IF(DEFENDING(), 2, 1)", "Moor"),  # 160 against 200
        ("TROOPS() * IF(DEFENDING(), 1.6, 1)", None),
        ("FIGHTING(Foot) + FIGHTING(horse)", "Moor"),  # 8 against 10
        ("people", "Moor"),
    ],
)
def test_strength_asks_about_the_battle_and_the_nation(strength, winner):
    assert winners(fought(rules(strength))) == [winner]


def test_losses_can_follow_the_ratio_and_never_pass_the_whole():
    game = fought(rules(losses="2 * ENEMY() / STRENGTH() - 1"))  # 25% and 220%
    assert game.show("Vale")["items"] == {"Foot": 3, "Horse": 3}
    assert not game.show("Moor")["items"].get("Foot")


def test_allies_add_their_strength():
    more = "relation Fen to Vale is war\nplace Fen Reserve at Ford"
    game = fought(rules(), VALE, MOOR, nation("Fen", Horse=4), more=more)  # 160 against 100 + 120
    assert winners(game) == ["Fen and Moor"]
    assert game.show("Fen")["items"]["Horse"] == 3


def test_a_part_of_an_item_is_the_chance_to_lose_it():
    game = Game(rules(losses="30%"), nation("Vale", Foot=1), nation("Moor", Foot=1))
    game.gm(TO_THE_FORD)
    game.run()
    for power in ("Vale", "Moor"):
        (roll,) = next(e.rolls for e in game.events if e.kind == "battle_reported" and e.power == power)
        assert game.show(power)["items"].get("Foot", 0) == (0 if roll.faces[0] <= 30 else 1)


def test_a_nation_is_shown_only_its_own_working():
    game = fought(rules("TROOPS() + people"))
    assert "100 + 37" in game.report("Moor")
    assert "100 + 37" not in game.report("Vale")


def test_a_strength_with_no_value_leaves_the_battle_to_the_gm():
    game = fought(rules("1 / FIGHTING(Horse)"))
    assert winners(game) == []
    assert game.show("Moor")["items"]["Foot"] == 10
    assert any("left to you" in event.message for event in game.events if isinstance(event, Flagged))


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        (rules("ENEMY()"), "only its `losses` may use it"),
        (rules("FIGHTING(Feet)"), "there is no item 'Feet'"),
        (rules(more='[each_turn]\ngold = "TROOPS()"'), "asks about a battle"),
        (rules("stability", more='[figures.stability]\nvisibility = "gm"'), "the GM's secret"),
    ],
)
def test_a_formula_that_cannot_work_is_refused_with_the_rulebook(tables, fault):
    assert fault in faults(tables)[0][1]


@pytest.fixture
def war(tw):
    def start(tables):
        tw(["new", "g", "--rules", tw.write("rules.toml", HEAD + tables), "--seed", "test"])
        for each in (VALE, MOOR):
            tw("join g -", each)
        tw("gm g -", TO_THE_FORD)
        return tw

    return start


def test_it_is_explained_verified_and_told_in_the_manual(war):
    tw = war(rules("TROOPS() + 1d6"))
    tw("run g")
    assert "IF(WON(), 25%, 50%)" in tw("explain g Moor items.Foot").text
    assert tw.json("verify g")["rolls"] == 2
    assert tw.json("replay g")["identical"]
    manual = tw("rules g --game").text
    assert "TROOPS() + 1d6" in manual
    assert "1 if your side won" in manual


def test_the_odds_are_those_of_the_formulas(war):
    tw = war(rules("IF(DEFENDING(), 2.5, 1d4)", "IF(WON(), 0, 100%)"))
    sides = tw.json("odds g --force Vale Reserve --force Moor Reserve --trials 400 --seed a")["sides"]
    assert 0.4 < sides["Vale"]["wins"] < 0.6  # on a 3 or a 4
    assert sides["Moor"]["losses"]["mean"] == 100 * sides["Vale"]["wins"]


def test_a_players_odds_use_no_private_figure_of_the_enemy(war):
    tw = war(rules("people", "0"))
    tw("run g")
    command = "odds g --force Vale Reserve --force Moor Reserve --trials 1"
    assert tw.json(command)["sides"]["Moor"]["wins"] == 1
    assert tw.json(f"{command} --as Vale")["draws"] == 1


@pytest.mark.parametrize("way", ["formula", "doctrine"])
def test_on_a_map_the_loser_retreats_and_the_place_can_fall(way):
    land = 'borders = ["Hills"]\n[places.Hills]\nowner = "Moor"\n[land]\nsiege = 0'
    tables = rules(more=land).replace('"formula"', f'"{way}"') + 'lost_at = "0"'
    game = Game(tables, nation("Vale", Horse=8), nation("Moor", Foot=4))
    game.gm(TO_THE_FORD)
    game.run()
    assert winners(game) == ["Vale"]
    assert all(
        each["location"] == "Hills" for each in game.show("Moor")["forces"].values() if each["batches"]
    )
    assert "Vale took Ford from Moor" in game.report()
