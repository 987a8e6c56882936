"""Battles that doctrine fights with the turn, and the news of battles."""

import pytest

from tests.after_ether.support import sheet
from tests.campaign.war.support import CYGNUS, at_war, force, rule
from tests.support import Sandbox
from turnwright.campaign.war.accounts import BattleFought, BattleRecorded
from turnwright.events.orders import Flagged

# Ten times the cost, so the result does not hang on the dice.
STRONG = sheet(
    """
    designs = { Lancer = "Medium Warship, +Weaponry" }
    forces.Fleet.batches = { Lancer = 4 }
    """,
    ether_stock=100,
)
WEAK = sheet('forces.Pickets.batches = { "Small Warship" = 1 }', "Borealis")
WHOLE = {"Small Warship": 1}


@pytest.fixture
def war(tw):
    at_war(tw, STRONG, WEAK, CYGNUS)
    rule(tw, 'set battle.decided_by = "doctrine"')
    return tw


def pickets(tw, game="g"):
    return tw.json(["show", game, "Borealis"])["forces"].get("Pickets")


def in_memory(*sheets):
    game = Sandbox(*sheets, battle__decided_by='"doctrine"')
    game.gm("relation Aurelia to Borealis is war: a test")
    return game


def of_kind(kind, game):
    return [event for event in game.events if isinstance(event, kind)]


def test_nothing_is_fought_unless_the_rulebook_asks(tw):
    before = pickets(at_war(tw, STRONG, WEAK))
    assert "where a battle can be opened" in tw("run g").text
    assert pickets(tw) == before
    assert tw.json("battle accounts g")["accounts"] == []


def test_the_turn_fights_the_battle_and_takes_the_losses(war):
    before = pickets(war)
    summary = war("run g").text
    assert "where a battle can be opened" not in summary
    assert "Aurelia fought Borealis at Prime. Aurelia won." in war("bulletin g").text
    assert pickets(war) != before
    assert force(war)["battle"] is None
    assert "the battle at Prime" in war("explain g Borealis forces --json").out


def test_each_side_reads_what_it_saw_and_others_only_the_news(war):
    war("run g")
    report = war("report g Borealis").text
    assert "The battle at Prime" in report
    assert "Medium Warship 1" in report
    assert "Round 1" in war("battle accounts g --as Borealis").text
    assert "Lancer" not in war("export g - --as Borealis").out
    assert war.json("battle accounts g --as Cygnus")["turns"] == []
    for outsider in (war("export g - --as Cygnus").out, war("bulletin g").out):
        assert "Pickets" not in outsider
        assert "Small Warship 1" not in outsider


def test_a_side_can_check_the_dice_that_it_saw(war):
    war("run g")
    checked = war.json("verify --file -", war("export g - --as Borealis").out)
    assert checked["rolls"] > 0
    assert war.json("verify g")["rolls"] >= checked["rolls"]


def test_it_replays_and_is_fought_alike_after_a_rewind(war):
    war("fork g early")
    war("run g")
    told, after = war.json("battle accounts g"), pickets(war)
    assert war.json("replay g")["identical"]
    war("fork g late")
    assert war.json("battle accounts late")["accounts"] == told["accounts"]
    assert pickets(war, "early")["batches"] == WHOLE
    war("rewind g --to start --reason 'a test'")
    assert war.json("battle accounts g")["accounts"] == []
    rule(war, 'relation Aurelia to Borealis is war\nset battle.decided_by = "doctrine"')
    war("run g")
    assert (war.json("battle accounts g"), pickets(war)) == (told, after)


@pytest.mark.parametrize("how", ["--adopt", "--settle"])
def test_a_mend_that_keeps_the_enemies_apart_gives_the_losses_back(war, how):
    before = pickets(war)["units"]
    war("run g")
    war(f"mend g Borealis --turn 1001-Q1 --orders - --reason 'a lost post' {how}", "move Pickets to Haven")
    assert (pickets(war)["units"], pickets(war)["damage"]) == (before, {})
    war("verify g")


def test_a_battle_that_the_gm_has_opened_is_not_fought_again(war):
    war("battle engage g Prime --name b")
    war("run g")
    assert war.json("battle accounts g")["accounts"] == []


def test_a_check_of_orders_fights_nothing(war):
    assert "battle at" not in war("check g Borealis -", "form Second").text


def test_two_battles_of_one_turn_have_dice_of_their_own():
    forces = "".join(
        f'forces.{place} = {{ location = "{place}", batches = {{ "Small Warship" = 1 }} }}\n'
        for place in ("North", "South")
    )
    game = in_memory(sheet(forces), sheet(forces, "Borealis"))
    game.run()
    north, south = ({roll.purpose for roll in each.rolls} for each in of_kind(BattleRecorded, game))
    assert north
    assert north.isdisjoint(south)


def test_a_battle_too_large_to_fight_is_left_to_the_gm():
    game = in_memory(sheet('forces.Fleet.batches = { "Patrol Ships" = 200 }'), WEAK)
    game.run()
    assert of_kind(BattleFought, game) == []
    assert any("left to you" in flag.message for flag in of_kind(Flagged, game))


def test_a_settled_battle_is_news_and_one_called_off_is_not(tw):
    at_war(tw, STRONG, WEAK)
    tw("battle engage g Prime --name Feint")
    tw("battle call-off g Feint")
    tw("battle engage g Prime --name Kettle --fight")
    tw("battle settle g Kettle")
    tw("run g")
    news = tw("bulletin g").text
    assert "Aurelia fought Borealis at Prime, in the battle Kettle. Aurelia won." in news
    assert "Feint" not in news
    assert tw.json("replay g")["identical"]
