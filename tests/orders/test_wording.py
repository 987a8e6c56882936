"""What a person would understand is understood, nothing else runs, and advice is true."""

from functools import cache

import pytest

from tests.orders.casual_lines import CASUAL, KESTREL, after_ether, homebrew, judge, lords_of_ether
from turnwright.common.problems import Refusal
from turnwright.orders.amounts import read_whole


@cache
def game(make):
    """A check changes nothing but the post, so the tests share their games."""
    return make()


@pytest.mark.parametrize(
    ("make", "line", "plain"), [(make, *each) for make, lines in CASUAL.items() for each in lines.items()]
)
def test_a_casual_line_is_echoed_in_its_plain_form(make, line, plain):
    verdict = judge(game(make), line)
    assert (verdict.understood, verdict.status in ("done", "pending")) == (plain, True), verdict.message


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Ninety-nine", 99),
        ("fifteen hundred", 1500),
        ("two thousand three hundred and five", 2305),
        ("a million", 10**6),
        ("two dozen", 24),
        ("1.25K", 1250),
        ("4.2M", 4_200_000),
        ("1.5 million", 1_500_000),
    ],
)
def test_a_number_may_be_in_words_or_have_a_suffix(text, number):
    assert read_whole(text) == number


@pytest.mark.parametrize(
    "text", ["two three", "five and ten", "two fifty", "1,2k", "1.200k", "1.0005k", "zero"]
)
def test_an_unclear_number_is_refused(text):
    with pytest.raises(Refusal):
        read_whole(text)


@pytest.mark.parametrize(
    ("make", "line", "reason"),
    [
        (homebrew, "send 300 gold for 60 food", "in return"),
        (homebrew, "send 300 gold to Linden -> 60 food", "in return"),
        (homebrew, "send 300 gold to Linden (60 food)", "in return"),
        (homebrew, "send 300 gold to Linden for 330 gold", "in return"),
        (homebrew, "send 300 gold to Linden in exchange for peace", "in return"),
        (homebrew, "accept peace from Linden for 100 gold", "in return"),
        (homebrew, "send 300 gold to Linden if they withdraw", "condition"),
        (homebrew, "send 300 gold to Linden (unless they attack)", "condition"),
        (homebrew, "I don't want to declare war on Linden", "not to do"),
        (homebrew, "do not build 2 Mills", "not to do"),
        (homebrew, "We will never declare war on Linden", "not to do"),
        (homebrew, "declare war on Linden?", "question"),
        (homebrew, "Can you build 2 Mills?", "question"),
        (homebrew, "I might build 2 Mills", "not yet decided"),
        (homebrew, "We will declare war on Linden next turn", "another turn"),
        (homebrew, "then declare war on Linden", "no order begins"),
        (homebrew, "Kestrel declares war on Linden", "no order begins"),
        (homebrew, "build Mills", "how many"),
        (homebrew, "build two or three Mills", "no item"),
        (homebrew, "declare war on the Republic", "no power"),
        (homebrew, "send 5 gold to Linden and Kestrel", "no power"),
        (after_ether, "send 1 Lancer to Kestrel, price 60 credits", "in return"),
        (after_ether, "move Home Fleet to Vega if they attack", "condition"),
        (after_ether, "move Home Fleet to Vega or Tollgate", "no part of the order"),
        (after_ether, "move Home Fleet to Vega next turn", "another turn"),
        (after_ether, "move Home Fleet to Vega?", "question"),
        (after_ether, "move Home Fleet to Vega, but not this turn", "not to do"),
        (after_ether, "We form a shield wall", "story"),
        (after_ether, "Form ranks, they cry.", "story"),
        (homebrew, "send 300 gold to Linden in trade for peace", "in return"),
        (after_ether, "scrap Lancer", "write this order as"),
        (lords_of_ether, "found a colony at Rim once we can", "condition"),
    ],
)
def test_a_line_in_doubt_is_refused_and_no_plain_order_is_suggested(make, line, reason):
    verdict = judge(game(make), line)
    assert verdict.status == "refused"
    assert reason in verdict.message
    assert "did you mean 'Linden'" not in verdict.message
    assert all(each.startswith("offer ") for each in verdict.suggestions)


