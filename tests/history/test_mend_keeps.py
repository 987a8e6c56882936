"""A mend changes only what depended on the input that it corrects."""

import pytest

from tests.after_ether.support import sheet
from tests.campaign.war.support import AURELIA, BOREALIS, CYGNUS, at_war, force, rule
from tests.history.conftest import credits
from turnwright.commands.actors import Actor
from turnwright.commands.desk import rulings
from turnwright.store import Store

both_remedies = pytest.mark.parametrize("remedy", ["--adopt", "--settle"])


def mend(tw, text, remedy="--adopt", power="Aurelia", what="--turn 1001-Q1 --orders"):
    answer = tw.json(f"mend g {power} {what} - --reason slip {remedy}", text)
    assert tw.json("replay g")["identical"]
    return answer


def played(tw, orders, power="Aurelia"):
    tw(f"submit g {power} -", orders)
    tw("run g")


def projects(tw):
    return {each["id"]: each["design"] for each in tw.json("show g Aurelia")["projects"]}


def actions(tw):
    return {each["id"]: each["text"] for each in tw.json("inbox g")["actions"]}


def fought(tw, *dead):
    tw("battle engage g Prime --name b")
    tw(
        "gm b -",
        "\n".join(["because: a test", *(f"adjust {unit} power to 0" for unit in dead), "end in a draw"]),
    )
    tw("battle settle g b")


@both_remedies
def test_a_bystanders_gift_and_a_house_rule_outlast_a_line_that_no_longer_applies(tw, remedy):
    played(tw.start(), "action: hold a festval")
    rule(tw, "approve Aurelia: delightful\ngive Borealis 500 credits\nset economy.growth = 0.03")
    (failed,) = mend(tw, "action: hold a festival", remedy)["failed"]
    assert (failed["power"], failed["line"]) == (None, 2)
    assert credits(tw, power="Borealis") == 200 + 500
    assert tw.json("show g")["house_rules"] == {"economy.growth": "0.03"}
    assert actions(tw) == {"1001-Q1/2": "hold a festival"}


def test_a_line_that_was_passed_over_never_answers_another_action_and_returns_with_its_own(tw):
    played(tw.start(), "action: send flowers")
    rule(tw, "approve Aurelia: how kind")
    mend(tw, "action: assassinate")
    mend(tw, "action: assassinate\nexpand trade 1")
    assert list(actions(tw).values()) == ["assassinate"]
    assert "approve" not in tw("summary g --turn 1001-Q2").text
    assert [each["line"] for each in mend(tw, "action: send flowers")["allowed"]] == [2]
    assert actions(tw) == {}


@both_remedies
def test_an_answer_and_a_house_rule_from_forms_are_carried(tw, remedy):
    tw.start()("submit g Aurelia -", "action (10 credits): feast\naction (400 credits): bribe")
    with Store.open(tw.location) as store:
        rulings.answer(Actor.owner(store), "g", "Aurelia", "1001-Q1/2", False, "# No\n\n> never")
        rulings.set_house_rule(Actor.owner(store), "g", "economy.growth", "0.03", "agreed")
    tw("run g")
    meant = "action (5 credits): parade\naction (400 credits): bribe\naction (10 credits): feast"
    assert mend(tw, meant, remedy)["failed"] == []
    assert actions(tw) == {"1001-Q1/1": "feast", "1001-Q1/3": "parade"}
    assert credits(tw) == 1000 - 5 - 10
    assert tw.json("show g")["house_rules"] == {"economy.growth": "0.03"}


def test_an_action_of_a_standing_order_keeps_its_id_in_later_turns(tw):
    played(tw.start(), "every turn: action: pray")
    tw("run g")
    mend(tw, "every turn: action: plot\nevery turn: action: pray")
    filed = {each["id"]: each["text"] for each in tw.json("show g Aurelia")["actions"]}
    assert filed == {"1001-Q1/1": "pray", "1001-Q1/2": "plot", "1001-Q2/1": "pray", "1001-Q2/2": "plot"}


@both_remedies
def test_projects_keep_their_ids_through_mend_after_mend(tw, remedy):
    tw.start()("run g")
    played(tw, "build 1 Lancer\nbuild 1 Medium Warship")
    second_turn = "--turn 1001-Q2 --orders"
    mend(tw, "build 1 Small Warship\nbuild 1 Medium Warship", remedy, what=second_turn)
    assert projects(tw) == {"1001-Q2/3": "Small Warship", "1001-Q2/2": "Medium Warship"}
    mend(tw, "build 1 Large Warship\nbuild 1 Small Warship\nbuild 1 Lancer", remedy, what=second_turn)
    assert projects(tw) == {"1001-Q2/4": "Large Warship", "1001-Q2/3": "Small Warship", "1001-Q2/1": "Lancer"}


