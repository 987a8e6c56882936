"""From an offer to a deal, or to nothing."""

import pytest

from tests.campaign.deals.support import MILLION, Market
from tests.campaigns import in_every_campaign

TRADE = "offer Brut 100 coin for 20 wares"


@in_every_campaign
def test_nothing_moves_until_an_offer_is_accepted_and_then_both_pay(system):
    market = Market(system).run(Alba=TRADE)
    assert market.moved("Alba") == market.moved("Brut") == {}
    assert "is offered to you" in market.told("Brut")
    assert market.told("Cyme") == market.told() == ""
    market.run(Brut="accept the offer from Alba")
    assert market.moved("Alba") == {"coin": -100, "wares": 20}
    assert market.moved("Brut") == {"coin": 100, "wares": -20}
    assert "between Alba and Brut was struck" in market.told()
    assert market.deals("Alba") == market.deals("Brut") == []


@in_every_campaign
@pytest.mark.parametrize(("poor", "stock"), [("Alba", "coin"), ("Brut", "wares")])
def test_if_either_cannot_pay_neither_does(system, poor, stock):
    market = Market(system).run(Alba=f"offer Brut {MILLION // 2} coin for {MILLION // 2} wares")
    market.hold(poor, **{stock: 0})
    market.run(Brut="accept deal")
    for party in ("Alba", "Brut"):
        assert (market.moved(party), market.deals(party), market.breaches(party)) == ({}, [], [])
        assert f"fell through, since {poor} could not pay" in market.told(party)
    assert market.told() == ""


def test_an_offer_cannot_be_accepted_unseen_in_the_turn_that_it_is_made():
    assert "no offer made to you" in Market().refusal(Alba=TRADE, Brut="accept deal from Alba")


@pytest.mark.parametrize(
    ("answer", "struck"),
    [
        ("offer Alba 20 wares for 100 coin", True),
        ("demand 100 coin from Alba for 20 wares as The Swap", True),
        ("offer Alba 20 wares for 101 coin", False),
        ("offer Alba 20 wares for 100 coin in secret", False),
        ("offer Alba 20 wares for 100 coin: and a kiss", False),
    ],
)
def test_two_offers_of_the_same_deal_strike_it_at_once(answer, struck):
    market = Market().run(Alba=TRADE, Brut=answer)
    assert market.moved("Alba") == ({"coin": -100, "wares": 20} if struck else {})
    assert len(market.deals("Alba")) == len(market.deals("Brut")) == (0 if struck else 2)


@pytest.mark.parametrize(("one", "other"), [("Alba", "Brut"), ("Brut", "Alba")])
def test_a_withdrawal_beats_an_acceptance_whoever_acts_first(one, other):
    market = Market().run(**{one: f"offer {other} 100 coin for 20 wares"})
    market.run(**{one: "withdraw deal: prices rose", other: "accept deal"})
    assert (market.moved(one), market.deals(one), market.deals(other)) == ({}, [], [])
    assert f"was withdrawn by {one}. “prices rose”" in market.told(other)


def test_an_offer_withdrawn_in_its_own_turn_is_never_heard_of():
    market = Market().run(Alba=f"{TRADE}\nwithdraw deal with Brut")
    assert (market.told("Brut"), market.deals("Alba")) == ("", [])


def test_the_later_of_two_answers_stands():
    market = Market().run(Alba=TRADE).run(Brut="accept deal\ndecline deal: too dear")
    assert market.moved("Brut") == {}
    assert "was declined by Brut. “too dear”" in market.told("Alba")


@pytest.mark.parametrize("turns", [1, 3])
def test_an_offer_lapses_after_the_turns_that_the_rulebook_gives(turns):
    market = Market(settings=[("deals.offer_turns", str(turns))]).run(Alba=TRADE)
    for _ in range(turns):
        assert len(market.deals("Brut")) == 1
        market.run()
    assert market.deals("Alba") == market.deals("Brut") == []
    assert "lapsed" in market.told("Alba")


def test_one_offer_among_several_must_be_named():
    market = Market().run(Alba=f"{TRADE}\noffer Brut 7 coin as Peace and Plenty", Cyme="offer Brut 9 coin")
    assert market.refusal(Brut="accept deal from Alba") == (
        "say which you mean: `deal 1001-Q1/1 with Alba` or `deal 1001-Q1/3 with Alba`"
    )
    market.run(Brut="accept deal peace and plenty\nAccept the deal 1001-q1/2 from Cyme.")
    assert market.moved("Brut") == {"coin": 16}


def test_two_powers_offers_to_each_other_never_share_a_number():
    market = Market().run(Alba="offer Brut 1 coin a turn", Brut="offer Alba 5 wares a turn")
    market.run(Alba="accept deal", Brut="accept deal")
    assert [deal["number"] for deal in market.deals()] == ["1001-Q1/1", "1001-Q1/2"]
    market.run(Alba="break deal 1001-Q1/1 with Brut")
    assert market.moved("Alba") == {"wares": 5}


def test_a_number_betrays_no_offer_to_another_power():
    market = Market().run(Alba="offer Cyme 1 coin in secret\noffer Brut 1 coin")
    assert [deal["number"] for deal in market.deals("Brut")] == ["1001-Q1/1"]


def test_what_one_deal_brings_pays_for_another_whichever_is_older():
    market = Market().run(Alba=f"demand {MILLION} coin from Brut", Cyme=f"offer Brut {MILLION} coin")
    market.hold("Brut", coin=0)
    market.run(Brut="accept deal from Alba\naccept deal from Cyme")
    assert (market.moved("Alba"), market.moved("Brut")) == ({"coin": MILLION}, {})


def test_the_same_goods_cannot_be_sold_twice():
    market = Market().run(
        Alba=f"offer Brut {MILLION} wares for 1 coin\noffer Cyme {MILLION} wares for 2 coin"
    )
    market.run(Brut="accept deal", Cyme="accept deal")
    assert market.moved("Alba") == {"wares": -MILLION, "coin": 1}
    assert "Alba could not pay" in market.told("Cyme")


def test_offers_are_limited_and_those_of_others_take_no_room(monkeypatch):
    monkeypatch.setattr("turnwright.common.limits.DEALS", 21)
    market = Market()
    assert "at most 20 of your offers" in market.refusal(Alba="offer Brut 1 coin\n" * 21)
    assert "at most 21 deals" in market.refusal(
        Alba="offer Cyme 1 coin\n" * 2, Brut="offer Cyme 1 coin\n" * 2
    )


@pytest.mark.parametrize("word", ["loan", "pact", "treaty"])
def test_an_offer_is_answered_by_any_word_for_it(word):
    taken = Market().run(Alba=TRADE).run(Brut=f"accept the {word} from Alba")
    assert taken.moved("Brut") == {"coin": 100, "wares": -20}
    declined = Market().run(Alba=TRADE).run(Brut=f"decline the {word}")
    assert (declined.moved("Brut"), declined.deals("Brut")) == ({}, [])
