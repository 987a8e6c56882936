import pytest

from tests.history.conftest import ORDERS, credits
from tests.support import AURELIA, BOREALIS
from turnwright.commands.actors import Actor
from turnwright.commands.history import mend
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders
from turnwright.store import Store

MEND = "mend g Aurelia --turn 1001-Q1 --orders - --reason misread"
MEANT = "expand industry 10"  # 100 credits, and no Nightjar


def test_a_preview_shows_what_would_change_for_whom_and_changes_nothing(played):
    head = played.json("show g")["head"]
    answer = played.json(MEND, MEANT + "\nsend 50 credits to Borealis")
    changed = {(each["power"], each["field"]): each["after"] for each in answer["differences"]}
    assert changed["Aurelia", "stock.credits"] == 1600 + 300 - 50
    assert changed["Borealis", "stock.credits"] == 650
    assert played.json("show g")["head"] == head


def test_a_preview_can_be_had_as_a_forum_post(played):
    assert "[table]" in played(f"{MEND} --format bbcode", MEANT).text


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


def test_what_no_longer_applies_is_listed_and_the_rest_of_a_gms_file_stands(played):
    played("submit g Aurelia -", "build 1 Nightjar")
    played("gm g -", "give Aurelia 9 credits: a gift\ncomplete Aurelia 1 Nightjar: a miracle")
    played("run g")
    played("submit g Aurelia -", "build 2 Nightjar")
    failed = played.json(f"{MEND} --adopt", MEANT)["failed"]
    assert [(each["turn"], each["power"]) for each in failed] == [
        ("1001-Q4", None),
        ("1001-Q4", "Aurelia"),
        ("1002-Q1", "Aurelia"),
    ]
    assert failed[0]["line"] == 2
    assert credits(played) == 1900 + 500 + 9
    assert played.json("replay g")["identical"]


def test_an_answer_follows_its_action_when_a_correction_renumbers_it(tw):
    actions = "action (10 credits): feast\naction (400 credits): bribe"
    tw.start()
    tw("submit g Aurelia -", actions)
    tw("run g")
    tw("gm g -", "approve Aurelia 1001-Q1/1: a fine feast\nrefuse Aurelia 1001-Q1/2: no bribes")
    assert "no longer has the action" in tw(MEND, "action: parade\naction: fast").text
    tw(f"{MEND} --adopt", f"action (5 credits): parade\n{actions}")
    assert credits(tw) == 1000 - 5 - 10
    assert [action["text"] for action in tw.json("inbox g")["actions"]] == ["parade"]
    assert tw.json("replay g")["identical"]


def test_an_answer_given_between_two_posts_is_kept(tw):
    tw.start()
    tw("submit g Aurelia -", "action (400 credits): festival")
    tw("gm g -", "refuse Aurelia: no")
    tw("submit g Aurelia - --add", "expand trade 2")
    tw("run g")
    tw(f"{MEND} --adopt", "action (400 credits): festival\nexpand trade 1")
    assert credits(tw) == 1000 - 10


def test_the_corrected_files_warnings_and_the_first_difference_are_its_own(played):
    answer = played.json(MEND, ORDERS + "expand trade 1 (5 credits)")
    assert answer["warnings"][0]["line"] == 4
    assert (answer["first_difference"]["power"], answer["first_difference"]["recorded"]) == ("Aurelia", None)


def test_a_reason_that_looks_like_markup_and_a_retired_power_are_settled_too(played):
    played("gm g -", "retire Borealis: gone")
    richer = BOREALIS.replace("economy = 100", "economy = 110")
    played("mend g Borealis --sheet - --reason 'the [quote] in #3' --settle", richer)
    assert credits(played, power="Borealis") == 630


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
        ("--turn 1001-Q4 --orders -", MEANT, "sent again"),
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


@pytest.mark.parametrize("remedy", ["preview", "adopt", "settle"])
def test_orders_are_taken_while_a_mend_is_worked_out_and_are_not_lost_by_it(played, remedy):
    sent = []

    def meanwhile(entries, *_):
        if not sent:
            with Store.open(played.location) as other:
                sent.append(
                    orders.submit(Actor.owner(other), "g", "Borealis", Source("post", "expand trade 1"))
                )
        return entries

    with Store.open(played.location) as store:
        correction = Actor.owner(store), "g", "Aurelia", Source("meant", MEANT), "1001-Q1", "misread"
        if remedy == "preview":
            mend.preview(*correction, meanwhile)
        else:
            mend.mend(*correction, remedy, meanwhile)
    played("run g")
    assert credits(played, power="Borealis") == 800 - 10
    assert credits(played) == (1600 if remedy == "preview" else 1900) + 500
