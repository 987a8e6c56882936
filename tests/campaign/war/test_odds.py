"""The odds of two campaign forces."""

from tests.campaign.war.support import at_war, rule

ODDS = "odds g --force Aurelia Fleet --force Borealis Pickets --trials 5 --seed s"


def test_a_power_reckons_only_with_what_it_has_sighted(tw):
    at_war(tw)
    assert "that Borealis has sighted" in tw(f"{ODDS} --as Borealis", status=1).text
    tw("run g")
    guessed, true = tw.json(f"{ODDS} --as Borealis"), tw.json(ODDS)
    rule(tw, "design Aurelia Lancer = Small Warship, +9 Armor\ngive Aurelia 1 Lancer into Fleet")
    assert tw.json(f"{ODDS} --as Borealis") == guessed
    assert tw.json(ODDS) != true


def test_a_refusal_does_not_show_that_a_force_exists(tw):
    at_war(tw)
    assert (
        "Fleet" not in tw("odds g --force Aurelia Flet --force Borealis Pickets --as Borealis", status=1).text
    )


def test_open_books_give_the_true_odds(tw):
    rule(at_war(tw), "set books.open = true")
    assert tw.json(f"{ODDS} --as Borealis") == tw.json(ODDS)


def test_a_far_greater_force_wins(tw):
    rule(at_war(tw), "give Aurelia 1 Supercapital Ship into Fleet")
    assert tw.json(ODDS)["sides"]["Aurelia"]["wins"] == 1
