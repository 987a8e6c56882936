"""Deals as people meet them: in checks, templates, reports, explanations and corrections."""

import re

import pytest

from tests.campaigns import CAMPAIGNS, in_every_campaign

LOAN = "lend Brut 100,000 coin for 60,000 coin a turn for 2 turns as Harbour Loan"


def offered(tw, system="after-ether", offer=LOAN):
    """The game `g`, a turn after Alba, who alone is rich, made Brut an offer."""
    campaign = CAMPAIGNS[system]
    tw(f"new g --rules {system} --start 1001 --seed test")
    for name in ("Alba", "Brut", "Cyme"):
        tw("join g -", campaign.sheet(name))
    tw("gm g -", campaign.spelt("give Alba 500,000 coin: a test"))
    tw("submit g Alba -", campaign.spelt(offer))
    tw("run g")
    return campaign.stocks["coin"]


def struck(tw, *setting):
    coin = offered(tw, *setting)
    tw("submit g Brut -", "accept deal")
    tw("run g")
    return coin


@in_every_campaign
def test_a_template_shows_an_offer_with_the_order_that_accepts_it(tw, system):
    coin = offered(tw, system)
    template = tw.json("template g Brut")["template"]
    assert f"Alba pays 100,000 {coin} at once" in template
    before = tw.json("check g Brut -", template)["stock"][coin]
    examples = re.findall(r"(?m)^# e\.g\.  ((?:accept|offer) .*)", template)
    checked = tw.json("check g Brut -", "\n".join(examples))
    assert [line["status"] for line in checked["orders"]] == ["pending", "pending"]
    assert checked["stock"][coin] == before + 100_000


def test_a_template_holds_none_of_another_players_words(tw):
    offered(tw, offer="offer Brut 1 coin as Gift Horse: a clause")
    assert not re.search("Gift Horse|a clause", tw.json("template g Brut")["template"])


@in_every_campaign
def test_a_check_warns_of_a_default_and_knows_nothing_of_the_other_partys_purse(tw, system):
    coin = struck(tw, system)
    assert "you will default" not in tw("check g Brut -", "pass").text
    assert "you will default" in tw("check g Brut -", f"send 50,000 {coin} to Cyme").text
    hopeful = tw.json("check g Alba -", "pass")
    tw("gm g -", f"adjust Brut stock.{coin} to 0: a test")
    assert tw.json("check g Alba -", "pass") == hopeful


@in_every_campaign
def test_a_payment_is_in_the_accounts_and_is_explained_and_replays(tw, system):
    coin = struck(tw, system)
    tw("run g --turns 2")
    report = tw("report g Brut").text
    assert "Brut defaulted" in report
    assert f"60,000 {coin} from Brut" in report
    explained = tw(f"explain g Alba stock.{coin}").text
    assert "(Harbour Loan) with Brut" in explained
    assert f"Brut pays 60,000 {coin} a turn" in explained
    assert "as Harbour Loan" in tw("explain g Alba deals").text
    assert tw.json("replay g")["identical"]
    tw("verify g")


@pytest.mark.parametrize("secret", [False, True])
def test_only_its_parties_and_the_gm_learn_of_a_secret_deal_even_with_open_books(tw, secret):
    struck(tw, "after-ether", LOAN + " in secret" * secret)
    tw("gm g -", "set books.open = true: a test")
    tw("submit g Alba -", "offer Brut 1 credits as Whisper")
    tw("run g --turns 2")
    for command in ("report g Cyme", "log g --as Cyme", "show g --as Cyme", "show g Brut --as Cyme"):
        for said in (tw(command).text, tw(f"{command} --json").text):
            assert ("Harbour Loan" in said) != secret, command
            assert "Whisper" not in said
    assert ("Harbour Loan" in tw("export g - --as Cyme").text) != secret
    assert not secret or "Harbour Loan" not in tw("explain g Brut stock.credits --as Cyme", status=None).text
    assert "Harbour Loan" in tw("show g").text


def test_mending_an_acceptance_away_unmakes_the_deal(tw):
    struck(tw)
    tw("run g")
    mend = f"mend g Brut --turn 1001-Q2 --orders {tw.write('no.txt', 'decline deal')} --reason misread"
    preview = tw.json(mend)
    assert "Alba: +40,000 credits" in preview["settlement"]
    assert preview["unsettled"] == []
    tw(f"{mend} --adopt")
    assert tw.json("show g Alba")["deals"] == tw.json("show g")["deals"] == {}


def test_mending_an_offer_away_lists_the_acceptance_that_no_longer_applies(tw):
    struck(tw)
    mended = tw(f"mend g Alba --turn 1001-Q1 --orders {tw.write('none.txt', 'pass')} --reason misread")
    assert "there is no offer made to you" in mended.text


def test_a_difference_gives_a_deal_in_words_and_then_only_what_changes(tw):
    struck(tw)

    def deals(span):
        changes = tw.json(f"diff g {span}")["changes"]
        return [each for each in changes if each["power"] == "Brut" and each["field"].startswith("deals.")]

    (offer,) = deals("start 1001-Q1")
    assert "Alba pays 100,000 credits at once" in offer["after"]["terms"]
    assert {each["field"].rpartition(".")[2]: each["after"] for each in deals("1001-Q1 1001-Q2")} == {
        "offered until": None,
        "struck": "1001-Q2",
        "turns paid": 1,
    }
