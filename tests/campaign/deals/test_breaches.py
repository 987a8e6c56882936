"""Defaults, breaches, and the other ways in which a deal ends."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.deals.support import MILLION, POWERS, Market
from tests.campaigns import in_every_campaign
from turnwright.campaign.deals.state import breaches_of, deals_of
from turnwright.common.problems import Refusal

BIG = 100_000
LOAN = f"lend Brut {BIG} coin for {BIG} coin a turn for 3 turns"


@in_every_campaign
def test_a_default_is_recorded_and_told_to_both_and_the_debt_stands(system):
    market = Market(system).strike(LOAN)
    market.hold("Brut", coin=0)
    market.run().run()
    for party in ("Alba", "Brut"):
        assert market.moved(party) == {}
        assert "Brut defaulted" in market.told(party)
        assert market.breaches(party) == [("default", "Brut", 2, 2 * BIG)]
    assert "Brut defaulted" in market.told()
    market.hold("Brut", coin=2 * BIG)
    assert market.run().moved("Alba") == {"coin": 2 * BIG}  # two of the three that are now due
    assert market.breaches() == [("default", "Brut", 3, BIG)]
    market.hold("Brut", coin=MILLION)
    assert market.run().moved("Alba") == {"coin": BIG}
    assert market.deals() == []


def test_nothing_is_delivered_to_a_power_that_does_not_pay_for_it():
    market = Market().strike(f"offer Brut 5 wares a turn for {BIG} coin a turn")
    market.hold("Brut", coin=0)
    assert market.run().moved("Alba") == market.moved("Brut") == {}
    market.hold("Brut", coin=MILLION)
    market.hold("Alba", wares=0)
    assert market.run().deals()[0]["in_default"] == ["Alba"]


def test_an_old_debt_is_paid_before_a_new_one():
    market = Market().run(Cyme=f"demand {BIG} coin a turn from Brut").run(Brut="accept deal")
    market.strike(f"demand {BIG} coin a turn from Brut")
    market.hold("Brut", coin=BIG)
    assert (market.run().moved("Cyme"), market.moved("Alba")) == ({"coin": BIG}, {})


@in_every_campaign
@pytest.mark.parametrize("secret", [False, True])
def test_a_breach_ends_a_deal_and_is_told_to_both_and_to_all_unless_it_is_secret(system, secret):
    market = Market(system).strike(LOAN + " in secret" * secret)
    assert bool(market.told()) != secret
    market.run().run(Brut="break deal with Alba: come and get it")
    for party in ("Alba", "Brut"):
        assert (market.moved(party), market.deals(party)) == ({}, [])
        assert market.breaches(party) == [("breach", "Brut", 1, 2 * BIG)]
        assert "come and get it" in market.told(party)
    assert bool(market.told()) == bool(breaches_of(market.game.context.world)) != secret
    assert (market.told("Cyme"), deals_of(market.game.context.world)) == ("", {})


def test_both_may_break_a_deal_at_once():
    market = Market().strike(LOAN).run(Alba="break deal", Brut="break deal")
    assert market.breaches() == [("breach", "Alba", 1, 0), ("breach", "Brut", 1, 3 * BIG)]


@pytest.mark.parametrize("answer", ["end deal", "break deal"])
def test_a_deal_holds_until_both_want_it_ended_and_then_neither_is_blamed(answer):
    market = Market().strike("demand 5 coin a turn from Brut").run(Brut="end deal: have mercy")
    assert market.moved("Alba") == {"coin": 5}
    assert "Brut asks to end it. “have mercy”" in market.told("Alba")
    market.run().run(Alba=answer)
    assert (market.moved("Alba"), market.deals(), market.breaches()) == ({}, [], [])
    assert "ended by agreement" in market.told()


def test_only_the_wronged_party_can_end_a_deal_alone():
    market = Market().strike(LOAN)
    market.hold("Brut", coin=0)
    market.run()
    assert len(market.run(Brut="end deal").deals()) == 1
    market = Market().strike(LOAN)
    market.hold("Brut", coin=0)
    assert market.run().run(Alba="end deal").deals() == []
    assert "ended by Alba, for the other's default" in market.told("Brut")


def test_the_deals_of_a_retired_power_are_void():
    market = Market().strike(LOAN).run(Cyme="offer Brut 1 coin")
    market.gm("retire Brut")
    market.run()
    assert [market.deals(power) for power in POWERS] == [[], [], []]
    assert "void, since Brut has left" in market.told("Alba")
    assert "Brut is retired" in market.refusal(Alba="offer Brut 1 coin")


@in_every_campaign
def test_the_gm_can_bind_two_powers_annul_a_deal_and_find_a_breach(system):
    market = Market(system)
    market.gm(
        'bind Alba to pay Brut 5 coin a turn for 3 turns as Old Tribute saying "kneel: low"\n'
        "bind Cyme to pay Alba 2 wares a turn in secret"
    )
    assert market.run().moved("Alba") == {"coin": -5, "wares": 2}
    assert market.deals("Brut")[0]["clauses"] == "kneel: low"
    with pytest.raises(Refusal, match="say which you mean"):
        market.gm("annul Alba deal")
    market.gm("annul Alba deal with Cyme\nbreach Alba deal old tribute")
    assert market.run().moved("Alba") == {}
    assert (market.breaches("Brut"), market.breaches("Cyme")) == ([("breach", "Alba", 1, 10)], [])


_LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            "offer {} 600,000 coin for 400,000 wares",
            "offer {} 400,000 wares for 600,000 coin",
            "lend {} 300,000 coin for 500,000 coin a turn for 2 turns in secret",
            "demand 450,000 wares a turn from {}: or else",
            *(
                f"{verb} deal with {{}}"
                for verb in ("accept", "accept", "decline", "withdraw", "end", "break")
            ),
        ]
    ),
    st.sampled_from(POWERS),
)


@settings(max_examples=25)
@given(
    st.lists(
        st.fixed_dictionaries(dict.fromkeys(POWERS, st.lists(_LINES, max_size=4))), min_size=4, max_size=6
    )
)
def test_deals_make_nothing_overdraw_nobody_and_read_the_same_to_both(turns):
    market = Market()
    for orders in turns:
        market.attempt(**{power: "\n".join(lines) for power, lines in orders.items()})
        context = market.game.context
        for stock, name in market.campaign.stocks.items():
            assert sum(market.moved(power).get(stock, 0) for power in POWERS) == 0
            assert all(context[power][f"stock.{name}"] >= 0 for power in POWERS)
        stakes = [(power, stake) for power in POWERS for stake in deals_of(context[power]).values()]
        assert all(
            deals_of(context[stake.deal.other(power)])[stake.deal.id] == stake for power, stake in stakes
        )
        assert deals_of(context.world).keys() == {
            s.deal.id for _, s in stakes if s.struck and not s.terms.secret
        }
