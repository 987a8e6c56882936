"""What the words of an offer mean: who pays what, and when."""

import pytest

from tests.campaign.deals.support import Market
from tests.campaigns import in_every_campaign


def schedule(market, turns):
    """Alba's coin and wares from deals, in the turn of striking and in those after."""
    flows = [market.moved("Alba"), *(market.run().moved("Alba") for _ in range(turns - 1))]
    return [[flow.get(stock, 0) for flow in flows] for stock in ("coin", "wares")]


@pytest.mark.parametrize(
    ("offer", "coin", "wares"),
    [
        ("offer 1,500 coin to Brut for 2 wares, 3 coin.", [-1497, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0]),
        (
            "offer Brut 10 coin a turn for 3 wares/turn for 2 turns",
            [-10, -10, 0, 0, 0, 0],
            [3, 3, 0, 0, 0, 0],
        ),
        ("offer Brut 5 coin and 1 wares each quarter for a year", [-5] * 4 + [0, 0], [-1] * 4 + [0, 0]),
        ("lend Brut 100 coin for 30 coin a turn for 4 turns", [-100, 30, 30, 30, 30, 0], [0] * 6),
        ("lend 100 coin to Brut for 120 coin after 1 year", [-100, 0, 0, 0, 120, 0], [0] * 6),
        (
            "borrow 90 coin from Brut for 5 wares every 2 turns and 90 coin after 5 turns for 4 turns",
            [90, 0, 0, 0, 0, -90],
            [0, 0, -5, 0, -5, 0],
        ),
        ("demand 8 coin a year from Brut for 2 years", [8, 0, 0, 0, 8, 0], [0] * 6),
        ("offer Brut nothing for 7 wares in 2 turns", [0] * 6, [0, 0, 7, 0, 0, 0]),
    ],
)
def test_payments_fall_due_as_written(offer, coin, wares):
    market = Market().strike(offer)
    assert schedule(market, 6) == [coin, wares]
    assert market.deals("Alba") == market.deals("Brut") == market.breaches() == []


@in_every_campaign
def test_a_loan_is_paid_off_and_then_is_over(system):
    market = Market(system).strike("lend Brut 100 coin for 60 coin a turn for 2 turns")
    assert schedule(market, 3)[0] == [-100, 60, 60]
    assert "has run its course" in market.told("Brut")
    assert market.deals("Brut") == []


@pytest.mark.parametrize(
    ("offer", "turns"),
    [("offer Brut a pact for 3 turns: no raids", 3), ("offer Brut 5 coin for 2 turns: no raids", 2)],
)
def test_clauses_keep_a_deal_in_force_for_its_term(offer, turns):
    market = Market().strike(offer)
    for _ in range(turns - 1):
        assert [deal["clauses"] for deal in market.deals("Brut")] == ["no raids"]
        market.run()
    assert market.deals("Brut") == []


def test_clauses_are_kept_as_typed_and_without_a_term_they_stand():
    clauses = "no ships at Gate #4, and a fine for 20 credits."
    market = Market().strike(f"offer Brut 5 coin as Truce in secret: {clauses}").run().run()
    (deal,) = market.deals("Brut")
    assert (deal["name"], deal["secret"], deal["clauses"]) == ("Truce", True, clauses)


@pytest.mark.parametrize(
    ("offer", "why"),
    [
        ("offer Brut 10 coin for 5 wares a turn", "`10 credits now` or `10 credits a turn`"),
        ("offer Brut 1 coin a turn for 10 coin a turn, 5 wares", "`5 ether now` or `5 ether a turn`"),
        ("lend Brut 100 coin for 120 coin", "say when each payment is made"),
        ("offer Brut 10 coin for 5 wares for 4 turns", "nothing in this deal lasts for its term"),
        ("offer Brut 10 coin a year for 6 turns", "does not divide into payments every 4 turns"),
        ("offer Brut nothing for nothing", "holds nothing"),
        ("offer Brut 10 coin for 5 influence", "influence cannot be sent"),
        ("offer Brut 10 coin for 5 ehter", "did you mean 'ether'"),
        ("offer Brut 10 coin for 5", "'5' is no payment"),
        ("offer Brut -10 coin", "above 0"),
        ("offer Brut 1.500 coin", "whole number"),
        ("offer Brut 10 coin a month", "years, turns or quarters"),
        ("offer Brut 10 coin a turn for 1001 turns", "at most 1,000 turns"),
        ("offer Alba 10 coin", "two different powers"),
        ("offer Bruut 10 coin", "did you mean 'Brut'"),
        ("offer Brut 10 coin in secret as Plot", "write this order as"),
        ("offer Brut 1 coin as Plot\noffer Brut 2 coin as plot", "already a deal with Brut called"),
        ("offer Brut 1 coin\nwithdraw offer to Brut", "`withdraw deal with Brut`"),
        ("break deal with Brut", "no deal in force with Brut"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(offer, why):
    assert why in Market().refusal(Alba=offer)


@pytest.mark.parametrize(
    "offer",
    [
        "Offer 1,000 coin now & 2 wares per turn to brut for nothing for 1 year as X in secret: be good",
        "borrow 9 coin from Brut for 3 coin every 2 turns and 1 wares in 1 turn for 4 turns",
        "offer Brut a treaty: be good",
    ],
)
def test_the_echo_of_an_offer_is_the_same_offer(offer):
    first, second = Market(), Market()
    (verdict,) = first.attempt(Alba=offer)
    second.run(Alba=verdict.understood)
    assert first.deals() == second.deals() != []
