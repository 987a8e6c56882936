import pytest

from tests.history.conftest import credits
from tests.support import AURELIA, BOREALIS

MEND = "mend g Aurelia --turn 1001-Q1 --orders - --reason misread"
MEANT = "expand industry 10"  # 100 credits, and no Nightjar


def test_a_preview_shows_what_would_change_for_whom_and_changes_nothing(played):
    head = played.json("show g")["head"]
    answer = played.json(MEND, MEANT + "\nsend 50 credits to Borealis")
    changed = {(each["power"], each["field"]): each["after"] for each in answer["differences"]}
    assert changed["Aurelia", "stock.credits"] == 1600 + 300 - 50
    assert changed["Borealis", "stock.credits"] == 650
    assert played.json("show g")["head"] == head


def test_an_adopted_history_keeps_the_later_orders_rulings_and_dice(either):
    either("gm g -", "give Borealis 5 credits: a toll")
    either("submit g Borealis -", "expand trade 1")
    commitment = either.json("show g")["commitment"]
    either(f"{MEND} --adopt", MEANT)
    assert (credits(either), credits(either, at="1001-Q1")) == (1900, 900)
    assert either.json("show g")["commitment"] == commitment
    either("run g")
    assert credits(either, power="Borealis") == 800 + 5 - 10
    assert "misread" in either("report g Borealis").text
    assert either.json("verify g")["warnings"] == []
    assert either.json("replay g")["identical"]


def test_what_no_longer_applies_is_listed(played):
    played("submit g Aurelia -", "build 1 Nightjar")
    played("gm g -", "complete Aurelia 1 Nightjar: a miracle\ngive Aurelia 9 credits: and a gift")
    played("run g")
    failed = played.json(f"{MEND} --adopt", MEANT)["failed"]
    assert [(each["power"], each["text"]) for each in failed] == [
        (None, "complete Aurelia 1 Nightjar: a miracle"),
        ("Aurelia", "build 1 Nightjar"),
    ]
    assert credits(played) == 1900 + 9 + 500
    assert played.json("replay g")["identical"]


def test_orders_can_be_supplied_for_a_turn_that_had_none(played):
    played("mend g Borealis --turn 1001-Q2 --orders - --reason 'lost in the post' --adopt", "expand trade 5")
    assert credits(played, power="Borealis") == 600 - 50


def test_all_the_posts_of_the_turn_are_replaced(played):
    played("submit g Borealis -", "expand trade 1")
    played("submit g Borealis - --add", "expand trade 2")
    played("run g")
    played("mend g Borealis --turn 1001-Q4 --orders - --reason misread --adopt", "expand trade 5")
    assert played.json("show g Borealis")["ratings"]["trade"] == 105


def test_a_wrong_sheet_is_mended_from_the_day_it_joined(played):
    played(
        "mend g Borealis --sheet - --reason typo --adopt", BOREALIS.replace("economy = 100", "economy = 110")
    )
    assert (credits(played, power="Borealis"), credits(played)) == (630, 1600)


def test_settling_keeps_the_past_and_makes_up_the_difference_today(played):
    played("fork g adopted")
    played(MEND.replace(" g ", " adopted ") + " --adopt", MEANT + "\nbuild 1 Lancer\nbuild 1 Dogfighters")
    played(f"{MEND} --settle", MEANT + "\nbuild 1 Lancer\nbuild 1 Dogfighters")
    assert (credits(played), credits(played, at="1001-Q1")) == (1900, 600)
    for game in ("g", "adopted"):
        played(f"run {game} --turns 2")
        nation = played.json(f"show {game} Aurelia")
        assert nation["ratings"]["industry"] == 210
        assert nation["batches"] == {"Lancer": 5, "Dogfighters": 1}
    assert "misread" in played("explain g Aurelia credits").text


@pytest.mark.parametrize("again", ["--settle", "--adopt"])
def test_a_slip_is_never_made_up_for_twice(played, again):
    played(f"{MEND} --settle", MEANT)
    played(f"{MEND} {again}", MEANT)
    assert credits(played) == 1900


def test_what_orders_cannot_settle_is_said(played):
    answer = played.json(f"{MEND} --settle", "every turn: expand logistics 2")
    assert "standing_orders" in [each["field"] for each in answer["unsettled"]]


def test_mending_across_a_rewind_with_new_dice_still_verifies(played):
    played("rewind g --to 1001-Q2 --reason again --new-dice")
    played("roll g d6 --for omens")
    played("run g")
    played(f"{MEND} --adopt", MEANT)
    assert played.json("verify g")["rolls"] == 2
    assert credits(played) == 1900


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ("--turn 1001-Q4 --orders -", MEANT, "`submit`"),
        ("--turn 1001-Q1 --orders -", f"Aurelia 1001-Q2\n{MEANT}", "headed 1001-Q2"),
        ("--sheet -", BOREALIS, "not of Aurelia"),
        ("--sheet -", AURELIA.replace("Small Warship", "Smal Warship"), "line 5"),
    ],
)
def test_a_faulty_correction_is_refused_and_changes_nothing(played, arguments, text, message):
    head = played.json("show g")["head"]
    assert message in played(f"mend g Aurelia {arguments} --reason slip --adopt", text, status=1).text
    assert played.json("show g")["head"] == head


@pytest.mark.parametrize("arguments", ["", "--turn 1001-Q1", "--orders -", "--sheet - --adopt --settle"])
def test_wrong_usage(played, arguments):
    played(f"mend g Aurelia {arguments} --reason slip", "", status=2)