def test_a_force_may_be_told_to_return_home():
    own = after_ether()
    own.run("move Home Fleet to Vega", "Valdor Empire")
    assert judge(own, "return the Home Fleet home").understood == "move Home Fleet to Aurelia Prime"


def test_a_name_in_double_quotes_raises_no_doubt():
    assert judge(game(after_ether), 'move Home Fleet to "Now or Never"').status != "refused"


@pytest.mark.parametrize(
    ("make", "line", "suggestions"),
    [
        (homebrew, "biuld 2 Mills", ["build 2 Mills"]),
        (homebrew, "biuld 2 Brages", ["build 2 Barge"]),
        (homebrew, "every turn: send 5 glod to Linden", ["every turn: send 5 gold to Linden"]),
        (homebrew, "send 300 gold to Linden for 60 food", ["offer Linden 300 gold for 60 food"]),
        (homebrew, "pay Kestrel 9 gold in return for 6 food", [f"offer {KESTREL} 9 gold for 6 food"]),
        (homebrew, "send 5 gold to Korvia", ["send 5 gold to North Korvia", "send 5 gold to South Korvia"]),
        (homebrew, "build 2 Mills and 3 Barges", ["build 2 Mills\nbuild 3 Barges"]),
        (homebrew, "send 5 gold to Linden every turn", ["every turn: send 5 gold to Linden"]),
        (homebrew, "build 1 Mill if gold > 100", ["if gold > 100: build 1 Mill"]),
        (homebrew, "If gold > 100, build 1 Mill", ["If gold > 100: build 1 Mill"]),
        (after_ether, "build 8 Lancers", ["build 8 units of Lancer", "build 8 batches of Lancer"]),
        (homebrew, "send 9,000 gold to Lindn", []),  # Valdor has 5,000
        (homebrew, "send 5 gold to Valdor Empier", []),
        (homebrew, "rebuild 2 Mills", []),
    ],
)
def test_only_a_line_that_would_run_is_suggested(make, line, suggestions):
    assert list(judge(game(make), line).suggestions) == suggestions
    for each in "\n".join(suggestions).splitlines():
        assert judge(game(make), each).status in ("done", "pending")


@pytest.mark.parametrize(
    ("make", "line", "untrue"),
    [
        (after_ether, "Spend 50 credits on expanding trade", "growth token"),
        (after_ether, "invest 50 credits in trade", "in return"),
        (after_ether, "use diplomacy to calm the border", "growth token"),
        (after_ether, "declare independence", "declare war"),
        (after_ether, "end the famine", "alliance"),
        (after_ether, "We pass through the gate", "`pass`"),
        (after_ether, "defend the border", "did you mean"),
        (lords_of_ether, "spend 20 wealth on roads", "fertility"),
    ],
)
def test_a_line_is_not_told_to_be_another_order_and_may_become_an_action(make, line, untrue):
    verdict = judge(game(make), line)
    assert untrue not in verdict.message
    assert judge(game(make), verdict.as_action).understood.endswith(f"action: {line}")


def test_a_line_about_an_order_is_shown_that_order_alone():
    assert judge(game(after_ether), "use token").message == "write this order as `use [a] growth token`"


def test_an_order_that_was_read_but_cannot_be_paid_for_is_not_offered_as_an_action():
    assert judge(game(homebrew), "build 200 Mills").as_action == ""


def test_a_line_with_two_readings_is_refused_naming_both():
    own = after_ether()
    own.run('form Guard\nform "Guard into Night"\nform "Night into Day"\nform Day', "Valdor Empire")
    verdict = judge(own, "merge Guard into Night into Day")
    both = ('merge Guard into "Night into Day"', 'merge "Guard into Night" into Day')
    assert verdict.suggestions == both
    assert all(each in verdict.message for each in both)
