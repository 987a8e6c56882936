"""The `ledger` command. What it can read is tested in `tests/importers/ledgers`."""

import pytest

LEDGER = """\
== Renown ==
: +10: The wedding (10)
:: -4: A scandal (7)
: +3: The regatta (10)
== Favours ==
: +2: The duke (2)
"""


def test_a_slip_is_reported_once_with_its_line(tw):
    answer = tw.json("ledger -", LEDGER, status=1)
    assert [problem["line"] for problem in answer["problems"]] == [3]
    assert [(each["name"], each["stated"], each["balance"]) for each in answer["ledgers"]] == [
        ("Renown", 10, 9),
        ("Favours", 2, 2),
    ]


def test_a_ledger_with_slips_is_not_loaded_until_the_gm_says_which_figures_hold(tw):
    tw.start()
    assert "--trust" in tw("ledger - --into g Aurelia", LEDGER, status=1).text
    assert tw.json("show g Aurelia")["tracks"] == {}


@pytest.mark.parametrize(("trust", "renown"), [("amounts", 9), ("balances", 10)])
def test_each_ledger_becomes_a_track(tw, trust, renown):
    tw.start()
    tw(f"ledger - --into g Aurelia --trust {trust}", LEDGER)
    assert tw.json("show g Aurelia")["tracks"] == {"Renown": renown, "Favours": 2}


def test_a_loaded_track_is_explained_line_by_line_and_plays_on(tw):
    tw.start()
    tw("ledger - --into g Aurelia --heading renown --track Fame --trust amounts", LEDGER)
    tw("gm g -", "give Aurelia 1 Fame: a ballad")
    steps = tw.json("explain g Aurelia Fame")["steps"]
    assert [(step["after"], step["cause"]["line"]) for step in steps] == [(10, 2), (6, 3), (9, 4), (10, 1)]
    assert steps[1]["what"] == "A scandal"
    assert tw.json("replay g")["identical"]


def test_a_ledger_is_never_loaded_twice(tw):
    tw.start()
    tw("ledger - --into g Aurelia --heading Favours", LEDGER)
    assert "already has" in tw("ledger - --into g Aurelia --trust amounts", LEDGER, status=1).text
    assert tw.json("show g Aurelia")["tracks"] == {"Favours": 2}


def test_a_ledger_cannot_take_a_stocks_name(tw):
    tw.start()
    assert "is a stock" in tw("ledger - --into g Aurelia", "== Credits ==\n: +4: a toll (4)", status=1).text
