"""Free text in a typed order is kept whole, and no slip about secrecy publishes a deal."""

import pytest

from tests.support import Sandbox
from turnwright.campaign.actions.events import ActionFiled
from turnwright.campaign.deals.events import DealOffered
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.common.problems import Refusal
from turnwright.events.figures import Changed
from turnwright.events.game import Announced, Told
from turnwright.events.rulings import RulingsGiven

TEXTS = [
    "hull # 7 sails, and #8 stays",
    "# Victory",
    '> "Never," she said',
    "he wrote [quote]build 2 Lancer[/quote] and left",
    "[h2]Victory[/h2] at last",
    "[quote=Bo]a [quote]b[/quote] c[/quote]",
]


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


@pytest.mark.parametrize("text", TEXTS)
def test_an_action_and_a_clause_are_kept_whole(text):
    game = Sandbox()
    verdicts = game.run(
        f"[orders]\n- if credits > 1: action: {text}\noffer Borealis 5 credits: {text}[/orders]"
    )
    assert [verdict.status for verdict in verdicts] == ["pending", "pending"]
    assert of(ActionFiled, game.events)[0].action.text == text
    assert of(DealOffered, game.events)[0].terms.clauses == text


@pytest.mark.parametrize("text", TEXTS)
def test_the_gm_s_words_and_reasons_are_kept_whole(text):
    game = Sandbox()
    rulings = RulingsGiven(f"announce: {text}\ntell Aurelia: {text}\ngive Aurelia 1 credits: {text}")
    events = game.game.play(rulings)
    assert [event.text for event in of(Announced | Told, events)] == [text, text]
    assert of(Changed, events)[0].cause.reason == text


@pytest.mark.parametrize(
    ("typed", "clauses"),
    [
        ('"gate # 4: shut"', "gate # 4: shut"),
        ('"the "Rift" stays open"', 'the "Rift" stays open'),
        ('"it says ""halt: now"" there"', 'it says "halt: now" there'),
    ],
)
def test_the_clauses_of_a_bound_deal_are_kept_whole(typed, clauses):
    game = Sandbox()
    game.gm(f"bind Borealis to pay Aurelia 1 credits a turn saying {typed}: as agreed")
    assert [stake.terms.clauses for stake in deals_of(game.game.context["Aurelia"]).values()] == [clauses]


def test_what_may_be_meant_as_a_comment_gets_a_warning():
    game = Sandbox()
    game.run("public action: a feast # to hide the muster\nexpand trade 1 # a comment")
    assert [each for each in game.warnings() if "#" in each] == [
        "'# to hide the muster' is part of the text; a comment needs a line of its own"
    ]


def test_a_quote_around_an_action_still_keeps_it_from_running():
    verdicts = Sandbox().run("[quote]action: a [quote]b[/quote][/quote]\naction: c [quote]\npass\n[/quote]")
    assert [each.understood for each in verdicts if each.status != "ignored"] == ["secret action: c"]


def test_a_standing_action_with_a_hash_can_be_cancelled():
    game = Sandbox()
    game.run("every turn: action: raise hull # 7\nevery turn: expand trade 1")
    game.run("cancel every turn: action: raise hull # 7\ncancel every turn: expand trade 1 # enough")
    assert standing_orders_of(game.game.context["Aurelia"]) == []


def test_a_modifier_that_is_named_for_its_reason_can_be_lifted():
    game = Sandbox()
    game.gm("modify Aurelia trade -5: Blockade # 2\nlift Aurelia Blockade: it is over")
    assert game.game.context["Aurelia"].modifiers == []


@pytest.mark.parametrize(
    "ending",
    [
        " as Loan in yes",
        " as Loan Secret: yes",
        " as Loan secret",
        " as Loan secretly",
        " as Loan (secret)",
        " as Loan in secert",
        " as Loan, confidential",
        " as Loan in private",
        ' as "Loan" secret',
        " as the Secret Loan",
        " in secret as Loan",
        " secretly",
        ": no raids in secret",
        ": no raids (secret)",
        ": no raids. Secret: yes",
        ": no raids. Keep this secret.",
        ": Secret: yes",
        ": [secret] no raids",
        "\nSecret: yes",
        " as Loan\n- in secret",
    ],
)
def test_a_near_miss_of_in_secret_offers_nothing(ending):
    game = Sandbox()
    assert {verdict.status for verdict in game.run(f"offer Borealis 5 credits{ending}")} == {"refused"}
    assert not of(DealOffered, game.events)


@pytest.mark.parametrize(
    ("ending", "name", "secret"),
    [
        (" as Loan in secret", "Loan", True),
        (" as Loan in secret!", "Loan", True),
        (" as Loan In Secret.", "Loan", True),
        (" as the Secret Loan in secret", "the Secret Loan", True),
        (" as the Secret Loan in public", "the Secret Loan", False),
        (' as "the Secret Loan"', "the Secret Loan", False),
        (" as the Secretary's Loan", "the Secretary's Loan", False),
        (" as Hidden Valley: you share the secret", "Hidden Valley", False),
        (" in public: neither arms in secret", "", False),
    ],
)
def test_an_offer_that_leaves_no_doubt_is_made(ending, name, secret):
    game = Sandbox()
    game.run(f"offer Borealis 5 credits{ending}")
    offered = of(DealOffered, game.events)[0]
    assert (offered.deal.name, offered.terms.secret) == (name, secret)


@pytest.mark.parametrize("ending", [" as Tribute (secret): as agreed", ": in secret"])
def test_the_gm_s_near_miss_binds_nobody(ending):
    with pytest.raises(Refusal, match="does not make the deal secret"):
        Sandbox().gm(f"bind Borealis to pay Aurelia 1 credits a turn{ending}")