@both_remedies
def test_what_is_made_after_a_mend_takes_no_id_that_is_in_use(tw, remedy):
    tw.start(AURELIA, BOREALIS)
    rule(tw, "give Borealis 1 Dogfighters into Pickets")
    mend(tw, BOREALIS.replace('"Patrol Ships" = 2, ', ""), remedy, "Borealis", "--sheet")
    rule(tw, "give Borealis 2 batches of Patrol Ships into Pickets")
    rule(tw, "lose Borealis 1 Dogfighters from Pickets batch 1001-Q1/4")
    assert force(tw, "Borealis", "Pickets")["batches"] == {"Medium Warship": 1, "Patrol Ships": 2}


@both_remedies
def test_an_acceptance_stays_with_the_offer_that_it_named(tw, remedy):
    played(tw.start(), "offer Borealis 100 credits for 1 credit")
    played(tw, "accept deal 1001-Q1/1", "Borealis")
    before = credits(tw, power="Borealis")
    meant = "offer Borealis 1 credit for 150 credits\noffer Borealis 100 credits for 1 credit"
    assert mend(tw, meant, remedy)["failed"] == []
    assert credits(tw, power="Borealis") == before
    assert list(tw.json("show g Borealis")["deals"]) == ["Aurelia:Borealis:1001-Q1/3"]


def test_an_offer_on_other_terms_was_never_accepted(tw):
    played(tw.start(), "offer Borealis 100 credits for 1 credit")
    played(tw, "accept deal 1001-Q1/1", "Borealis")
    (failed,) = mend(tw, "offer Borealis 1 credit for 150 credits")["failed"]
    assert (failed["power"], credits(tw, power="Borealis")) == ("Borealis", 400)


@both_remedies
def test_a_settled_battle_stands_and_each_loss_stays_on_its_batch(tw, remedy):
    fought(at_war(tw), "Medium Warship 1", "Small Warship 1")
    more = BOREALIS.replace('"Patrol Ships" = 2', '"Patrol Ships" = 3')
    assert mend(tw, more, remedy, "Borealis", "--sheet")["failed"] == []
    assert force(tw, "Borealis", "Pickets")["batches"] == {"Patrol Ships": 3}
    assert (force(tw)["battle"], force(tw)["batches"]) == (None, {"Lancer": 1})


def test_the_enemys_dead_stay_dead_when_a_mend_takes_away_a_batch_that_fell(tw):
    fought(at_war(tw), "Medium Warship 1", "Small Warship 1")
    fewer = BOREALIS.replace(', "Medium Warship" = 1', "")
    (failed,) = mend(tw, fewer, "--adopt", "Borealis", "--sheet")["failed"]
    assert "Medium Warship" in failed["text"]
    assert (force(tw)["battle"], force(tw)["batches"]) == (None, {"Lancer": 1})


def test_a_batch_that_a_mend_leaves_weaker_is_still_destroyed(tw):
    rule(at_war(tw), "lose Aurelia 3 units of Lancer")
    tw("submit g Aurelia -", "repair 1 Lancer")
    tw("run g --turns 6")
    assert force(tw)["units"] == {"Lancer": 8}
    fought(tw, "Small Warship 1")
    assert mend(tw, "pass")["failed"] == []
    assert force(tw)["units"] == {"Lancer": 4}


def test_a_battle_stands_for_the_others_when_a_mend_keeps_one_force_away(tw):
    rule(at_war(tw, AURELIA, BOREALIS, CYGNUS), "relation Cygnus to Borealis is war")
    fought(tw, "Medium Warship 1")
    failed = mend(tw, sheet("", "Cygnus"), "--adopt", "Cygnus", "--sheet")["failed"]
    assert "Cygnus's Guard was not there" in failed[0]["message"]
    assert force(tw, "Borealis", "Pickets")["batches"] == {"Patrol Ships": 2}


def test_a_battle_that_a_mend_prevents_takes_no_more_orders(tw):
    played(tw.start(AURELIA, BOREALIS), "declare war on Borealis")
    tw("battle engage g Prime --name b")
    mend(tw, "pass")
    assert tw.json("show b")["ended"]
    tw("submit b Aurelia -", "pass", status=1)


@pytest.mark.parametrize(
    ("story", "remedy", "warning"),
    [
        ("", "", "adopting this unpublishes Zenith's public story of 1001-Q1"),
        ("", "--adopt", "adopting this unpublishes"),
        ("At dusk.", "", "adopting this rewrites"),
        ("At dusk.", "--settle", "a settlement does not change"),
        ("At dawn.", "--adopt", None),
        ("", "--settle", None),
    ],
)
def test_a_mend_says_what_becomes_of_a_public_story(tw, story, remedy, warning):
    tw.start()
    tw("submit g Aurelia -", "[public story]At dawn.[/public story]\npass")
    tw("run g")
    tw("gm g -", "rename Aurelia as Zenith")
    post = f"[public story]{story}[/public story]\n" * bool(story) + "expand trade 1"
    mended = tw.json(f"mend g Zenith --turn 1001-Q1 --orders - --reason slip {remedy}", post)
    said = [each["message"] for each in mended["warnings"] if "story" in each["message"]]
    assert [each[: len(warning or "")] for each in said] == [warning] * bool(warning)
    assert ("At dawn." in tw("stories g").text) == (remedy != "--adopt" or bool(story))
