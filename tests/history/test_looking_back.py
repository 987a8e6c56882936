"""`show --at`, `diff` and `log`."""

import pytest

from tests.history.conftest import credits


@pytest.mark.parametrize(
    ("point", "expected"),
    [("start", 500), ("1001-Q1", 500 + 500 - 400), ("'Q2 1001'", 1100), ("1001-q3", 1600), ("now", 1600)],
)
def test_a_point_shows_the_state_just_after_it(played, point, expected):
    assert credits(played, at=point) == expected


def test_an_event_in_mid_turn_is_a_point(played):
    income = played.json("log g --power Aurelia --turn 1001-Q1 --text 'credits: income'")["events"][0]["seq"]
    assert (credits(played, at=income - 1), credits(played, at=income)) == (500, 1000)


def test_start_comes_after_the_last_opening_join_and_before_any_ruling(tw):
    tw.start()
    tw("gm g -", "give Aurelia 7 credits: a gift")
    assert list(tw.json("show g --at start")["roster"]) == ["Aurelia", "Borealis"]
    assert credits(tw, at="start") == 500


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ("1001-Q4", "has not run yet"),
        ("1000-Q4", "began at 1001-Q1"),
        ("1002-Q1", "1001-Q4 is open"),
        ("0", "no event 0"),
        ("99999", "no event 99999"),
        ("yesterday", "is no point"),
    ],
)
def test_a_point_that_is_not_in_the_game_is_refused(played, point, message):
    assert message in played(f"show g --at {point}", status=1).text


def test_a_diff_lists_what_changed_for_each_power(played):
    changes = {
        (c["power"], c["field"]): (c["before"], c["after"])
        for c in played.json("diff g start 1001-Q1")["changes"]
    }
    assert changes[None, "turn"] == ("1001-Q1", "1001-Q2")
    assert changes["Aurelia", "stock.credits"] == (500, 600)
    assert changes["Borealis", "stock.credits"] == (0, 200)
    assert changes["Aurelia", "expansion.industry"] == (None, {"points": 20, "paid": 400, "flat": False})
    assert ("Aurelia", "ratings.industry") not in changes


def test_a_diff_as_a_power_has_only_its_own_books(played):
    changes = played.json("diff g start --as Borealis")["changes"]
    assert {change["power"] for change in changes} == {None, "Borealis"}
    assert "cannot see" in played("diff g start --as Borealis --power Aurelia", status=1).text


def test_open_books_show_what_a_power_has_and_not_what_it_intends(played):
    played("show g Aurelia --as Borealis", status=1)
    played("submit g Aurelia -", "action: bribe the harbour master\nevery turn: expand logistics 2")
    played("run g")
    played("gm g -", "set books.open = true: agreed")
    seen = played.json("show g Aurelia --as Borealis")
    assert seen["stock"]["credits"] == 1600 + 500 - 1
    assert seen["actions"] == seen["standing_orders"] == []


def test_the_log_filters_combine(played):
    events = played.json("log g --power aurelia --turn 'Q1 1001' --kind changed --text EXPANSION")["events"]
    moved = [(event["event"]["field"], event["event"]["by"]) for event in events]
    assert moved == [("stock.credits", -400), ("ip_owed", 20), ("stock.ip", -20), ("ip_owed", -20)]
    assert events[0]["event"]["cause"] == {"kind": "order", "text": "expand industry 20", "line": 3}


def test_a_kind_may_go_without_its_prefix_and_a_misspelt_one_gets_a_suggestion(played):
    assert [event["kind"] for event in played.json("log g --kind 'expansion ordered'")["events"]] == [
        "ae.expansion_ordered"
    ]
    assert "turn_closed" in played("log g --kind turn_closd", status=1).text


def test_the_log_can_be_cut_to_its_last_events(played):
    assert [event["kind"] for event in played.json("log g --last 2")["events"]] == [
        "seed_drawn",
        "turn_opened",
    ]


def test_every_event_reads_as_a_sentence_with_its_cause(played):
    text = played("log g --turn 1001-Q1").text
    assert "[order, line 3: expand industry 20] -400 credits" in text


def test_the_gm_does_not_stumble_on_the_open_turns_seed(played):
    before = played("log g --json").out
    played("run g")
    seed = played.json("log g --kind turn_closed --last 1")["events"][0]["event"]["seed"]
    assert seed not in before
